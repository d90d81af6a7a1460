// A config as plain values, and paths into them.

export type Value = string | number | boolean | null | Value[] | Keys;
export interface Keys {
  [key: string]: Value | undefined;
}
export type Path = readonly (string | number)[];

export const isKeys = (value: unknown): value is Keys =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const keysOf = (value: Value | undefined): Keys => (isKeys(value) ? value : {});

/** Where a key takes a list, a lone item needs no brackets. */
export const listOf = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce(
    (value, step) =>
      typeof step === 'number'
        ? Array.isArray(value)
          ? value[step]
          : undefined
        : isKeys(value) && Object.hasOwn(value, step)
          ? value[step]
          : undefined,
    root,
  );
}

/** A copy with one value replaced, or with `undefined`, removed. */
export function withValue(
  root: Value | undefined,
  path: Path,
  value: Value | undefined,
): Value | undefined {
  if (!path.length) return value;
  const [step, ...rest] = path;
  const inner = withValue(valueAt(root, [step]), rest, value);
  if (typeof step === 'number') {
    return listOf(root).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  }
  return Object.fromEntries(
    Object.entries({ ...keysOf(root), [step]: inner }).filter(([, it]) => it !== undefined),
  );
}

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  }
  if (!isKeys(a) || !isKeys(b)) return Object.is(a, b);
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

export const startsWith = (path: Path, start: Path) =>
  start.every((step, index) => step === path[index]);
