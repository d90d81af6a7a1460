#!/usr/bin/env node
// The glyphkiln command: runs the program on the real system.
import { readFileSync } from 'node:fs';
import { nodeSystem } from './node_system.js';
import { runProgram } from './program.js';
import { SYSTEM_ERROR, Stop, encode, reportStop } from './system.js';

/** Node replaces the bytes of an argument that are not UTF-8, but Linux still has them. */
function readArguments() {
  const args = process.argv.slice(2);
  if (process.platform !== 'linux' || !args.some((arg) => arg.includes('\uFFFD'))) {
    return args.map(encode);
  }
  const all = readFileSync('/proc/self/cmdline', 'latin1').split('\0');
  return all.slice(-args.length - 1, -1).map((arg) => Buffer.from(arg, 'latin1'));
}

/**
 * Node ignores SIGPIPE. Taking a listener away brings back the system's default, so that the
 * command ends in silence when a reader such as `head` has had enough.
 */
function endOnBrokenPipe() {
  const listener = () => {};
  if (!nodeSystem.isWindows) process.on('SIGPIPE', listener).off('SIGPIPE', listener);
}

async function main() {
  endOnBrokenPipe();
  try {
    const wasm = readFileSync(new URL('../glyphkiln.wasm', import.meta.url));
    return await runProgram(new WebAssembly.Module(wasm), nodeSystem, readArguments());
  } catch (error) {
    return reportStop(nodeSystem, new Stop(SYSTEM_ERROR, 'crash', `cannot start: ${error}`));
  }
}

process.exit(await main());
