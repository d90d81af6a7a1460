// The module for browsers and their workers, which fetches glyphkiln.wasm from beside itself.
import { createApi } from './src/api.js';

export const { bake, run } = createApi(async () => {
  // Bundlers such as Vite know this form, and copy the file.
  const address = new URL('./glyphkiln.wasm', import.meta.url);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: status ${response.status}`);
  // Compiling from a stream would fail where the server gives another content type.
  return WebAssembly.compile(await response.arrayBuffer());
});
