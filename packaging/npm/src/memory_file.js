// The content of one file in memory, which grows at its end.

export class MemoryFile {
  /** @type {Uint8Array} It may have room after the content. */
  #bytes;

  /** @param {Uint8Array} bytes Appending never changes them. */
  constructor(bytes = new Uint8Array()) {
    this.#bytes = bytes;
    this.size = bytes.length;
  }

  content() {
    return this.#bytes.subarray(0, this.size);
  }

  /** @param {Uint8Array} more */
  append(more) {
    if (this.size + more.length > this.#bytes.length) {
      const larger = new Uint8Array(this.size * 2 + more.length);
      larger.set(this.content());
      this.#bytes = larger;
    }
    this.#bytes.set(more, this.size);
    this.size += more.length;
  }

  /** The content in a buffer of its own, which the caller may change or hand to another thread. */
  copy() {
    return this.content().slice();
  }
}
