// Unpacks the copy of a page that a preview carries, and makes pictures of it.
/** @import { Sheet } from './atlas.js' */
import { element } from './dom.js';

/** @param {{width: number, height: number}} size */
export function newCanvas({ width, height }) {
  const context = element('canvas', { width, height }).getContext('2d');
  if (!context) throw new Error('the browser has no memory for a picture');
  return context;
}

/** @param {ImageData} pixels */
export function canvasOf(pixels) {
  const context = newCanvas(pixels);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** @param {string} base64 */
export async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Single values become the alpha of white. Colors become straight, as a canvas wants them.
 * @param {Sheet} sheet
 * @param {Uint8Array} texels
 * @param {boolean} isPremultiplied
 */
export function imageOfTexels({ page, channel }, texels, isPremultiplied) {
  const pixels = new ImageData(page.width, page.height);
  const { data } = pixels;
  if (channel || page.channels === 1) {
    data.fill(255);
    for (let to = 3, from = channel?.offset ?? 0; to < data.length; to += 4) {
      data[to] = texels[from];
      from += page.channels;
    }
    return canvasOf(pixels);
  }
  data.set(texels);
  for (let at = 0; isPremultiplied && at < data.length; at += 4) {
    for (let i = at; i < at + 3; i++) data[i] = (data[i] * 255) / data[at + 3];
  }
  return canvasOf(pixels);
}
