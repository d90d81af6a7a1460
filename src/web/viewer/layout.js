// Places the characters of a text by the plain BMFont rule.
/** @import { Atlas, Glyph, Rect } from './atlas.js' */

/**
 * @typedef {object} LetterParts
 * @property {number} id
 * @property {number} at Its index in the text.
 * @property {boolean} isMissing
 * @property {Glyph | undefined} glyph For a missing character it is glyph 0, or there is none.
 * @property {number} kerning With the character before it.
 * @property {number} top Of its line.
 * @property {Rect} [cell] From its pen to the next, and as high as the line. None for no advance.
 *
 * @typedef {Rect & LetterParts} Letter The rectangle is the ink's, or else the cell.
 * @typedef {{letters: Letter[], width: number}} Line
 *
 * @typedef {object} Rules
 * @property {boolean} kerning
 * @property {boolean} marksTakeRoom Whether a missing character moves the pen.
 */

/**
 * @param {Atlas} atlas
 * @param {string} text One line.
 * @param {{top: number, at: number}} start
 * @param {Rules} rules
 * @returns {Line}
 */
function layOutLine(atlas, text, { top, at }, rules) {
  const { size, base, lineHeight } = atlas.data;
  const markWidth = rules.marksTakeRoom ? Math.ceil(size * 0.6) : 1;
  const letters = [];
  let pen = 0;
  let previous = -1;
  for (const character of text) {
    const id = character.codePointAt(0) ?? 0;
    const glyph = atlas.glyphs.get(id) ?? atlas.glyphs.get(0);
    const kerning = rules.kerning ? atlas.kerning(previous, glyph?.id ?? id) : 0;
    const advance = glyph?.xadvance ?? (rules.marksTakeRoom ? markWidth + 4 : 0);
    pen += kerning;
    const cell = { x: pen, y: top, width: Math.max(advance, 0), height: lineHeight };
    const { x, y, width, height } = !glyph
      ? { x: pen + 2, y: top, width: markWidth, height: Math.max(4, base) }
      : glyph.width
        ? { ...glyph, x: pen + glyph.xoffset, y: top + glyph.yoffset }
        : cell;
    letters.push({
      x,
      y,
      width,
      height,
      id,
      at,
      glyph,
      kerning,
      top,
      isMissing: glyph?.id !== id,
      cell: advance > 0 ? cell : undefined,
    });
    pen += advance;
    previous = glyph?.id ?? id;
    at += character.length;
  }
  return { letters, width: pen };
}

/**
 * @param {Atlas} atlas
 * @param {string} text
 * @param {Rules} rules
 */
export function layOut(atlas, text, rules) {
  let at = 0;
  return text.split('\n').map((line, row) => {
    const start = { top: row * atlas.data.lineHeight, at };
    at += line.length + 1;
    return layOutLine(atlas, line, start, rules);
  });
}

/** @param {Line[]} lines */
export const widthOf = (lines) => lines.reduce((most, line) => Math.max(most, line.width), 0);

/**
 * Moves each line so that it ends at `right`.
 * @param {Line[]} lines
 * @param {number} right
 */
export function alignRight(lines, right) {
  for (const { letters, width } of lines) {
    for (const letter of letters) {
      letter.x += right - width;
      if (letter.cell) letter.cell.x += right - width;
    }
  }
}

/**
 * What holds `room` and all the ink, which may reach past it on any side, as a shadow's does.
 * @param {Rect} room
 * @param {Letter[]} letters
 * @returns {Rect}
 */
export function boundsOf(room, letters) {
  let { x: left, y: top } = room;
  let right = left + room.width;
  let bottom = top + room.height;
  for (const { x, y, width, height } of letters) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
