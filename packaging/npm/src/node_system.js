// The real system, through Node: files, standard streams, the terminal and the environment.
/** @import { FileInfo, System } from './system.js' */
import fs from 'node:fs';
import { isatty } from 'node:tty';
import { lockFolder } from './node_lock.js';
import { retry, sleep } from './node_wait.js';
import { ABSENT, STDERR, STDOUT, STREAM_PATHS, codeOf, encode, streamInfo } from './system.js';

const { O_CREAT, O_EXCL, O_NONBLOCK = 0, O_RDONLY, O_TRUNC, O_WRONLY } = fs.constants;
const OPEN_FLAGS = {
  read: O_RDONLY | O_NONBLOCK,
  new: O_WRONLY | O_CREAT | O_EXCL,
  overwrite: O_WRONLY | O_CREAT | O_TRUNC,
};

const isWindows = process.platform === 'win32';

/** A pipe that does not block gives these, until the other end has caught up. */
const NOT_READY = ['EAGAIN', 'EINTR'];
/** Windows gives these while an editor, an engine or a virus scanner has the file open. */
const IN_USE = isWindows ? ['EACCES', 'EBUSY', 'EPERM'] : [];
const IN_USE_SECONDS = 1;

/** @param {Uint8Array} path */
function nodePath(path) {
  // Older versions of Node give the prefix for long paths only to a string.
  return isWindows ? Buffer.from(path).toString() : Buffer.from(path);
}

/**
 * Windows has no paths for the standard streams, so it borrows those of other systems.
 * @param {Uint8Array} path
 */
function borrowedStream(path) {
  return isWindows ? STREAM_PATHS.get(nodePath(path).toString()) : undefined;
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

/** @param {number} file */
function statFile(file) {
  const found = fs.fstatSync(file, { bigint: true });
  return isWindows && file <= STDERR && !found.isFile() ? streamInfo(file) : infoOf(found);
}

/** @param {Uint8Array} path */
function stat(path) {
  const stream = borrowedStream(path);
  if (stream !== undefined) return { ...statFile(stream), isLink: true };
  const found = fs.lstatSync(nodePath(path), { bigint: true, throwIfNoEntry: false });
  if (!found?.isSymbolicLink()) return found ? infoOf(found) : ABSENT;
  try {
    return { ...infoOf(fs.statSync(nodePath(path), { bigint: true })), isLink: true };
  } catch {
    return { ...ABSENT, isLink: true };
  }
}

/** @type {System['read']} */
function read(file, room) {
  try {
    return retry(NOT_READY, Infinity, () => fs.readSync(file, room, 0, room.length, null));
  } catch (error) {
    if (codeOf(error) === 'EOF') return 0; // how a pipe ends on Windows
    throw error;
  }
}

/** @type {System['write']} */
function write(file, bytes) {
  if (isWindows && (file === STDOUT || file === STDERR) && isatty(file)) {
    // Only Node's stream turns UTF-8 and colors into what a Windows console takes.
    (file === STDOUT ? process.stdout : process.stderr).write(Buffer.from(bytes));
    return bytes.length;
  }
  return retry(NOT_READY, Infinity, () => fs.writeSync(file, bytes));
}

/** @type {System['realPath']} */
function realPath(path) {
  const real = fs.realpathSync.native(nodePath(path), 'buffer');
  return isWindows ? encode(real.toString().replaceAll('\\', '/')) : real;
}

/** @type {System} */
export const nodeSystem = {
  isWindows,
  processId: process.pid,
  stat,
  statFile,
  open: (path, mode) => borrowedStream(path) ?? fs.openSync(nodePath(path), OPEN_FLAGS[mode]),
  close: (file) => (file > STDERR ? fs.closeSync(file) : undefined),
  read,
  write,
  rename: (from, to) =>
    retry(IN_USE, IN_USE_SECONDS, () => fs.renameSync(nodePath(from), nodePath(to))),
  link: (path, secondName) => fs.linkSync(nodePath(path), nodePath(secondName)),
  remove: (path) => retry(IN_USE, IN_USE_SECONDS, () => fs.unlinkSync(nodePath(path))),
  makeFolder: (path) => fs.mkdirSync(nodePath(path)),
  listFolder: (path) => fs.readdirSync(nodePath(path), 'buffer'),
  realPath,
  lockFolder: (path, exclusive) => lockFolder(nodePath(path), exclusive),
  environment: (name) => process.env[name],
  isTerminal: (file) => isatty(file) && process.env.TERM !== 'dumb',
  sleep,
};
