// Opens a config, or a BMFont configuration, with the files that came with it.
import { errorsOf, runOnce } from '../baking/runner.js';
import { keysOf } from '../config/values.js';
import { readConfig } from '../config/yaml_text.js';
import { baseName, folderOf, join, matcherOf, relative } from './paths.js';
import { readPicked } from './picking.js';
import type { Picked } from './picking.js';
import { atlasesOf, newFile, outputFolder, wantedPaths } from './project.js';
import type { Project, ProjectFile } from './project.js';

const LARGEST_CONFIG_BYTES = 4 << 20;

export const isFont = (path: string) =>
  /\.(ttf|otf|ttc|otc|woff2?|otb|bdf|pcf|pfb|fon)$/i.test(path);
export const isImage = (path: string) => /\.(png|tga|dds|ktx2)$/i.test(path);
const isBmfc = (path: string) => /\.bmfc$/i.test(path);

async function textOf(file: File) {
  const bytes = await readPicked(file);
  return new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8').decode(bytes);
}

/** Strings come in YAML files too. A config is told by its keys, even when its syntax is broken. */
export async function findConfigs(picked: Picked) {
  const found = [];
  for (const [path, file] of picked) {
    const mayBeOne = /\.ya?ml$/i.test(path) && file.size <= LARGEST_CONFIG_BYTES;
    if (
      isBmfc(path) ||
      (mayBeOne && /(^|^\{.*)"?(fonts|atlases|images)"?\s*:/m.test(await textOf(file)))
    ) {
      found.push(path);
    }
  }
  return found.sort();
}

/** Reads only what the config asks for, since a game's folder can be very large. */
async function gather(project: Project, picked: Picked): Promise<Project> {
  const atlases = atlasesOf(project);
  const inputs = wantedPaths(readConfig(project.text) ?? {}, atlases);
  // Stable packing starts from the atlas that was baked before.
  const previous = atlases
    .filter(({ keys }) => keysOf(keys.packing).stable)
    .flatMap((atlas) =>
      ['.*', '_*'].map((ending) => join(outputFolder(atlas), atlas.name + ending)),
    );
  const matchers = [...inputs, ...previous].map((path) => matcherOf(join(project.folder, path)));
  const files = new Map<string, ProjectFile>();
  for (const [path, file] of picked) {
    if (matchers.some((matches) => matches(path))) {
      files.set(relative(project.folder, path), newFile(await readPicked(file)));
    }
  }
  return { ...project, files };
}

/** The command's `import`. Its paths start at the root of what was picked. */
async function convert(path: string, picked: Picked) {
  const files = new Map<string, ProjectFile>();
  const settings = await textOf(picked.get(path) as File);
  // Names were written on Windows, where their letter case does not count.
  const isNamed = (name: string) => settings.toLowerCase().includes(baseName(name).toLowerCase());
  for (const [name, file] of picked) {
    if (name === path || isFont(name) || (isImage(name) && isNamed(name))) {
      files.set(name, newFile(await readPicked(file)));
    }
  }
  const fonts = [...files.keys()].filter(isFont);
  let result = await runOnce({ args: ['import', '--font-dir', '.', '--', path], files });
  if (result.status && fonts.length === 1) {
    result = await runOnce({ args: ['import', `--font=${fonts[0]}`, '--', path], files });
  }
  if (result.diagnostics.some(({ code }) => code === 'no-font')) {
    const name =
      /^fontFile=(.+)$/m.exec(settings)?.[1].trim() ||
      /^fontName=(.+)$/m.exec(settings)?.[1].trim();
    throw new NeedsFont(
      `${baseName(path)} needs the font ${name ?? 'that it was made with'}. Drop that font here.`,
    );
  }
  if (result.status) throw new Error(errorsOf(result));
  return result.stdout;
}

export class NeedsFont extends Error {}

export async function openConfig(path: string, picked: Picked): Promise<Project> {
  const text = isBmfc(path) ? await convert(path, picked) : await textOf(picked.get(path) as File);
  return gather(
    {
      name: baseName(path).replace(/\.bmfc$/i, '.yaml'),
      folder: isBmfc(path) ? '' : folderOf(path),
      text: text.replace(/\r\n?/g, '\n'),
      usesCrlf: text.includes('\r\n'),
      files: new Map(),
    },
    picked,
  );
}
