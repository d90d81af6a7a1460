// Decides what becomes of the files that the user drops or chooses.
import { addToAtlas, findPlace, refuseIfDamaged, supply } from './project/adding.js';
import { NeedsFont, findConfigs, isFont, openConfig } from './project/opening.js';
import { folderOf, isGlob } from './project/paths.js';
import { pickFromDialog, readPicked } from './project/picking.js';
import type { Picked } from './project/picking.js';
import { atlasesOf, lackingPaths, newFile } from './project/project.js';
import type { Project } from './project/project.js';
import type { Studio } from './studio.js';

/** A folder without a config gives its new files only if they are few, and so were meant. */
const MAX_NEW_FILES = 20;

async function read(path: string, picked: File) {
  const file = newFile(await readPicked(picked));
  await refuseIfDamaged(path, file);
  return file;
}

export class Intake {
  /** A BMFont configuration that waits for its font. */
  #waiting: Picked = new Map();

  constructor(
    private readonly studio: Studio,
    private readonly chooseConfig: (paths: string[]) => Promise<string | undefined>,
  ) {}

  async take(picking: Promise<Picked>) {
    await this.studio.attempt('Opening', async () => {
      let picked = await picking;
      if (!picked.size) return;
      if ([...picked.keys()].some(isFont)) picked = new Map([...this.#waiting, ...picked]);
      this.#waiting = new Map();
      const configs = await findConfigs(picked);
      if (!configs.length) return this.#add(picked);
      const config = configs.length > 1 ? await this.chooseConfig(configs) : configs[0];
      if (config) await this.#open(config, picked);
    });
  }

  /** Asks for the file, or for a glob the folder, that the config names. */
  async ask(wanted: string) {
    if (isGlob(wanted) && !isFont(wanted))
      return this.take(pickFromDialog({ webkitdirectory: true }));
    const [picked] = (await pickFromDialog({})).values();
    if (!picked) return;
    await this.studio.attempt('Opening', async () => {
      const file = await read(wanted, picked);
      this.studio.change(supply(this.studio.project, wanted, file));
    });
  }

  async #open(config: string, picked: Picked) {
    try {
      let project = await openConfig(config, picked);
      // Files that were picked one by one have lost their folders.
      for (const [path, file] of picked) {
        const place = !folderOf(path) && lackingPaths(project).length && findPlace(project, path);
        if (place && !project.files.has(place))
          project = supply(project, place, await read(path, file));
      }
      this.studio.change(project);
    } catch (error) {
      if (error instanceof NeedsFont) this.#waiting = picked;
      throw error;
    }
  }

  /** All of the files are added, as one step, or none is. */
  async #add(picked: Picked) {
    const { studio } = this;
    const all = [...picked]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([path, file]) => ({ path, file, place: findPlace(studio.project, path) }));
    const placed = all.filter(({ place }) => place);
    const isFolder = all.some(({ path }) => folderOf(path));
    const taken = isFolder && placed.length ? placed : all;
    if (taken !== placed && isFolder && all.length > MAX_NEW_FILES) {
      throw new Error(
        'This folder has no config, and no file that the config names. Drop the files that you want.',
      );
    }
    const files = await Promise.all(taken.map(({ path, file }) => read(path, file)));
    const index = studio.atlases.indexOf(studio.atlas);
    studio.change(
      taken.reduce(
        (project: Project, { path, place }, at) =>
          place
            ? supply(project, place, files[at])
            : addToAtlas(project, atlasesOf(project)[index] ?? studio.atlas, path, files[at]),
        studio.project,
      ),
    );
  }
}
