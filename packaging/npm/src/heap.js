// Reads and writes the program's memory.
import { decode } from './system.js';

export class Heap {
  /** @param {() => WebAssembly.Memory} memory Its buffer is replaced whenever it grows. */
  constructor(memory) {
    this.memory = memory;
  }

  /**
   * A view, which lasts until the program runs again.
   * @param {number} address
   * @param {number} [size] By default, all the rest.
   */
  bytes(address, size) {
    return new Uint8Array(this.memory().buffer, address >>> 0, size);
  }

  /**
   * A view of a C string, without its NUL.
   * @param {number} address
   */
  string(address) {
    const rest = this.bytes(address);
    return rest.subarray(0, rest.indexOf(0));
  }

  /** @param {number} address */
  text(address) {
    // Some decoders refuse a view that starts above 2 GB.
    return decode(this.string(address).slice());
  }

  /** @param {number} address */
  get32(address) {
    return new DataView(this.memory().buffer).getUint32(address, true);
  }

  /**
   * @param {number} address
   * @param {number} value
   */
  set32(address, value) {
    new DataView(this.memory().buffer).setUint32(address, value, true);
  }

  /**
   * @param {number} address
   * @param {bigint[]} values
   */
  set64(address, ...values) {
    const view = new DataView(this.memory().buffer, address);
    values.forEach((value, index) => view.setBigUint64(index * 8, value, true));
  }

  /**
   * Writes the parts one after another.
   * @param {number} address
   * @param {Uint8Array[]} parts
   */
  setBytes(address, parts) {
    let at = address >>> 0;
    for (const part of parts) {
      this.bytes(at, part.length).set(part);
      at += part.length;
    }
  }
}

/** @param {Uint8Array[]} parts */
export function totalSize(parts) {
  return parts.reduce((size, part) => size + part.length, 0);
}

/**
 * Puts a NUL after each.
 * @param {Uint8Array[]} strings
 */
export function terminated(strings) {
  const nul = new Uint8Array(1);
  return strings.flatMap((string) => [string, nul]);
}
