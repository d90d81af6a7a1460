// Adds dropped fonts, images and string files to a project.
import { inspectFont } from '../baking/fonts.js';
import { builtIn } from '../built_in.js';
import { setKeys } from '../config/atlas_edit.js';
import type { AtlasChoice } from '../config/atlases.js';
import { keysOf, listOf } from '../config/values.js';
import type { Keys } from '../config/values.js';
import { setInText } from '../config/yaml_edit.js';
import { readConfig } from '../config/yaml_text.js';
import { isFont, isImage } from './opening.js';
import { baseName, folderOf, isAbsolute, isGlob, join, matcherOf } from './paths.js';
import { atlasesOf, namedFiles, wantedPaths, withFile } from './project.js';
import type { Project, ProjectFile } from './project.js';

const FIRST_PRIVATE_ID = 0xe000;

/** Where a picked file would lie to match a path of the config, by as many names as agree. */
function placeFor(wanted: string, picked: string) {
  const wantedNames = join(wanted).split('/');
  const pickedNames = picked.split('/');
  for (let count = pickedNames.length; count > 0; count--) {
    for (let kept = 0; kept < wantedNames.length; kept++) {
      const start = wantedNames.slice(0, kept).join('/');
      const path = join(start, ...pickedNames.slice(-count));
      if (!isGlob(start) && matcherOf(join(wanted))(path)) return { path, count };
    }
  }
  return undefined;
}

/** Stores a file under a path of the config. A path on the user's own disk becomes a plain name. */
export function supply(project: Project, wanted: string, file: ProjectFile): Project {
  if (!isAbsolute(wanted)) return withFile(project, wanted, file);
  const name = baseName(wanted.replaceAll('\\', '/'));
  const text = namedFiles(readConfig(project.text))
    .filter(([, path]) => path === wanted)
    .reduce((edited, [path]) => setInText(edited, path, name), project.text);
  return withFile({ ...project, text }, name, file);
}

/** Where the config wants a picked file, if it does. Of several places, one that is empty. */
export function findPlace(project: Project, picked: string) {
  const places = wantedPaths(readConfig(project.text) ?? {}, atlasesOf(project)).flatMap(
    (wanted) => {
      if (!isAbsolute(wanted)) return placeFor(wanted, picked) ?? [];
      const isNamed = baseName(wanted.replaceAll('\\', '/')) === baseName(picked);
      return isNamed ? { path: wanted, count: 1 } : [];
    },
  );
  const best = places.filter(({ count }) => places.every((other) => other.count <= count));
  if (new Set(best.map(({ path }) => path)).size > 1 && !folderOf(picked)) {
    throw new Error(
      `The config has several places for ${picked}: ${best.map(({ path }) => path).join(', ')}. ` +
        'Drop the folder that holds it, or choose it beside the path that it is for.',
    );
  }
  return (best.find(({ path }) => !project.files.has(path)) ?? best.at(0))?.path;
}

function freeCharacter(keys: Keys) {
  const used = new Set(
    listOf(keys.images).map((image) => String(keysOf(image).char).toUpperCase()),
  );
  for (let id = FIRST_PRIVATE_ID; ; id++) {
    const code = `U+${id.toString(16).toUpperCase()}`;
    if (!used.has(code) && !used.has(String.fromCodePoint(id))) return code;
  }
}

/** The user's first font takes the place of the example's. Later ones are fallbacks. */
function keysWith(keys: Keys, path: string): Keys {
  if (isImage(path))
    return { images: [...listOf(keys.images), { file: path, char: freeCharacter(keys) }] };
  if (!isFont(path)) {
    return { chars: [...listOf(keys.chars ?? (keys.fonts ? 'ascii' : null)), { file: path }] };
  }
  const fonts = listOf(keys.fonts);
  const isExample =
    fonts.length === 1 && (keysOf(fonts[0]).file ?? fonts[0]) === builtIn.example.font;
  return { fonts: isExample ? [path] : [...fonts, path] };
}

/** Stores a file that the config does not name yet, and names it in an atlas. */
export function addToAtlas(
  project: Project,
  atlas: AtlasChoice,
  picked: string,
  file: ProjectFile,
) {
  if (!readConfig(project.text))
    throw new Error(`Correct the config first, and then add ${picked} again.`);
  const path = join(picked);
  return withFile(
    { ...project, text: setKeys(project.text, atlas, keysWith(atlas.keys, path)) },
    path,
    file,
  );
}

/** Throws the command's message for a font that it cannot open. */
export async function refuseIfDamaged(path: string, file: ProjectFile) {
  if (isFont(path)) await inspectFont(baseName(path), file, 0);
}
