// The public functions: they run the command on files in memory.
/** @import * as Public from '../glyphkiln.js' */
import { MemorySystem } from './memory_system.js';
import { runProgram } from './program.js';
import { BAD_INPUT, Stop, encode, reportStop } from './system.js';

/**
 * @param {string} path
 * @param {Public.Content} content
 */
function bytesOf(path, content) {
  if (typeof content === 'string') return encode(content);
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  // instanceof would refuse a buffer from another frame.
  if (Object.prototype.toString.call(content) === '[object ArrayBuffer]') {
    return new Uint8Array(content);
  }
  throw new TypeError(`the content of ${path} must be a string, a Uint8Array or an ArrayBuffer`);
}

/**
 * @param {Public.Options['files']} files
 * @returns {[string, Uint8Array][]}
 */
function listFiles(files = {}) {
  const entries = Symbol.iterator in files ? [...files] : Object.entries(files);
  return entries.map(([path, content]) => [path, bytesOf(path, content)]);
}

/**
 * @param {() => Promise<WebAssembly.Module>} loadModule
 * @returns {typeof Public}
 */
export function createApi(loadModule) {
  /** @type {WeakMap<object, Promise<WebAssembly.Module>>} */
  const compiled = new WeakMap();

  /**
   * Compiles each source once. A failure is forgotten, so that the next call tries again.
   * @param {Public.Options['wasm']} wasm
   */
  function compile(wasm) {
    if (wasm instanceof WebAssembly.Module) return wasm;
    const source = wasm ?? loadModule;
    let module = compiled.get(source);
    if (!module) {
      module = wasm ? WebAssembly.compile(/** @type {BufferSource} */ (wasm)) : loadModule();
      compiled.set(source, module);
      module.catch(() => compiled.delete(source));
    }
    return module;
  }

  /** @type {typeof Public.run} */
  async function run({ args, files, wasm }) {
    if (!Array.isArray(args) || args.some((arg) => typeof arg !== 'string')) {
      throw new TypeError('args must be an array of strings');
    }
    const system = new MemorySystem();
    const encodedArgs = args.map(encode);
    try {
      if (args.some((arg) => arg.includes('\0'))) {
        throw new Stop(BAD_INPUT, 'usage', 'an argument cannot hold the character U+0000');
      }
      for (const [path, bytes] of listFiles(files)) system.addFile(path, bytes);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      return system.result(reportStop(system, error));
    }
    return system.result(await runProgram(await compile(wasm), system, encodedArgs));
  }

  /** @type {typeof Public.bake} */
  async function bake({ config, files, wasm }) {
    if (typeof config !== 'string') throw new TypeError('config must be the path of a file');
    return run({ args: ['build', '--', config], files, wasm });
  }

  return { bake, run };
}
