// Paints text that has been laid out.
/** @import { Letter } from './layout.js' */
/** @import { Pictures } from './pictures.js' */
/** @import { View } from './view.js' */
import { COLORS } from './view.js';

/**
 * @param {View<Letter>} view
 * @param {Letter} letter One that the atlas lacks.
 */
function paintMark(view, letter) {
  const { context } = view;
  const { x, y, width, height } = letter;
  context.fillStyle = `${COLORS.missing}40`;
  context.fillRect(x, y, width, height);
  view.outline(letter, COLORS.missing);
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(x + width, y + height);
  context.moveTo(x + width, y);
  context.lineTo(x, y + height);
  context.stroke();
}

/**
 * @param {View<Letter>} view
 * @param {Pictures} pictures
 * @param {Letter[]} letters
 */
export function paintLetters(view, pictures, letters) {
  for (const { glyph, x, y } of letters) if (glyph) pictures.drawGlyph(view, glyph, x, y);
  for (const letter of letters) if (!letter.glyph) paintMark(view, letter);
}

/**
 * Each rectangle, and each line's baseline.
 * @param {View<Letter>} view
 * @param {number} base
 * @param {Letter[]} letters
 */
export function paintGuides(view, base, letters) {
  const { context, visible } = view;
  for (const letter of letters) if (letter.glyph?.width) view.outline(letter, `${COLORS.guide}80`);
  context.fillStyle = COLORS.guide;
  for (const top of new Set(letters.map((letter) => letter.top))) {
    context.fillRect(visible.x, top + base, visible.width, 1 / view.scale);
  }
}
