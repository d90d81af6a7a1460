// What the program needs from a system, and what the systems share.
/** @import { Diagnostic, Result } from '../glyphkiln.js' */

/**
 * @typedef {object} FileInfo
 * @property {'absent' | 'plain' | 'folder' | 'other'} kind Of what a link points to.
 * @property {boolean} isLink
 * @property {bigint} device
 * @property {bigint} inode
 * @property {bigint} size
 * @property {bigint} changedNs
 */

/** @typedef {'read' | 'new' | 'overwrite'} OpenMode */

/**
 * The calls of src/base/os/os.h, which describes them. A path is bytes, since a name on disk need
 * not be UTF-8. A call fails by throwing an error with a `code`, as Node's own do.
 *
 * @typedef {object} System
 * @property {boolean} isWindows
 * @property {number} processId
 * @property {(path: Uint8Array) => FileInfo} stat
 * @property {(file: number) => FileInfo} statFile
 * @property {(path: Uint8Array, mode: OpenMode) => number} open
 * @property {(file: number) => void} close
 * @property {(file: number, room: Uint8Array) => number} read
 * @property {(file: number, bytes: Uint8Array) => number} write
 * @property {(from: Uint8Array, to: Uint8Array) => void} rename
 * @property {(path: Uint8Array, secondName: Uint8Array) => void} link
 * @property {(path: Uint8Array) => void} remove
 * @property {(path: Uint8Array) => void} [waitUntilFree]
 * @property {(path: Uint8Array) => void} makeFolder
 * @property {(path: Uint8Array) => Uint8Array[]} listFolder
 * @property {(path: Uint8Array) => Uint8Array} realPath
 * @property {(path: Uint8Array, exclusive: boolean) => number} lockFolder Closing it unlocks.
 * @property {(name: string) => string | undefined} environment
 * @property {(file: number) => boolean} isTerminal
 * @property {(seconds: number) => void} sleep
 * @property {(diagnostic: Diagnostic) => void} [onDiagnostic]
 */

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

export const BAD_INPUT = 2;
export const SYSTEM_ERROR = 3;

/** The paths that name a standard stream on every system. */
export const STREAM_PATHS = new Map([
  ['/dev/stdin', STDIN],
  ['/dev/stdout', STDOUT],
  ['/dev/stderr', STDERR],
]);

/** @type {FileInfo} */
export const ABSENT = {
  kind: 'absent',
  isLink: false,
  device: 0n,
  inode: 0n,
  size: 0n,
  changedNs: 0n,
};

/**
 * For a standard stream that the system gives no identity.
 * @param {number} stream
 * @returns {FileInfo}
 */
export function streamInfo(stream) {
  return { ...ABSENT, kind: 'other', device: -1n, inode: BigInt(stream) };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {string} text */
export function encode(text) {
  return encoder.encode(text);
}

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  return decoder.decode(bytes);
}

/** @param {string} code Such as ENOENT. */
export function systemError(code) {
  return Object.assign(new Error(code), { code });
}

/**
 * The code of a system's error, and '' for any other error.
 * @param {unknown} error
 */
export function codeOf(error) {
  const { code } = Object(error);
  return typeof code === 'string' && !code.startsWith('ERR_') ? code : '';
}

/** Ends a run from outside the program, with an error of its own. */
export class Stop extends Error {
  /**
   * @param {Result['status']} status
   * @param {string} diagnosticCode
   * @param {string} message
   */
  constructor(status, diagnosticCode, message) {
    super(message);
    this.status = status;
    this.diagnosticCode = diagnosticCode;
  }
}

/**
 * Reports it as the command reports its own errors, and returns the exit status.
 * @param {System} system
 * @param {Stop} stop
 */
export function reportStop(system, { status, diagnosticCode: code, message }) {
  system.onDiagnostic?.({ severity: 'error', code, message, file: null, line: 0, column: 0 });
  try {
    system.write(STDERR, encode(`glyphkiln: error: ${message}\n`));
  } catch {
    // The status still tells of it.
  }
  return status;
}
