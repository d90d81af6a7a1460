// Changes a key of one atlas, in the part of the config that gives it its value.
import type { AtlasChoice } from './atlases.js';
import { isKeys, isSame, keysOf, listOf, valueAt } from './values.js';
import type { Keys, Path, Value } from './values.js';
import { setInText, wrapInList } from './yaml_edit.js';
import { readConfig } from './yaml_text.js';

/** How many steps of a path a layer has. All of them if it sets one to anything but a map. */
function reach(layer: Value | undefined, path: Path) {
  for (let depth = 1; depth <= path.length; depth++) {
    const value = valueAt(layer, path.slice(0, depth));
    if (value === undefined) return depth - 1;
    if (!isKeys(value)) break;
  }
  return path.length;
}

/** The last layer that has the value. Failing that, the one that has most of the way to it. */
export function layerOf(config: Keys | undefined, { layers, home }: AtlasChoice, path: Path) {
  const reaches = layers.map((layer) => reach(valueAt(config, layer), path));
  const most = Math.max(...reaches);
  return most ? layers[reaches.lastIndexOf(most)] : home;
}

export function setOne(text: string, atlas: AtlasChoice, path: Path, value: Value) {
  return setInText(text, [...layerOf(readConfig(text), atlas, path), ...path], value);
}

/** Maps that it leaves empty go too. One that is itself a setting, such as an outline, stays. */
function removeOne(text: string, atlas: AtlasChoice, path: Path) {
  const config = readConfig(text);
  const layer = layerOf(config, atlas, path);
  const isInherited =
    path.every((step) => typeof step === 'string') &&
    atlas.layers
      .slice(0, atlas.layers.indexOf(layer))
      .some((it) => valueAt(config, [...it, ...path]) !== undefined);
  if (isInherited) return setInText(text, [...layer, ...path], null);
  const parent = valueAt(config, [...layer, path[0]]);
  const isLast = path.length === 2 && isKeys(parent) && isSame(Object.keys(parent), [path[1]]);
  const gone = [...layer, ...(isLast ? [path[0]] : path)];
  const edited = setInText(text, gone, undefined);
  // A key that `<<` brings in can only be overruled.
  const isBack = typeof gone.at(-1) === 'string' && valueAt(readConfig(edited), gone) !== undefined;
  return isBack ? setInText(edited, gone, null) : edited;
}

/** Writes only what differs between two values, so that the comments inside them stay. */
function change(
  text: string,
  atlas: AtlasChoice,
  path: Path,
  old: Value | undefined,
  value: Value | undefined,
): string {
  if (isSame(old, value)) return text;
  if (value === undefined) return removeOne(text, atlas, path);
  const changeAt = (edited: string, step: string | number) =>
    change(edited, atlas, [...path, step], valueAt(old, [step]), valueAt(value, [step]));
  if (isKeys(old) && isKeys(value)) return Object.keys({ ...value, ...old }).reduce(changeAt, text);
  if (!Array.isArray(value) || !value.length || old === undefined)
    return setOne(text, atlas, path, value);
  if (!Array.isArray(old)) {
    const listed = wrapInList(text, [...layerOf(readConfig(text), atlas, path), ...path]);
    return change(listed, atlas, path, listOf(old), value);
  }
  if (value.length >= old.length) return [...value.keys()].reduce(changeAt, text);
  const gone = old.findIndex((item, index) => !isSame(item, value[index]));
  return change(
    removeOne(text, atlas, [...path, gone]),
    atlas,
    path,
    old.toSpliced(gone, 1),
    value,
  );
}

/** `text` must be the one that `atlas` was read from. An `undefined` value is removed. */
export function setKeys(text: string, atlas: AtlasChoice, keys: Keys) {
  return Object.entries(keys).reduce((edited, [key, value]) => {
    const isEmpty = isKeys(value) && !Object.keys(keysOf(value)).length;
    return change(edited, atlas, [key], atlas.keys[key], isEmpty ? undefined : value);
  }, text);
}
