// Making and finding elements. Names and text reach the document only as text nodes.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (node);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * The children of a `dl`.
 * @param {Record<string, string | number | Node>} rows
 */
export function definitions(rows) {
  return Object.entries(rows).map(([term, value]) =>
    element(
      'div',
      {},
      element('dt', {}, term),
      element('dd', {}, value instanceof Node ? value : String(value)),
    ),
  );
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} number */
export const count = (number) => number.toLocaleString('en');

/** @type {(number: number, noun: string) => string} */
export const countOf = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

/**
 * A character, if it can be seen, and its code point.
 * @param {number} id
 */
export function label(id) {
  const code = `U+${id.toString(16).toUpperCase().padStart(4, '0')}`;
  const text = String.fromCodePoint(id);
  return /[\p{C}\p{Z}]/u.test(text) ? code : `${text} ${code}`;
}
