// Runs commands of glyphkiln in a worker, and cancels them.
import type { Result } from '../../../../packaging/npm/glyphkiln.js';
import { inflate } from '../../viewer/texels.js';
import { builtIn } from '../built_in.js';
import type { ProjectFile } from '../project/project.js';
import type { WorkerJob } from './worker.js';

export type { Result };
export interface Job {
  args: string[];
  files: ReadonlyMap<string, ProjectFile>;
}

const SYSTEM_ERROR = 3;

/** It is compiled once, for all the workers. */
export const program = inflate(builtIn.packed.program).then((bytes) => WebAssembly.compile(bytes));
const script = URL.createObjectURL(new Blob([builtIn.worker], { type: 'text/javascript' }));

function failure(reason: string): Result {
  const message = `the browser stopped the bake, perhaps for lack of memory: ${reason}`;
  return {
    status: SYSTEM_ERROR,
    files: new Map(),
    removed: [],
    stdout: '',
    stderr: '',
    diagnostics: [{ severity: 'error', code: 'crash', message, file: null, line: 0, column: 0 }],
  };
}

export function errorsOf({ diagnostics }: Result) {
  const [first, ...rest] = diagnostics.filter(({ severity }) => severity === 'error');
  const place = [first?.file, first?.line].filter(Boolean).join(':');
  return `${place ? `${place}: ` : ''}${first?.message}${rest.length ? ` (and ${rest.length} more)` : ''}`;
}

export class Runner {
  #worker?: Worker;
  #sent = new Set<string>();
  #settle?: (result: Result | undefined) => void;

  /** Cancels the job that is running. The result is nothing when this one is cancelled in turn. */
  run({ args, files }: Job): Promise<Result | undefined> {
    this.cancel();
    return new Promise((resolve) => {
      const settle = (result: Result | undefined) => {
        this.#settle = undefined;
        // A worker that ran out of memory gives it back soonest by ending.
        if (result?.status === SYSTEM_ERROR) this.close();
        resolve(result);
      };
      this.#settle = settle;
      program
        .then((compiled) => {
          if (this.#settle !== settle) return;
          const worker = (this.#worker ??= new Worker(script));
          worker.onmessage = ({ data }) => settle(data);
          worker.onerror = (event) => settle(failure(event.message));
          worker.postMessage({
            program: compiled,
            args,
            files: this.#filesToSend(files),
          } satisfies WorkerJob);
        })
        .catch((error) => settle(failure(String(error))));
    });
  }

  #filesToSend(files: Job['files']) {
    const had = this.#sent;
    this.#sent = new Set([...files.values()].map(({ id }) => id));
    return [...files].map(([path, { id, bytes }]) => ({
      path,
      id,
      bytes: had.has(id) ? undefined : bytes,
    }));
  }

  /** An idle worker stays, with the files that it has. */
  cancel() {
    if (this.#settle) this.close();
  }

  close() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sent.clear();
    this.#settle?.(undefined);
  }
}

/** For a job that nothing cancels. */
export async function runOnce(job: Job) {
  const runner = new Runner();
  const result = (await runner.run(job)) as Result;
  runner.close();
  return result;
}
