// Draws a glyph of a distance field as a shader would.
/** @import { AtlasData, Glyph, Page } from './atlas.js' */
import { clamp } from './dom.js';

const MAX_SHADED_SIDE = 2048; // pixels; a larger glyph is magnified from there

/**
 * One channel at a point in texels, filtered bilinearly as a GPU does it.
 * @param {Page} page
 * @param {Uint8Array} texels
 * @param {number} x
 * @param {number} y
 * @param {number} offset
 */
function sample({ width, height, channels }, texels, x, y, offset) {
  const left = Math.floor(x - 0.5);
  const top = Math.floor(y - 0.5);
  const across = x - 0.5 - left;
  const down = y - 0.5 - top;
  const x0 = clamp(left, 0, width - 1) * channels + offset;
  const x1 = clamp(left + 1, 0, width - 1) * channels + offset;
  const y0 = clamp(top, 0, height - 1) * width * channels;
  const y1 = clamp(top + 1, 0, height - 1) * width * channels;
  const upper = texels[y0 + x0] * (1 - across) + texels[y0 + x1] * across;
  const lower = texels[y1 + x0] * (1 - across) + texels[y1 + x1] * across;
  return (upper * (1 - down) + lower * down) / 255;
}

/**
 * @param {AtlasData} data
 * @param {Glyph} glyph
 * @param {Uint8Array} texels Those of the glyph's page.
 * @param {number} wanted Whole pixels a texel.
 * @param {number} gray The ink, from 0 to 255.
 */
export function shade({ mode, range }, glyph, texels, wanted, gray) {
  const { page, channel } = glyph.sheet;
  /** @type {(x: number, y: number) => number} */
  const distanceAt = (x, y) => {
    if (mode === 'sdf') return sample(page, texels, x, y, channel?.offset ?? page.channels - 1);
    const red = sample(page, texels, x, y, 0);
    const green = sample(page, texels, x, y, 1);
    return clamp(sample(page, texels, x, y, 2), Math.min(red, green), Math.max(red, green));
  };
  const scale = clamp(Math.floor(MAX_SHADED_SIDE / Math.max(glyph.width, glyph.height)), 1, wanted);
  const pixels = new ImageData(glyph.width * scale, glyph.height * scale);
  pixels.data.fill(gray);
  for (let y = 0, at = 3; y < pixels.height; y++) {
    const down = glyph.y + (y + 0.5) / scale;
    for (let x = 0; x < pixels.width; x++, at += 4) {
      const value = distanceAt(glyph.x + (x + 0.5) / scale, down);
      pixels.data[at] = 255 * ((value - 0.5) * range * scale + 0.5);
    }
  }
  return pixels;
}
