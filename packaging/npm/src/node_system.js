// The real system, through Node: files, standard streams, the terminal and the environment.
/** @import { FileInfo, System } from './system.js' */
import fs from 'node:fs';
import { isatty } from 'node:tty';
import { lockFolder } from './node_lock.js';
import { retry, sleep } from './node_wait.js';
import { adaptToWindows } from './node_windows.js';
import { ABSENT, systemError } from './system.js';

const { O_CREAT, O_EXCL, O_NONBLOCK = 0, O_RDONLY, O_TRUNC, O_WRONLY } = fs.constants;
const OPEN_FLAGS = {
  read: O_RDONLY | O_NONBLOCK,
  new: O_WRONLY | O_CREAT | O_EXCL,
  overwrite: O_WRONLY | O_CREAT | O_TRUNC,
};

const isWindows = process.platform === 'win32';

/** A pipe that does not block gives these, until the other end has caught up. */
const NOT_READY = ['EAGAIN', 'EINTR'];

/** @param {Uint8Array} path */
function nodePath(path) {
  // Older versions of Node give the prefix for long paths only to a string.
  return isWindows ? Buffer.from(path).toString() : Buffer.from(path);
}

/**
 * @param {fs.BigIntStats} found
 * @returns {FileInfo}
 */
function infoOf(found) {
  return {
    kind: found.isFile() ? 'plain' : found.isDirectory() ? 'folder' : 'other',
    isLink: false,
    device: found.dev,
    inode: found.ino,
    size: found.size,
    changedNs: found.ctimeNs,
  };
}

/** @param {Uint8Array} path */
function stat(path) {
  const found = fs.lstatSync(nodePath(path), { bigint: true, throwIfNoEntry: false });
  if (!found?.isSymbolicLink()) return found ? infoOf(found) : ABSENT;
  try {
    return { ...infoOf(fs.statSync(nodePath(path), { bigint: true })), isLink: true };
  } catch {
    return { ...ABSENT, isLink: true };
  }
}

/** @type {System['link']} */
function link(path, secondName) {
  // Other systems would give the second name to what a symbolic link points to.
  if (process.platform !== 'linux' && stat(path).isLink) throw systemError('ENOTSUP');
  fs.linkSync(nodePath(path), nodePath(secondName));
}

/** @type {System} */
const commonSystem = {
  isWindows,
  processId: process.pid,
  stat,
  statFile: (file) => infoOf(fs.fstatSync(file, { bigint: true })),
  open: (path, mode) => fs.openSync(nodePath(path), OPEN_FLAGS[mode]),
  close: (file) => fs.closeSync(file),
  read: (file, room) =>
    retry(NOT_READY, Infinity, () => fs.readSync(file, room, 0, room.length, null)),
  write: (file, bytes) => retry(NOT_READY, Infinity, () => fs.writeSync(file, bytes)),
  rename: (from, to) => fs.renameSync(nodePath(from), nodePath(to)),
  link,
  remove: (path) => fs.unlinkSync(nodePath(path)),
  makeFolder: (path) => fs.mkdirSync(nodePath(path)),
  listFolder: (path) => fs.readdirSync(nodePath(path), 'buffer'),
  realPath: (path) => fs.realpathSync.native(nodePath(path), 'buffer'),
  lockFolder: (path, exclusive) => lockFolder(nodePath(path), exclusive),
  environment: (name) => process.env[name],
  isTerminal: (file) => isatty(file) && process.env.TERM !== 'dumb',
  sleep,
};

export const nodeSystem = isWindows ? adaptToWindows(commonSystem) : commonSystem;
