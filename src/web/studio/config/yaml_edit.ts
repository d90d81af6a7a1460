// Changes one value in a config's text, and leaves every other byte as the user wrote it.
// The yaml package can write a document back too, but then it changes spaces and line breaks.
import { isCollection, isMap, isNode, isPair, isScalar, isSeq } from 'yaml';
import type { Node, YAMLMap, YAMLSeq } from 'yaml';
import { isKeys, isSame, valueAt, withValue } from './values.js';
import type { Path, Value } from './values.js';
import { findPair, flowText, pairText, parseConfig, readConfig } from './yaml_text.js';

type Collection = YAMLMap | YAMLSeq;

const WIDEST_FLOW = 60; // columns; a longer map gets a line for each key

const splice = (text: string, from: number, to: number, insert = '') =>
  text.slice(0, from) + insert + text.slice(to);

const lineStart = (text: string, at: number) => (at ? text.lastIndexOf('\n', at - 1) + 1 : 0);
const lineEnd = (text: string, at: number) => `${text}\n`.indexOf('\n', at);
const indentAt = (text: string, at: number) => ' '.repeat(at - lineStart(text, at));

function startOf(item: unknown): number {
  return isPair(item) ? startOf(item.key) : (isNode(item) && item.range?.[0]) || 0;
}

/** Where an item's own text ends, before any comment. */
function endOf(text: string, item: unknown): number {
  if (isPair(item)) return endOf(text, item.value ?? item.key);
  if (isCollection(item) && !item.flow) return endOf(text, item.items.at(-1));
  return text.slice(0, (isNode(item) && item.range?.[1]) || 0).trimEnd().length;
}

/** A new key of a block map, from its name on. */
function blockText(key: string, value: Value, indent: string): string {
  const line = pairText(key, value);
  if (!isKeys(value) || (line.length <= WIDEST_FLOW && !Object.values(value).some(isKeys)))
    return line;
  const inner = `${indent}  `;
  return Object.entries(value).reduce(
    (lines, [name, it]) =>
      it === undefined ? lines : `${lines}\n${inner}${blockText(name, it, inner)}`,
    `${key}:`,
  );
}

function append(text: string, parent: Collection, step: string | number, value: Value) {
  const key = isMap(parent) ? String(step) : undefined;
  const last = parent.items.at(-1);
  if (parent.flow) {
    const at = last ? endOf(text, last) : startOf(parent) + 1;
    const item = key === undefined ? flowText(value) : pairText(key, value);
    return splice(text, at, at, last ? `, ${item}` : item);
  }
  const indent = indentAt(text, startOf(parent));
  const at = lineEnd(text, endOf(text, last));
  const item = key === undefined ? `- ${flowText(value)}` : blockText(key, value, indent);
  return splice(text, at, at, `\n${indent}${item}`);
}

function replace(text: string, node: Node, value: Value) {
  const to = endOf(text, node);
  const isBlock = isCollection(node) && !node.flow;
  const from = Math.min(startOf(node), to);
  // A block list may stand as far left as its key, where no other value may.
  const space = isBlock && isSeq(node) ? '  ' : from === to ? ' ' : '';
  return splice(text, from, to, space + flowText(value));
}

/** Takes an item that is not the only one. The comments on its own lines go with it. */
function remove(text: string, parent: Collection, index: number) {
  const [before, item, after] = [-1, 0, 1].map((step) => parent.items[index + step]);
  if (parent.flow && !text.slice(startOf(parent), endOf(text, parent)).includes('\n')) {
    return after
      ? splice(text, startOf(item), startOf(after))
      : splice(text, endOf(text, before), endOf(text, item));
  }
  const [from, to] = [startOf(item), endOf(text, item)];
  if (parent.flow) return splice(text, from, to + (/^\s*,/.exec(text.slice(to))?.[0].length ?? 0));
  const start = lineStart(text, from);
  const followsDash = isMap(parent) && text.slice(start, from).trim();
  return followsDash
    ? splice(text, from, startOf(after))
    : splice(text, start, lineEnd(text, to) + 1);
}

function indexIn(parent: Collection, step: string | number) {
  if (isSeq(parent)) return typeof step === 'number' && step < parent.items.length ? step : -1;
  const pair = findPair(parent, step);
  return pair ? parent.items.indexOf(pair) : -1;
}

/** Goes down `path` as far as the text does, and there writes what `wanted` holds. */
function edit(text: string, root: unknown, path: Path, wanted: Value | undefined) {
  let node = root;
  let depth = 0;
  for (; depth < path.length && isCollection(node); depth++) {
    const step = path[depth];
    if (isSeq(node) !== (typeof step === 'number')) break;
    const index = indexIn(node, step);
    const value = valueAt(wanted, path.slice(0, depth + 1));
    if (index < 0) return append(text, node, step, value ?? null);
    const item = node.items[index];
    const isRemoved =
      depth === path.length - 1 &&
      (value === undefined ||
        (isSeq(node) &&
          (valueAt(wanted, path.slice(0, depth)) as Value[]).length < node.items.length));
    if (isRemoved && node.items.length > 1) return remove(text, node, index);
    if (isRemoved) break;
    node = isPair(item) ? item.value : item;
  }
  const value = valueAt(wanted, path.slice(0, depth)) ?? null;
  return isNode(node) ? replace(text, node, value) : undefined;
}

/** `text` must be one that readConfig takes. With `undefined`, the value is removed. */
export function setInText(text: string, path: Path, value: Value | undefined): string {
  const before = readConfig(text);
  if (isSame(valueAt(before, path), value)) return text;
  const wanted = withValue(before, path, value);
  const { contents } = parseConfig(text);
  const fresh = Object.entries(wanted ?? {})
    .map(([key, it]) => `${blockText(key, it, '')}\n`)
    .join('');
  if (!isMap(contents)) return `${text.trimEnd()}\n${fresh}`.trimStart();
  const edited = edit(text, contents, path, wanted);
  // An edit can take away an anchor that is still used. The values matter more than their form then.
  return edited !== undefined && readConfig(edited) ? edited : fresh;
}

/** Makes a lone item into a list of one, and keeps its comments. */
export function wrapInList(text: string, path: Path): string {
  const value = valueAt(readConfig(text), path);
  if (value === undefined || value === null || Array.isArray(value)) return text;
  const node: unknown = parseConfig(text).getIn(path, true);
  if (!isMap(node) && !(isScalar(node) && typeof value === 'number'))
    return setInText(text, path, [value]);
  const [from, to] = [startOf(node), endOf(text, node)];
  const source = text.slice(from, to);
  const isBlock = isMap(node) && !node.flow;
  return splice(text, from, to, isBlock ? `- ${source.replaceAll('\n', '\n  ')}` : `[${source}]`);
}
