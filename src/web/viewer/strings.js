// The game's strings, read from the data that preview.c writes: their order, and searching them.
/** @import { Atlas } from './atlas.js' */

/**
 * @typedef {object} GameString
 * @property {string} key Empty in a file that has no keys.
 * @property {string} file
 * @property {number} line
 * @property {string} text As the translator wrote it.
 * @property {string} shown The ids to draw from left to right.
 * @property {boolean} isShaped
 * @property {boolean} isRightToLeft
 * @property {boolean} overflows
 * @property {number} width
 * @property {number} lines
 * @property {number} boxWidth 0 with no box.
 * @property {number} boxLines
 * @property {string} order
 * @property {string} [searched] Made by the first search.
 *
 * @typedef {[string, string, number, string, string | null, ...number[]]} StringRow
 * @typedef {{language: string, strings: GameString[]}} Strings
 */

const FLAGS = { shaped: 1, rightToLeft: 2, overflows: 4 };

/** @param {string} text */
const folded = (text) => text.normalize('NFKC').toLowerCase();

/** @type {(row: StringRow) => GameString} */
function stringOfRow([key, file, line, text, shown, flags, width, lines, boxWidth, boxLines]) {
  const overflows = Boolean(flags & FLAGS.overflows);
  // Padding the numbers puts item.2 before item.10, and is many times quicker than a collator.
  const name = key.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(10, '0'));
  return {
    key,
    file,
    line,
    text,
    shown: shown ?? text,
    width,
    lines,
    boxWidth,
    boxLines,
    isShaped: Boolean(flags & FLAGS.shaped),
    isRightToLeft: Boolean(flags & FLAGS.rightToLeft),
    overflows,
    order: `${overflows ? 0 : 1}${name}`,
  };
}

/**
 * By key, those that overflow first.
 * @param {Atlas} atlas
 * @returns {Strings}
 */
export function readStrings(atlas) {
  /** @type {{language?: string | null, rows?: StringRow[]}} */
  const { language, rows = [] } = JSON.parse(atlas.parts('strings') ?? '{}');
  const strings = rows.map(stringOfRow);
  strings.sort((a, b) => (a.order < b.order ? -1 : a.order > b.order ? 1 : 0));
  return { language: language ?? '', strings };
}

/**
 * The strings whose key, text or file holds every word of the query.
 * @param {GameString[]} strings
 * @param {string} query
 */
export function searchStrings(strings, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return strings.filter((it) =>
    words.every((word) =>
      (it.searched ??= folded(`${it.key}\n${it.text}\n${it.file}:${it.line}`)).includes(word),
    ),
  );
}
