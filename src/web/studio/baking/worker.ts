// Runs glyphkiln in a worker, so that the page stays alive during a bake.
import { createApi } from '../../../../packaging/npm/src/api.js';

export interface WorkerJob {
  program: WebAssembly.Module;
  args: string[];
  /** The bytes are left out when the job before had that id too. */
  files: { path: string; id: string; bytes?: Uint8Array }[];
}

let program: WebAssembly.Module;
let kept = new Map<string, Uint8Array>();
const { run } = createApi(async () => program);

onmessage = async ({ data }: MessageEvent<WorkerJob>) => {
  program = data.program;
  kept = new Map(data.files.map(({ id, bytes }) => [id, bytes ?? (kept.get(id) as Uint8Array)]));
  const files = new Map(data.files.map(({ path, id }) => [path, kept.get(id) as Uint8Array]));
  try {
    const result = await run({ args: data.args, files });
    postMessage(result, { transfer: [...result.files.values()].map(({ buffer }) => buffer) });
  } catch (error) {
    reportError(error); // the page hears of an uncaught error, but not of a rejected promise
  }
};
