// The host functions that src/base/os/wasi.c declares.
/** @import { Heap } from './heap.js' */
/** @import { FileInfo, System } from './system.js' */
import { withErrno } from './errno.js';
import { terminated, totalSize } from './heap.js';
import { encode } from './system.js';

// Each is in the order of its enum in C.
const KINDS = ['absent', 'plain', 'folder', 'other'];
const OPEN_MODES = /** @type {const} */ (['read', 'new', 'overwrite']);
const SEVERITIES = /** @type {const} */ (['note', 'warning', 'error']);

/**
 * @param {Heap} heap
 * @param {System} system
 * @returns {Record<string, (...values: number[]) => unknown>}
 */
export function hostImports(heap, system) {
  /** @type {Uint8Array[]} */
  let answer = [];

  /**
   * @param {number} size Where the answer's size goes.
   * @param {Uint8Array[]} parts
   */
  function setAnswer(size, parts) {
    answer = parts;
    heap.set32(size, totalSize(parts));
  }

  /**
   * @param {number} address
   * @param {FileInfo} info
   */
  function setInfo(address, { kind, isLink, device, inode, size, changedNs }) {
    const kindNumber = BigInt(KINDS.indexOf(kind));
    heap.set64(address, kindNumber, BigInt(isLink), device, inode, size, changedNs);
  }

  return {
    stat: withErrno((path, info) => setInfo(info, system.stat(heap.string(path)))),
    stat_file: withErrno((file, info) => setInfo(info, system.statFile(file))),
    open: withErrno((path, mode, file) =>
      heap.set32(file, system.open(heap.string(path), OPEN_MODES[mode])),
    ),
    close: withErrno((file) => system.close(file)),
    read: withErrno((file, bytes, size, done) =>
      heap.set32(done, system.read(file, heap.bytes(bytes, size))),
    ),
    write: withErrno((file, bytes, size, done) =>
      heap.set32(done, system.write(file, heap.bytes(bytes, size))),
    ),
    rename: withErrno((from, to) => system.rename(heap.string(from), heap.string(to))),
    link: withErrno((path, secondName) => system.link(heap.string(path), heap.string(secondName))),
    remove: withErrno((path) => system.remove(heap.string(path))),
    wait_until_free: withErrno((path) => system.waitUntilFree?.(heap.string(path))),
    make_folder: withErrno((path) => system.makeFolder(heap.string(path))),
    lock_folder: withErrno((path, exclusive, lock) =>
      heap.set32(lock, system.lockFolder(heap.string(path), exclusive !== 0)),
    ),

    list_folder: withErrno((path, size) =>
      setAnswer(size, terminated(system.listFolder(heap.string(path)))),
    ),
    real_path: withErrno((path, size) => setAnswer(size, [system.realPath(heap.string(path))])),
    environment: withErrno((name, size) =>
      setAnswer(size, [encode(system.environment(heap.text(name)) ?? '')]),
    ),
    take_answer: (room) => heap.setBytes(room, answer),

    is_windows: () => system.isWindows,
    is_terminal: (file) => system.isTerminal(file),
    process_id: () => system.processId,
    now: () => performance.now() / 1000,
    // Date.now() rounds down, and a file must never seem to have changed in the future.
    wall_clock_ns: () => BigInt(Date.now() + 1) * 1000000n,
    sleep: (seconds) => system.sleep(seconds),
    diagnostic: (severity, code, message, file, line, column) =>
      system.onDiagnostic?.({
        severity: SEVERITIES[severity],
        code: heap.text(code),
        message: heap.text(message),
        file: file ? heap.text(file) : null,
        line,
        column,
      }),
  };
}
