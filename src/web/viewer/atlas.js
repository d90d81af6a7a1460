// An atlas, read from the data that preview.c writes.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Rect In texels.
 * @typedef {{file: string, width: number, height: number, channels: number}} Page
 * @typedef {{bit: number, name: string, offset: number}} Channel
 * @typedef {Rect & {name: string, sheet: Sheet}} Frame
 * @typedef {Rect & {id: number, xoffset: number, yoffset: number, xadvance: number,
 *   isWhite: boolean, sheet: Sheet}} Glyph
 *
 * @typedef {object} Sheet What glyphs are cut from: a page, or one channel of a packed page.
 * @property {Page} page
 * @property {number} index The page's.
 * @property {Channel | null} channel
 * @property {(Glyph | Frame)[]} boxes From the top down, and then from left to right.
 *
 * @typedef {object} AtlasData
 * @property {string} name
 * @property {string} face
 * @property {number} size
 * @property {number} lineHeight
 * @property {number} base
 * @property {string} mode
 * @property {number} range
 * @property {boolean} packed
 * @property {boolean} premultiplied
 * @property {Page[]} pages
 * @property {(Rect & {name: string, page: number})[]} frames
 * @property {number[]} glyphs
 * @property {number[]} pairs
 *
 * @typedef {(id: string) => string | undefined} Parts The text of a preview's data elements.
 */

/** @type {Channel[]} */
const CHANNELS = [
  { bit: 1, name: 'blue', offset: 2 },
  { bit: 2, name: 'green', offset: 1 },
  { bit: 4, name: 'red', offset: 0 },
  { bit: 8, name: 'alpha', offset: 3 },
];

/** @type {(first: number, second: number) => number} */
const pairKey = (first, second) => first * 0x110000 + second;

export class Atlas {
  /** @type {Map<number, Glyph>} */
  glyphs = new Map();
  /** @type {Map<number, number>} */
  pairs = new Map();

  /** @param {Parts} parts */
  constructor(parts) {
    /** @type {AtlasData} */
    const data = JSON.parse(parts('atlas') ?? '');
    this.data = data;
    this.parts = parts;
    this.isField = data.mode !== 'bitmap';
    this.hasWhitePages = data.packed || data.pages[0].channels === 1;
    /** @type {Sheet[]} */
    this.sheets = data.pages.flatMap((page, index) =>
      (data.packed ? CHANNELS : [null]).map((channel) => ({ page, index, channel, boxes: [] })),
    );

    for (let at = 0; at < data.pairs.length; at += 3) {
      this.pairs.set(pairKey(data.pairs[at], data.pairs[at + 1]), data.pairs[at + 2]);
    }
    this.#readGlyphs(parts('white')?.trim() ?? '');
    for (const frame of data.frames) {
      const sheet = this.sheets[frame.page];
      sheet.boxes.push({ ...frame, sheet });
    }
    for (const { boxes } of this.sheets) boxes.sort((a, b) => a.y - b.y || a.x - b.x);
  }

  /** @param {string} white A digit for each glyph: 1 if it has no color but white. */
  #readGlyphs(white) {
    const { glyphs, packed } = this.data;
    for (let index = 0; index < glyphs.length / 10; index++) {
      const [id, x, y, width, height, xoffset, yoffset, xadvance, page, chnl] = glyphs.slice(
        index * 10,
        index * 10 + 10,
      );
      const sheet =
        this.sheets[packed ? page * 4 + CHANNELS.findIndex(({ bit }) => chnl & bit) : page];
      const isWhite = white[index] === '1';
      const glyph = { id, x, y, width, height, xoffset, yoffset, xadvance, isWhite, sheet };
      this.glyphs.set(id, glyph);
      if (width && height) sheet.boxes.push(glyph);
    }
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  kerning(first, second) {
    return this.pairs.get(pairKey(first, second)) ?? 0;
  }
}
