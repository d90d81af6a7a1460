// What is said of a glyph or a frame, and the tooltip that says it.
/** @import { Frame, Glyph, Sheet } from './atlas.js' */
/** @import { Point } from './boxes.js' */
/** @import { Letter } from './layout.js' */
import { byId, definitions, element, label } from './dom.js';

/** @typedef {{title: string, rows: Record<string, string | number>}} Description */

const MAX_SHARERS = 8;
const TIP_DISTANCE = 16; // CSS pixels from the pointer

/** @param {Sheet} sheet */
const sheetName = ({ page, channel }) => (channel ? `${page.file}, ${channel.name}` : page.file);

/** @param {Glyph | Frame} box */
export const titleOf = (box) => ('name' in box ? box.name : label(box.id));

/** @param {Glyph | Frame} box */
function metricsOf(box) {
  const inLine = 'id' in box && { Offset: `${box.xoffset}, ${box.yoffset}`, Advance: box.xadvance };
  if (!box.width) return { ...inLine };
  return {
    Position: `${box.x}, ${box.y}`,
    Size: `${box.width} \u00d7 ${box.height}`,
    ...inLine,
    Page: sheetName(box.sheet),
  };
}

/** @type {(letter: Letter) => Description} */
export const describeLetter = ({ id, glyph, kerning, isMissing }) => ({
  title: label(id),
  rows: {
    ...(isMissing && { Missing: 'not in this atlas' }),
    ...(glyph && { ...metricsOf(glyph), Kerning: kerning }),
  },
});

/** @type {(box: Glyph | Frame) => Description} */
export function describeOnPage(box) {
  const sharers = box.sheet.boxes.filter((it) => it !== box && it.x === box.x && it.y === box.y);
  const names = sharers.slice(0, MAX_SHARERS).map(titleOf).join(', ');
  return {
    title: titleOf(box),
    rows: { ...metricsOf(box), ...(names && { 'Shared with': names }) },
  };
}

/** @param {Description} description */
export const elementsOf = ({ title, rows }) => [
  element('strong', {}, title),
  element('dl', {}, ...definitions(rows)),
];

export function hideTip() {
  byId('tip').hidden = true;
}

/**
 * @param {Description} description
 * @param {Point} pointer
 */
export function showTip(description, pointer) {
  const tip = byId('tip');
  tip.hidden = false;
  tip.replaceChildren(...elementsOf(description));
  tip.style.left = tip.style.top = '0';
  const { offsetWidth, offsetHeight } = tip;
  /** @type {(at: number, size: number, limit: number) => string} */
  const place = (at, size, limit) =>
    `${at + TIP_DISTANCE + size < limit ? at + TIP_DISTANCE : Math.max(0, at - TIP_DISTANCE - size)}px`;
  tip.style.left = place(pointer.x, offsetWidth, innerWidth);
  tip.style.top = place(pointer.y, offsetHeight, innerHeight);
}
