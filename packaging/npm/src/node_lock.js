// Locks a folder from Node, which has no call for it.
//
// Each way returns an open file that holds the lock. So the system drops the lock when that file is
// closed or the process dies, and nothing is written to the folder.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { retry } from './node_wait.js';
import { systemError } from './system.js';

const { O_CREAT, O_DIRECTORY, O_RDONLY, O_RDWR } = fs.constants;

// Node passes these flags on, but has no names for them.
const BSD_SHARED_LOCK = 0x10;
const BSD_EXCLUSIVE_LOCK = 0x20;
const WINDOWS_DELETE_ON_CLOSE = 0x40;
const WINDOWS_SHARE_NOTHING = 0x10000000;

/** @typedef {(path: string | Buffer, exclusive: boolean) => number} Lock */

/**
 * macOS and the BSDs take flock's lock as they open a file.
 * @type {Lock}
 */
function lockAsItOpens(path, exclusive) {
  const flags = O_RDONLY | O_DIRECTORY | (exclusive ? BSD_EXCLUSIVE_LOCK : BSD_SHARED_LOCK);
  return retry(['EINTR'], Infinity, () => fs.openSync(path, flags));
}

/**
 * The flock program locks a folder that we opened. The lock belongs to the open folder, so it stays
 * after that program ends.
 * @type {Lock}
 */
function lockWithProgram(path, exclusive) {
  const folder = fs.openSync(path, O_RDONLY | O_DIRECTORY);
  const { status } = spawnSync('flock', [exclusive ? '-x' : '-s', '0'], {
    stdio: [folder, 'ignore', 'ignore'],
    // npx puts the programs of the project's packages first, and one could have this name.
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? '/usr/local/bin'}` },
  });
  if (status === 0) return folder;
  fs.closeSync(folder);
  throw systemError('ENOLCK');
}

/**
 * On Windows a temporary file stands for the folder. Only one process can have it open, so readers
 * wait for each other too.
 * @type {Lock}
 */
function lockWithTemporaryFile(path) {
  const { dev, ino } = fs.statSync(path, { bigint: true });
  const lock = join(tmpdir(), `glyphkiln-${dev}-${ino}.lock`);
  const flags = O_RDWR | O_CREAT | WINDOWS_DELETE_ON_CLOSE | WINDOWS_SHARE_NOTHING;
  // EBUSY means that it is held. EPERM comes for a moment while it is being deleted.
  return retry(['EBUSY'], Infinity, () => retry(['EPERM'], 1, () => fs.openSync(lock, flags)));
}

export const lockFolder =
  process.platform === 'win32' ? lockWithTemporaryFile
  : /darwin|bsd/.test(process.platform) ? lockAsItOpens
  : lockWithProgram;
