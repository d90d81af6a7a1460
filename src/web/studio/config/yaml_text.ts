// Reading a config's text, and writing a value as the examples do.
import { isMap, isNode, isScalar, isSeq, parse, parseDocument } from 'yaml';
import type { Document, Pair, YAMLMap } from 'yaml';
import { isKeys } from './values.js';
import type { Keys, Path, Value } from './values.js';

export const parseConfig = (text: string): Document => parseDocument(text, { merge: true });

/** Nothing when the text is not a YAML map. The command then says what is wrong with it. */
export function readConfig(text: string): Keys | undefined {
  const document = parseConfig(text);
  if (document.errors.length) return undefined;
  try {
    const value: unknown = document.toJS() ?? {};
    JSON.stringify(value); // throws for an alias inside its own anchor
    return isKeys(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Some characters that JSON leaves as they are cannot stand in YAML, or break its lines. */
const quoted = (text: string) =>
  JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** It has quotes if any version of YAML would take it for something other than text. */
function wordOf(text: string) {
  const isPlain =
    /^[\p{L}\p{N}_./][\p{L}\p{N}_./+-]*$/u.test(text) &&
    parse(text) === text &&
    parse(text, { version: '1.1' }) === text;
  return isPlain ? text : quoted(text);
}

/** A value on one line. */
export function flowText(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(flowText).join(', ')}]`;
  if (!isKeys(value)) return typeof value === 'string' ? wordOf(value) : String(value);
  const pairs = Object.entries(value).flatMap(([key, it]) =>
    it === undefined ? [] : pairText(key, it),
  );
  return `{${pairs.join(', ')}}`;
}

export const pairText = (key: string, value: Value) => `${wordOf(key)}: ${flowText(value)}`;

const keyOf = (pair: Pair) =>
  String(isScalar(pair.key) ? (pair.key.source ?? pair.key.value) : pair.key);

export const findPair = (map: YAMLMap, key: string | number) =>
  map.items.find((pair) => keyOf(pair) === key);

/** The place in a text of a line and a column, as the command counts them. */
export function offsetAt(text: string, line: number, column: number) {
  const lines = text.split('\n', line);
  const start = lines.slice(0, -1).reduce((sum, it) => sum + it.length + 1, 0);
  return start + [...(lines.at(-1) ?? '')].slice(0, Math.max(column - 1, 0)).join('').length;
}

/** The path of the innermost key or item that holds a place. */
export function pathAt(node: unknown, offset: number): Path {
  const holds = (first: unknown, last: unknown) =>
    isNode(first) &&
    isNode(last) &&
    (first.range?.[0] ?? 0) <= offset &&
    offset < (last.range?.[1] ?? 0);
  if (isSeq(node)) {
    const index = node.items.findIndex((item) => holds(item, item));
    return index < 0 ? [] : [index, ...pathAt(node.items[index], offset)];
  }
  const pair = isMap(node) && node.items.find(({ key, value }) => holds(key, value ?? key));
  if (!pair) return [];
  // A block map starts where its first key does, so the command names either by that place.
  return [keyOf(pair), ...pathAt(pair.value, offset)];
}

/** The smallest part of `before` that must be replaced to make `after`. */
export function difference(before: string, after: string) {
  const most = Math.min(before.length, after.length);
  let from = 0;
  let same = 0;
  while (from < most && before[from] === after[from]) from++;
  while (same < most - from && before.at(-1 - same) === after.at(-1 - same)) same++;
  return { from, to: before.length - same, insert: after.slice(from, after.length - same) };
}
