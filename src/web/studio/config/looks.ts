// The gallery's looks, as starting points for a style.
import { isKeys } from './values.js';
import type { Keys, Value } from './values.js';

export interface Look {
  name: string;
  /** The size that it was made for. */
  size: number;
  /** Its `style`, and the other keys that belong to it. */
  keys: Keys;
  /** The images that it paints with, by their names among the built-in files. */
  files: string[];
  /** A data URL. */
  picture: string;
}

/** The step that each length is rounded to, in pixels. */
const LENGTH_STEPS = new Map([
  ['width', 0.25],
  ['blur', 0.25],
  ['spread', 0.25],
  ['offset', 1],
  ['letter_spacing', 1],
]);

function scaled(value: Value | undefined, factor: number, step?: number): Value | undefined {
  if (Array.isArray(value)) return value.map((item) => scaled(item, factor, step) ?? null);
  if (isKeys(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, it]) => [key, scaled(it, factor, LENGTH_STEPS.get(key))]),
    );
  }
  if (typeof value !== 'number' || !step || !value) return value;
  return Math.sign(value) * Math.max(1, Math.round(Math.abs(value * factor) / step)) * step;
}

/** What a look sets at a size, and as `undefined`, what another look may have set. */
export function keysOfLook(look: Look, size: number): Keys {
  return {
    style: undefined,
    letter_spacing: undefined,
    ...(scaled(look.keys, size / look.size) as Keys),
  };
}
