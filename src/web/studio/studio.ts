// The studio's state, and every action on it. The interface only shows it and calls these.
import { inflate } from '../viewer/texels.js';
import { BakeScheduler } from './baking/scheduler.js';
import type { Listener } from './baking/scheduler.js';
import { builtIn } from './built_in.js';
import { setKeys } from './config/atlas_edit.js';
import { listAtlases } from './config/atlases.js';
import type { AtlasChoice } from './config/atlases.js';
import { keysOfLook } from './config/looks.js';
import type { Look } from './config/looks.js';
import { valueAt, withValue } from './config/values.js';
import type { Keys, Path, Value } from './config/values.js';
import { readConfig } from './config/yaml_text.js';
import { History } from './project/history.js';
import { lackingPaths, newFile, withFile } from './project/project.js';
import type { Project } from './project/project.js';
import type { ProjectStorage } from './project/storage.js';

const builtInFile = async (name: string) => newFile(await inflate(builtIn.packed.files[name]));

export async function exampleProject(): Promise<Project> {
  const { name, text, font } = builtIn.example;
  return {
    name,
    text,
    folder: '',
    usesCrlf: false,
    files: new Map([[font, await builtInFile(font)]]),
  };
}

/** A font or an image that is only a path becomes a map, when `path` gives it another key. */
function spelledOut(keys: Keys, path: Path) {
  if (path[0] !== 'fonts' && path[0] !== 'images') return keys;
  const item = path.slice(0, typeof path[1] === 'number' ? 2 : 1);
  const file = valueAt(keys, item);
  return typeof file === 'string' && path.length > item.length
    ? withValue(keys, item, { file })
    : keys;
}

export class Studio {
  readonly history: History<Project>;
  readonly bakes: BakeScheduler;
  /** The last config that could be read, so that the controls stay while the user types. */
  config: Keys = {};
  atlases: AtlasChoice[] = [];
  isReadable = true;
  lacking: string[] = [];
  sample = '';
  /** A message about the last action, until the next. */
  notice = '';
  /** What is being done, while the user must wait for it. */
  task = '';
  #chosen = 0;

  constructor(
    project: Project,
    readonly storage: ProjectStorage,
    private readonly listener: Listener,
  ) {
    this.history = new History(project);
    this.bakes = new BakeScheduler(listener);
    this.#read();
    storage.follow((other) => {
      this.history.push(other, 'another tab');
      this.#read();
      this.bake();
    });
  }

  get project() {
    return this.history.now;
  }

  get atlas() {
    return this.atlases[this.#chosen];
  }

  /** The chosen atlas stays chosen by its name, or else by its place in the list. */
  #read() {
    const config = readConfig(this.project.text);
    const name = this.atlas?.name;
    this.isReadable = !!config;
    if (!config && this.atlases.length) return;
    this.config = config ?? {};
    this.atlases = listAtlases(this.config, this.project.name);
    this.lacking = lackingPaths(this.project);
    const index = this.atlases.findIndex((atlas) => atlas.name === name);
    this.#chosen = index < 0 ? Math.min(this.#chosen, this.atlases.length - 1) : index;
  }

  bake() {
    const { project, sample } = this;
    this.bakes.request({ project, sample, atlas: this.isReadable ? this.atlas : undefined });
  }

  #changed() {
    this.notice = '';
    this.#read();
    this.bake();
    void this.storage.save(this.project);
  }

  say(notice: string) {
    this.notice = notice;
    this.listener.onProgress();
  }

  /** Does slow work, and shows the message of its failure. */
  async attempt(task: string, work: () => Promise<void>) {
    this.task = task;
    this.say('');
    try {
      await work();
    } catch (error) {
      this.notice = error instanceof Error ? error.message : String(error);
    }
    this.task = '';
    this.listener.onProgress();
  }

  change(project: Project, gesture?: string) {
    if (project.text === this.project.text && project.files === this.project.files) return;
    this.history.push(project, gesture);
    this.#changed();
  }

  undo() {
    if (!this.history.canUndo) return;
    this.history.undo();
    this.#changed();
  }

  redo() {
    if (!this.history.canRedo) return;
    this.history.redo();
    this.#changed();
  }

  /** Returns whether there is an atlas of that name. */
  choose(name: string | undefined) {
    const index = this.atlases.findIndex((atlas) => atlas.name === name);
    if (index >= 0) this.#chosen = index;
    return index >= 0;
  }

  /** Sets a value of the chosen atlas. `project` may bring a file that the value names. */
  set(path: Path, value: Value | undefined, gesture?: string, project = this.project) {
    const changed = valueAt(withValue(spelledOut(this.atlas.keys, path), path, value), [path[0]]);
    this.setKeys({ [path[0]]: changed }, gesture, project);
  }

  setKeys(keys: Keys, gesture?: string, project = this.project) {
    if (this.isReadable)
      this.change({ ...project, text: setKeys(project.text, this.atlas, keys) }, gesture);
  }

  async applyLook(look: Look) {
    const files = await Promise.all(look.files.map(builtInFile));
    const project = files.reduce(
      (it, file, index) => withFile(it, look.files[index], file),
      this.project,
    );
    const keys = keysOfLook(
      look,
      Number(this.atlas.size ?? this.bakes.shown?.report.size) || look.size,
    );
    // A style is painted into the pages, and a distance field has no room for one.
    this.setKeys(
      { ...keys, ...(keys.style && { mode: undefined, distance_range: undefined }) },
      undefined,
      project,
    );
  }
}
