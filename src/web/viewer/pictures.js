// Loads an atlas's pages, and draws glyphs from them.
/** @import { Atlas, Glyph, Page, Sheet } from './atlas.js' */
import { shade } from './fields.js';
import { canvasOf, imageOfTexels, inflate, newCanvas } from './texels.js';

/**
 * @typedef {HTMLImageElement | HTMLCanvasElement | ImageBitmap} Picture
 * @typedef {{context: CanvasRenderingContext2D, scale: number, isOnLight: boolean}} Surface
 *   `scale` is in the screen's pixels a texel.
 */

const MAX_SHADED_PIXELS = 1 << 24; // of the distance-field glyphs that are kept as drawn
const DARK_INK = 24; // white would vanish on the light background, where a game would tint it too

/** @type {<K, V>(map: Map<K, V>, key: K, make: () => V) => V} */
function cached(map, key, make) {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** It sends `change` when a page starts to load, and when it has loaded or failed. */
export class Pictures extends EventTarget {
  /** @type {Map<Page, string>} Why each page that failed did so. */
  failures = new Map();
  /** @type {Map<Page, Promise<void>>} */
  #asked = new Map();
  /** @type {Map<Page, Picture | Uint8Array>} */
  #loaded = new Map();
  /** @type {Map<Sheet, Picture>} */
  #plain = new Map();
  /** @type {Map<Sheet, Picture>} */
  #dark = new Map();
  /** @type {Map<string, Picture>} */
  #shaded = new Map();
  #shadedPixels = 0;

  /**
   * Page files are all read at once, since a later build may replace them with other glyphs.
   * @param {Atlas} atlas
   * @param {(file: string) => Promise<Picture>} readFile
   */
  constructor(atlas, readFile) {
    super();
    this.atlas = atlas;
    this.readFile = readFile;
    if (!atlas.parts('texels-0')) for (const sheet of atlas.sheets) this.load(sheet);
  }

  get isBusy() {
    return this.#asked.size > this.#loaded.size + this.failures.size;
  }

  /** @param {Sheet} sheet */
  async #read({ page, index }) {
    const copy = this.atlas.parts(`texels-${index}`);
    if (copy) return inflate(copy);
    const image = await this.readFile(page.file);
    if (image.width !== page.width || image.height !== page.height) {
      throw new Error('it is from another build; build again, and reload');
    }
    return image;
  }

  /** @param {Sheet} sheet */
  load(sheet) {
    const { page } = sheet;
    const announce = () => this.dispatchEvent(new Event('change'));
    return cached(this.#asked, page, async () => {
      queueMicrotask(announce);
      try {
        this.#loaded.set(page, await this.#read(sheet));
      } catch (error) {
        this.failures.set(page, /** @type {Error} */ (error).message);
      }
      announce();
    });
  }

  /**
   * A sheet's picture, or nothing until it has loaded.
   * @param {Sheet} sheet
   * @param {boolean} isOnLight
   */
  pictureOf(sheet, isOnLight) {
    this.load(sheet);
    const loaded = this.#loaded.get(sheet.page);
    if (!loaded) return undefined;
    const plain = cached(this.#plain, sheet, () =>
      loaded instanceof Uint8Array
        ? imageOfTexels(sheet, loaded, this.atlas.data.premultiplied)
        : loaded,
    );
    return isOnLight ? cached(this.#dark, sheet, () => this.#darken(sheet, plain)) : plain;
  }

  /**
   * @param {Sheet} sheet
   * @param {Picture} plain
   */
  #darken(sheet, plain) {
    const white = this.atlas.hasWhitePages
      ? [{ x: 0, y: 0, ...sheet.page }]
      : sheet.boxes.filter((box) => 'isWhite' in box && box.isWhite);
    if (!white.length) return plain;
    const context = newCanvas(plain);
    context.drawImage(plain, 0, 0);
    context.globalCompositeOperation = 'source-atop';
    context.fillStyle = `rgb(${DARK_INK} ${DARK_INK} ${DARK_INK})`;
    for (const { x, y, width, height } of white) context.fillRect(x, y, width, height);
    return context.canvas;
  }

  /**
   * @param {Glyph} glyph
   * @param {Surface} surface
   */
  #shadedGlyph(glyph, { scale, isOnLight }) {
    this.load(glyph.sheet);
    const texels = this.#loaded.get(glyph.sheet.page);
    if (!(texels instanceof Uint8Array)) return undefined;
    if (this.#shadedPixels > MAX_SHADED_PIXELS) {
      this.#shaded.clear();
      this.#shadedPixels = 0;
    }
    return cached(this.#shaded, `${glyph.id} ${scale} ${isOnLight}`, () => {
      const pixels = shade(this.atlas.data, glyph, texels, scale, isOnLight ? DARK_INK : 255);
      this.#shadedPixels += pixels.width * pixels.height;
      return canvasOf(pixels);
    });
  }

  /**
   * @param {Surface} surface
   * @param {Glyph} glyph
   * @param {number} x
   * @param {number} y
   */
  drawGlyph(surface, glyph, x, y) {
    const { width, height } = glyph;
    if (!width || !height) return;
    if (this.atlas.isField) {
      const image = this.#shadedGlyph(glyph, surface);
      if (image) surface.context.drawImage(image, x, y, width, height);
    } else {
      const image = this.pictureOf(glyph.sheet, surface.isOnLight);
      if (image)
        surface.context.drawImage(image, glyph.x, glyph.y, width, height, x, y, width, height);
    }
  }
}
