// The few calls of WASI that the C library makes: for arguments, the standard streams and exit.
/** @import { Result } from '../glyphkiln.js' */
/** @import { Heap } from './heap.js' */
/** @import { System } from './system.js' */
import { ERRNO, withErrno } from './errno.js';
import { terminated, totalSize } from './heap.js';
import { MemoryFile } from './memory_file.js';

const POINTER_BYTES = 4;
const CHARACTER_DEVICE = 2n;

/** The libraries can read files by themselves, but are always given bytes. */
const UNUSED_CALLS = [
  'fd_close', 'fd_fdstat_set_flags', 'fd_prestat_dir_name', 'fd_read', 'fd_seek', 'path_open',
];

/** Leaves the program when it calls exit. */
export class Exit {
  /** @param {number} status */
  constructor(status) {
    this.status = /** @type {Result['status']} */ (status);
  }
}

/**
 * @param {Heap} heap
 * @param {System} system
 * @param {Uint8Array[]} args With the program's name.
 * @returns {Record<string, (...values: number[]) => unknown>}
 */
export function wasiImports(heap, system, args) {
  return {
    args_sizes_get: withErrno((count, size) => {
      heap.set32(count, args.length);
      heap.set32(size, totalSize(terminated(args)));
    }),
    args_get: withErrno((pointers, strings) => {
      heap.setBytes(strings, terminated(args));
      let next = strings;
      args.forEach((arg, index) => {
        heap.set32(pointers + index * POINTER_BYTES, next);
        next += arg.length + 1;
      });
    }),
    // The libraries see no variables. The command asks the host for its own.
    environ_sizes_get: withErrno((count, size) => {
      heap.set32(count, 0);
      heap.set32(size, 0);
    }),
    environ_get: () => 0,

    // The parts go in one write, so that lines from two processes do not mix.
    fd_write: withErrno((file, parts, count, done) => {
      const views = Array.from({ length: count }, (_, index) => {
        const part = parts + index * 2 * POINTER_BYTES;
        return heap.bytes(heap.get32(part), heap.get32(part + POINTER_BYTES));
      });
      const joined = new MemoryFile();
      for (const view of views) joined.append(view);
      heap.set32(done, system.write(file, joined.content()));
    }),
    // The C library asks only to learn whether it should flush after each line.
    fd_fdstat_get: withErrno((file, facts) =>
      heap.set64(facts, system.isTerminal(file) ? CHARACTER_DEVICE : 0n, 0n, 0n),
    ),
    // Only Expat asks, to salt its hash tables.
    random_get: withErrno((address, size) =>
      heap.setBytes(address, [Uint8Array.from({ length: size }, () => Math.random() * 256)]),
    ),
    proc_exit: (status) => {
      throw new Exit(status);
    },

    // This says that WASI has no folders.
    fd_prestat_get: () => ERRNO.EBADF,
    ...Object.fromEntries(UNUSED_CALLS.map((name) => [name, () => ERRNO.ENOSYS])),
  };
}
