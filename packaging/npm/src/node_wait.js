// Waiting without Node's event loop, which does not turn while the program runs.
import { codeOf } from './system.js';

const FIRST_PAUSE_SECONDS = 0.0005;
const LONGEST_PAUSE_SECONDS = 0.05;

const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/** @param {number} seconds */
export function sleep(seconds) {
  Atomics.wait(neverWoken, 0, 0, seconds * 1000);
}

/**
 * Calls again for as long as the call fails with one of the codes, up to a time.
 * @template T
 * @param {string[]} codes
 * @param {number} seconds
 * @param {() => T} call
 */
export function retry(codes, seconds, call) {
  let waited = 0;
  for (let pause = FIRST_PAUSE_SECONDS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_SECONDS)) {
    try {
      return call();
    } catch (error) {
      if (!codes.includes(codeOf(error)) || waited >= seconds) throw error;
    }
    sleep(pause);
    waited += pause;
  }
}
