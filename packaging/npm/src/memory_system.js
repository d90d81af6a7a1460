// A system whose files are in memory. It has no links, and its working folder is its root.
/** @import { Diagnostic, Result } from '../glyphkiln.js' */
/** @import { FileInfo, OpenMode, System } from './system.js' */
import { MemoryFile } from './memory_file.js';
import {
  ABSENT, BAD_INPUT, STDERR, STDIN, STDOUT, STREAM_PATHS, Stop, codeOf, decode, encode, streamInfo,
  systemError,
} from './system.js';

/** @typedef {Map<string, MemoryFile | Folder>} Folder */

/**
 * Where a path leads.
 * @typedef {object} Place
 * @property {string[]} names The path from the root, without `.` and `..`.
 * @property {Folder} folder What holds it.
 * @property {string} name Its name there.
 * @property {MemoryFile | Folder | undefined} found
 */

/** @implements {System} */
export class MemorySystem {
  isWindows = false;
  processId = 1;

  /** @type {Folder} */
  #root = new Map();
  /** @type {Map<MemoryFile | Folder, bigint>} */
  #inodes = new Map();
  /** @type {Map<string, MemoryFile>} By their paths from the root. */
  #given = new Map();
  #streams = [new MemoryFile(), new MemoryFile(), new MemoryFile()];
  /** @type {Map<number, {opened: MemoryFile | Folder, position: number}>} */
  #open = new Map(this.#streams.map((opened, stream) => [stream, { opened, position: 0 }]));
  #lastOpened = STDERR;
  /** @type {Diagnostic[]} */
  #diagnostics = [];

  /**
   * Adds an input, and the folders that lead to it. The bytes are not copied, and never changed.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  addFile(path, bytes) {
    /** @param {string} reason */
    const refusal = (reason) =>
      new Stop(BAD_INPUT, 'usage', `cannot add the file ${JSON.stringify(path)}: ${reason}`);
    if (/\0|(^|\/)\.{0,2}$/.test(path)) throw refusal('this is not the path of a file');
    try {
      const { names, folder, name, found } = this.#find(encode(path), true);
      if (found) throw refusal('another file or a folder has this path');
      const file = new MemoryFile(bytes);
      folder.set(name, file);
      this.#given.set(names.join('/'), file);
    } catch (error) {
      throw codeOf(error) ? refusal('one of its folders is a file') : error;
    }
  }

  /**
   * @param {Result['status']} status
   * @returns {Result}
   */
  result(status) {
    /** @type {Map<string, MemoryFile>} */
    const all = new Map();
    /** @type {[string, Folder][]} */
    const folders = [['', this.#root]];
    for (const [start, folder] of folders) {
      for (const [name, found] of folder) {
        if (found instanceof MemoryFile) all.set(start + name, found);
        else folders.push([`${start}${name}/`, found]);
      }
    }
    const written = [...all].filter(([path, file]) => file !== this.#given.get(path));
    written.sort(([a], [b]) => (a < b ? -1 : 1));
    return {
      status,
      files: new Map(written.map(([path, file]) => [path, file.copy()])),
      removed: [...this.#given.keys()].filter((path) => !all.has(path)).sort(),
      diagnostics: this.#diagnostics,
      stdout: decode(this.#streams[STDOUT].content()),
      stderr: decode(this.#streams[STDERR].content()),
    };
  }

  /**
   * @param {Uint8Array} path
   * @returns {Place}
   */
  #find(path, makesFolders = false) {
    const names = [];
    /** @type {Folder[]} */
    const above = [];
    /** @type {Place['found']} */
    let found = this.#root;
    for (const name of decode(path).split('/')) {
      if (!found && makesFolders) {
        found = new Map();
        above[above.length - 1].set(names[names.length - 1], found);
      }
      if (!(found instanceof Map)) throw systemError(found ? 'ENOTDIR' : 'ENOENT');
      if (name === '..') {
        names.pop();
        found = above.pop() ?? this.#root;
      } else if (name !== '' && name !== '.') {
        names.push(name);
        above.push(found);
        found = found.get(name);
      }
    }
    return { names, folder: above.pop() ?? this.#root, name: names.at(-1) ?? '', found };
  }

  /** @param {Uint8Array} path */
  #findExisting(path) {
    const { found, ...place } = this.#find(path);
    if (!found) throw systemError('ENOENT');
    return { found, ...place };
  }

  /** @param {Uint8Array} path */
  #findFile(path) {
    const { found, ...place } = this.#findExisting(path);
    if (found instanceof Map) throw systemError('EISDIR');
    return { found, ...place };
  }

  /**
   * @param {Uint8Array} path
   * @param {MemoryFile | Folder} added
   * @param {boolean} replacesAFile
   */
  #put(path, added, replacesAFile) {
    const { folder, name, found } = this.#find(path);
    if (found && !replacesAFile) throw systemError('EEXIST');
    if (found instanceof Map) throw systemError('EISDIR');
    folder.set(name, added);
    return added;
  }

  /** @param {number} file */
  #entry(file) {
    const entry = this.#open.get(file);
    if (!entry) throw systemError('EBADF');
    return entry;
  }

  /**
   * @param {MemoryFile | Folder} found
   * @returns {FileInfo}
   */
  #infoOf(found) {
    const stream = this.#streams.findIndex((file) => file === found);
    if (stream >= STDIN) return streamInfo(stream);
    const inode = this.#inodes.get(found) ?? BigInt(this.#inodes.size + 1);
    this.#inodes.set(found, inode);
    if (found instanceof Map) return { ...ABSENT, kind: 'folder', inode };
    return { ...ABSENT, kind: 'plain', inode, size: BigInt(found.size) };
  }

  /** @param {Uint8Array} path */
  #findToRead(path) {
    const stream = STREAM_PATHS.get(decode(path));
    return stream === undefined ? this.#findExisting(path).found : this.#streams[stream];
  }

  /** @type {System['stat']} */
  stat(path) {
    return this.#infoOf(this.#findToRead(path));
  }

  /** @type {System['statFile']} */
  statFile(file) {
    return this.#infoOf(this.#entry(file).opened);
  }

  /**
   * @param {Uint8Array} path
   * @param {OpenMode} mode
   */
  open(path, mode) {
    const opened =
      mode === 'read' ? this.#findToRead(path) : this.#put(path, new MemoryFile(), mode !== 'new');
    this.#open.set(++this.#lastOpened, { opened, position: 0 });
    return this.#lastOpened;
  }

  /** @type {System['close']} */
  close(file) {
    this.#open.delete(file);
  }

  /** @type {System['read']} */
  read(file, room) {
    const entry = this.#entry(file);
    if (entry.opened instanceof Map) throw systemError('EISDIR');
    const part = entry.opened.content().subarray(entry.position, entry.position + room.length);
    room.set(part);
    entry.position += part.length;
    return part.length;
  }

  /** @type {System['write']} */
  write(file, bytes) {
    const { opened } = this.#entry(file);
    if (opened instanceof Map) throw systemError('EISDIR');
    opened.append(bytes);
    return bytes.length;
  }

  /** @type {System['rename']} */
  rename(from, to) {
    const { folder, name, found } = this.#findFile(from);
    if (this.#find(to).found === found) return;
    this.#put(to, found, true);
    folder.delete(name);
  }

  /** @type {System['link']} */
  link(path, secondName) {
    this.#put(secondName, this.#findFile(path).found, false);
  }

  /** @type {System['remove']} */
  remove(path) {
    const { folder, name } = this.#findFile(path);
    folder.delete(name);
  }

  /** @type {System['makeFolder']} */
  makeFolder(path) {
    this.#put(path, new Map(), false);
  }

  /** @type {System['listFolder']} */
  listFolder(path) {
    const { found } = this.#findExisting(path);
    if (!(found instanceof Map)) throw systemError('ENOTDIR');
    return [...found.keys()].map(encode);
  }

  /** @type {System['realPath']} */
  realPath(path) {
    return encode(`/${this.#findExisting(path).names.join('/')}`);
  }

  /**
   * No other run sees these files, so there is nobody to wait for.
   * @param {Uint8Array} path
   */
  lockFolder(path) {
    return this.open(path, 'read');
  }

  environment() {
    return undefined;
  }

  isTerminal() {
    return false;
  }

  /** Only --watch sleeps, and it would wait forever. */
  sleep() {
    throw new Stop(BAD_INPUT, 'usage', '--watch needs real files; run again after each change');
  }

  /** @param {Diagnostic} diagnostic */
  onDiagnostic(diagnostic) {
    this.#diagnostics.push(diagnostic);
  }
}
