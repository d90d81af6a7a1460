// The module's public types. The type checker holds node.js and browser.js to them.

/** A file's content. Text is stored as UTF-8. */
export type Content = string | Uint8Array | ArrayBuffer;

export interface Options {
  /** All that the command can read, by path, with `/` between folders. They are never changed. */
  files?: ReadonlyMap<string, Content> | Readonly<Record<string, Content>> | undefined;
  /** The bytes of glyphkiln.wasm, or a `WebAssembly.Module` of it. By default it is loaded. */
  wasm?: Uint8Array | ArrayBuffer | object | undefined;
}

export interface BakeOptions extends Options {
  /** The path of a config among `files`. */
  config: string;
}

export interface RunOptions extends Options {
  /** The command line after `glyphkiln`, such as `['check', 'ui.yaml']`. */
  args: readonly string[];
}

export interface Diagnostic {
  severity: 'note' | 'warning' | 'error';
  /** A lasting name for the kind, such as `missing-character`. */
  code: string;
  message: string;
  /** `null` when no file is concerned. */
  file: string | null;
  /** From 1, and 0 when it is unknown. */
  line: number;
  /** From 1, in characters, and 0 when it is unknown. */
  column: number;
}

export interface Result {
  /** The exit status: 0 done, 1 a difference was found, 2 bad input, 3 the system failed. */
  status: 0 | 1 | 2 | 3;
  /** The files that were written, in the order of their paths. Each owns its `ArrayBuffer`. */
  files: Map<string, ReturnType<Uint8Array['slice']>>;
  /** The paths of the given files that were removed, such as a page that is no longer needed. */
  removed: string[];
  /** In the order that the command prints them. */
  diagnostics: Diagnostic[];
  stdout: string;
  stderr: string;
}

/** Bakes every atlas of a config, as `glyphkiln build` does. Bad input gives a result too. */
export function bake(options: BakeOptions): Promise<Result>;

/** Runs any command of glyphkiln on files in memory. Bad input gives a result too. */
export function run(options: RunOptions): Promise<Result>;
