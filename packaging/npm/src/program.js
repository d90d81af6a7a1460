// Runs the compiled program once, in an instance of its own.
/** @import { Result } from '../glyphkiln.js' */
/** @import { System } from './system.js' */
import { Heap } from './heap.js';
import { hostImports } from './imports.js';
import { SYSTEM_ERROR, Stop, encode, reportStop } from './system.js';
import { Exit, wasiImports } from './wasi.js';

/** @param {unknown} error Anything that ended the program before it could exit. */
function stopFor(error) {
  if (error instanceof Stop) return error;
  const reason = error instanceof Error ? error.message : String(error);
  // Each engine has its own words for these, and no error type that is theirs alone.
  if (/call stack|recursion/i.test(reason)) {
    return new Stop(SYSTEM_ERROR, 'crash', 'the program stopped: its stack is full');
  }
  if (/out of memory|allocat/i.test(reason)) {
    return new Stop(SYSTEM_ERROR, 'out-of-memory', 'out of memory');
  }
  return new Stop(SYSTEM_ERROR, 'crash', `the program stopped on a fault of its own: ${reason}`);
}

/**
 * @param {WebAssembly.Module} module
 * @param {System} system
 * @param {Uint8Array[]} args
 * @returns {Promise<Result['status']>}
 */
export async function runProgram(module, system, args) {
  /** @type {WebAssembly.Exports} */
  let exports;
  const heap = new Heap(() => /** @type {WebAssembly.Memory} */ (exports.memory));
  try {
    ({ exports } = await WebAssembly.instantiate(module, {
      glyphkiln: hostImports(heap, system),
      wasi_snapshot_preview1: wasiImports(heap, system, [encode('glyphkiln'), ...args]),
    }));
    /** @type {() => void} */ (exports._start)();
    return 0;
  } catch (error) {
    return error instanceof Exit ? error.status : reportStop(system, stopFor(error));
  }
}
