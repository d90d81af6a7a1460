// Keeps the work in the browser. The text goes to localStorage, which is written at once, even as
// a tab closes. The files are too large for that, and go to IndexedDB.
import type { Project, ProjectFile } from './project.js';

const PROJECT_KEY = 'glyphkiln studio project';
const FILES = 'files';

type StoredProject = Omit<Project, 'files'> & { files: [path: string, id: string][] };

export function readStored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the browser took it. */
export function writeStored(key: string, value: unknown) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function resultOf<T>(request: IDBRequest<T>) {
  return new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Does some work on the stored files, and waits until it is on the disk. */
async function withFiles(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Promise<void>) {
  const opening = indexedDB.open('glyphkiln studio');
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(FILES, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    await Promise.all([work(transaction.objectStore(FILES)), ended]);
  } finally {
    database.close();
  }
}

export class ProjectStorage {
  state: 'saved' | 'saving' | 'failed' = 'saved';
  /** The files that IndexedDB is known to have. */
  #stored?: Project['files'];
  #newest?: Project;

  constructor(private readonly onState: () => void) {}

  /** A file that the browser has lost is left out, so the page asks for it. */
  async load(): Promise<Project | undefined> {
    const project = readStored<StoredProject>(PROJECT_KEY);
    if (!project) return undefined;
    const files = new Map<string, ProjectFile>();
    await withFiles('readonly', async (store) => {
      for (const [path, id] of project.files) {
        const bytes: Uint8Array | undefined = await resultOf(store.get(id));
        if (bytes) files.set(path, { id, bytes });
      }
    }).catch(() => files.clear());
    this.#stored = files;
    return { ...project, files };
  }

  /** Every open tab shows the same project, so that none overwrites the work of another. */
  follow(onProject: (project: Project) => void) {
    let latest = 0;
    addEventListener('storage', async ({ key }) => {
      if (key !== PROJECT_KEY) return;
      const turn = ++latest;
      const project = await this.load();
      if (project && turn === latest) onProject(project);
    });
  }

  async save(project: Project) {
    this.#newest = project;
    if (this.state === 'saving') return;
    let hasFiles = true;
    while (hasFiles && this.#newest.files !== this.#stored) {
      this.#setState('saving');
      hasFiles = await this.#storeFiles(this.#newest.files);
    }
    const files = [...this.#newest.files].map(([path, { id }]) => [path, id]);
    const hasText = writeStored(PROJECT_KEY, { ...this.#newest, files });
    this.#setState(hasFiles && hasText ? 'saved' : 'failed');
  }

  async #storeFiles(files: Project['files']) {
    const wanted = new Map([...files.values()].map(({ id, bytes }) => [id, bytes]));
    try {
      await withFiles('readwrite', async (store) => {
        for (const id of await resultOf(store.getAllKeys())) {
          if (!wanted.delete(String(id))) store.delete(id);
        }
        for (const [id, bytes] of wanted) store.put(bytes, id);
      });
      this.#stored = files;
      return true;
    } catch {
      return false;
    }
  }

  #setState(state: ProjectStorage['state']) {
    if (state === this.state) return;
    this.state = state;
    this.onState();
  }
}
