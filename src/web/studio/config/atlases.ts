// The atlases of a config, by the rules under "Many atlases" in docs/config.md.
import { isKeys, keysOf, listOf, valueAt } from './values.js';
import type { Keys, Path, Value } from './values.js';

export interface AtlasChoice {
  name: string;
  /** Where its keys come from: the top level, then its entry and its locale. */
  layers: Path[];
  /** Its entry, or the top level. A key that no layer has goes there. */
  home: Path;
  /** Its keys, merged. */
  keys: Keys;
  locale?: { tag: string; id: string };
  size?: Value;
  scale?: Value;
}

function merge(under: Keys, over: Keys): Keys {
  const merged = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) {
    if (value === null) merged.delete(key);
    else merged.set(key, isKeys(value) ? merge(keysOf(merged.get(key)), value) : value);
  }
  return Object.fromEntries(merged);
}

function keysOfLayers(config: Keys, layers: Path[]) {
  return layers.reduce((under: Keys, layer) => {
    const over = keysOf(valueAt(config, layer));
    const replaced = over.size ? { fit: null } : over.fit ? { size: null } : {};
    return merge(under, { ...over, ...replaced, atlases: null, locales: null });
  }, {});
}

/** Each tag, with the layers that give it keys. */
function localesOf(config: Keys, layers: Path[]) {
  let locales = new Map<string, Path[]>();
  let isMap = false;
  for (const layer of layers) {
    const value = valueAt(config, [...layer, 'locales']);
    if (value === undefined) continue;
    if (!isKeys(value) || !isMap) {
      locales = new Map(isKeys(value) ? [] : listOf(value).map((tag) => [String(tag), []]));
    }
    isMap = isKeys(value);
    for (const [tag, keys] of Object.entries(keysOf(value))) {
      if (keys === null && locales.has(tag)) locales.delete(tag);
      else locales.set(tag, [...(locales.get(tag) ?? []), [...layer, 'locales', tag]]);
    }
  }
  return locales;
}

function nameOf({ keys, locale, size, scale }: Omit<AtlasChoice, 'name'>, fileName: string) {
  let name = String(keys.name ?? fileName.replace(/(?<=.)\.[^.]*$/, ''));
  if (locale && !name.includes('{locale}')) name += '-{locale}';
  if (Array.isArray(keys.size) && !name.includes('{size}')) name += '-{size}';
  name = name.replaceAll('{locale}', locale?.tag ?? '').replaceAll('{size}', String(size));
  return scale === undefined || scale === 1 ? name : `${name}@${scale}x`;
}

const orNone = <T>(items: T[]) => (items.length ? items : [undefined]);

/** There is at least one, whatever the config holds. */
export function listAtlases(config: Keys, fileName: string): AtlasChoice[] {
  const entries = Array.isArray(config.atlases) ? [...config.atlases.keys()] : [];
  return orNone(entries).flatMap((entry) => {
    const home = entry === undefined ? [] : ['atlases', entry];
    const shared = entry === undefined ? [home] : [[], home];
    return orNone([...localesOf(config, shared)]).flatMap((found) => {
      const layers = [...shared, ...(found?.[1] ?? [])];
      const keys = keysOfLayers(config, layers);
      const locale = found && { tag: found[0], id: String(keys.id ?? found[0]) };
      return orNone(listOf(keys.size)).flatMap((size) =>
        orNone(listOf(keys.scales)).map((scale) => {
          const choice = { layers, home, keys, locale, size, scale };
          return { ...choice, name: nameOf(choice, fileName) };
        }),
      );
    });
  });
}
