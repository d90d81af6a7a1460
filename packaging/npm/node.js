// The module for Node, which reads glyphkiln.wasm from the disk.
import { readFile } from 'node:fs/promises';
import { createApi } from './src/api.js';

export const { bake, run } = createApi(async () => {
  const wasm = await readFile(new URL('./glyphkiln.wasm', import.meta.url));
  return WebAssembly.compile(new Uint8Array(wasm));
});
