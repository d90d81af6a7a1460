// What Node's calls need on Windows, to behave as those of glyphkiln.exe do.
/** @import { System } from './system.js' */
import { isatty } from 'node:tty';
import { retry } from './node_wait.js';
import {
  ABSENT, STDERR, STDOUT, STREAM_PATHS, codeOf, decode, encode, streamInfo, systemError,
} from './system.js';

/** Virus scanners, indexers and engines hold a file for a moment after it changes. */
const OPEN_PATIENCE_SECONDS = 0.5;
const CHANGE_PATIENCE_SECONDS = 2;
const IN_USE = ['EBUSY', 'EPERM'];

/** @param {Uint8Array} path */
function isNullDevice(path) {
  return /^(\/dev\/null|nul)$/i.test(decode(path));
}

/**
 * @param {System} system
 * @returns {System}
 */
export function adaptToWindows(system) {
  /** @type {System['statFile']} */
  function statFile(file) {
    const info = system.statFile(file);
    return file <= STDERR && info.kind !== 'plain' ? streamInfo(file) : info;
  }

  return {
    ...system,
    statFile,

    stat(path) {
      const stream = STREAM_PATHS.get(decode(path));
      if (stream !== undefined) return { ...statFile(stream), isLink: true };
      return isNullDevice(path) ? { ...ABSENT, kind: 'other' } : system.stat(path);
    },

    open(path, mode) {
      const real = isNullDevice(path) ? encode('\\\\.\\NUL') : path;
      return (
        STREAM_PATHS.get(decode(path)) ??
        retry(['EBUSY'], OPEN_PATIENCE_SECONDS, () => system.open(real, mode))
      );
    },

    close(file) {
      if (file > STDERR) system.close(file);
    },

    read(file, room) {
      try {
        return system.read(file, room);
      } catch (error) {
        if (codeOf(error) === 'EOF') return 0; // how a pipe ends
        throw error;
      }
    },

    write(file, bytes) {
      if (!isatty(file)) return system.write(file, bytes);
      // Only Node's stream turns UTF-8 and colors into what a console takes.
      (file === STDOUT ? process.stdout : process.stderr).write(bytes.slice());
      return bytes.length;
    },

    rename: (from, to) => retry(IN_USE, CHANGE_PATIENCE_SECONDS, () => system.rename(from, to)),
    remove: (path) => retry(IN_USE, CHANGE_PATIENCE_SECONDS, () => system.remove(path)),

    // Giving a file its own name changes nothing, but needs the same access as any other name.
    waitUntilFree: (path) =>
      retry(['EBUSY'], CHANGE_PATIENCE_SECONDS, () => system.rename(path, path)),

    // While a program holds a file open, its second name could not be removed again.
    link() {
      throw systemError('ENOTSUP');
    },
  };
}
