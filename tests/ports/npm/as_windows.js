#!/usr/bin/env node
// Runs the package's command on an imitation of Windows, made from Node's own rules for its paths.
//
// The folder C is the drive C:, and server/share is \\server\share. Names ignore case. The working
// folder is C:\game, and another program has the file in HELD open.
import fs from 'node:fs';
import path from 'node:path';

const SHARE_NOTHING = 0x10000000;
const DELETE_ON_CLOSE = 0x40;

const real = { ...fs };
const top = process.cwd();

function onDisk(windowsPath) {
  const names = path.win32.resolve('C:\\game', windowsPath).replace(':', '').split('\\');
  return names.reduce((folder, name) => {
    const stored = real.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
      ? real.readdirSync(folder).find((other) => other.toLowerCase() === name.toLowerCase())
      : undefined;
    return path.join(folder, stored ?? name);
  }, top);
}

function unlessHeld(windowsPath) {
  const found = onDisk(windowsPath);
  if (found !== onDisk(process.env.HELD ?? 'nothing')) return found;
  throw Object.assign(new Error('held'), { code: 'EBUSY' });
}

function realPath(given) {
  const names = path.relative(top, real.realpathSync(onDisk(given))).split('/');
  const [first, ...rest] = names;
  const start = first.length > 1 ? `\\\\${first}` : `${first}:`;
  return Buffer.from(`${start}\\${rest.join('\\')}`);
}

function open(given, flags) {
  if (given instanceof URL) return real.openSync(given, flags); // the package's own files
  if (given === '\\\\.\\NUL') return real.openSync('/dev/null', flags);
  if (!(flags & SHARE_NOTHING)) return real.openSync(onDisk(given), flags);
  const log = real.openSync('locks.txt', 'a');
  real.writeSync(log, `${path.basename(given)} ${Boolean(flags & DELETE_ON_CLOSE)}\n`);
  return log;
}

for (const name of ['lstatSync', 'statSync', 'mkdirSync', 'readdirSync']) {
  fs[name] = (given, options) => real[name](onDisk(given), options);
}
Object.assign(fs, {
  openSync: open,
  renameSync: (from, to) => real.renameSync(unlessHeld(from), unlessHeld(to)),
  unlinkSync: (given) => real.unlinkSync(unlessHeld(given)),
  realpathSync: { native: realPath },
});
Object.defineProperty(process, 'platform', { value: 'win32' });
await import('./node_modules/glyphkiln/src/command.js');
