// Finds the box that a pointer or an arrow key means.
/** @import { Rect } from './atlas.js' */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Rect & {cell?: Rect}} Box Rectangles overlap where letters glow, but cells do not.
 */

/** @type {(rect: Rect) => Point} */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @type {(a: Rect, b: Rect) => boolean} */
export const touches = (a, b) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** @type {(rect: Rect, point: Point) => boolean} */
const holds = ({ x, y, width, height }, point) =>
  point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;

/**
 * The box whose cell is nearest. Of several that hold the point, the one with the nearest ink.
 * @template {Box} T
 * @param {T[]} boxes
 * @param {Point} point
 */
function nearest(boxes, point) {
  let best;
  let least = Infinity;
  for (const box of boxes) {
    const { x, y, width, height } = box.cell ?? box;
    const outside = Math.hypot(
      Math.max(x - point.x, 0, point.x - x - width),
      Math.max(y - point.y, 0, point.y - y - height),
    );
    const middle = middleOf(box);
    const distance = outside * 1e6 + Math.hypot(middle.x - point.x, middle.y - point.y);
    if (distance < least) [best, least] = [box, distance];
  }
  return best;
}

/**
 * @template {Box} T
 * @param {T[]} boxes
 * @param {Point} point
 */
export function boxAt(boxes, point) {
  const under = boxes.filter((box) => holds(box, point) || (box.cell && holds(box.cell, point)));
  return nearest(under, point);
}

/**
 * Where a key leads from a box. Left and right go through every box in order.
 * @template {Box} T
 * @param {T[]} boxes
 * @param {T} from
 * @param {string} key
 */
export function boxAfterKey(boxes, from, key) {
  const { y: top, height } = from.cell ?? from;
  const { x } = middleOf(from.cell ?? from);
  /** @param {T} box */
  const levelOf = (box) => middleOf(box.cell ?? box).y;
  switch (key) {
    case 'ArrowLeft':
      return boxes[boxes.indexOf(from) - 1];
    case 'ArrowRight':
      return boxes[boxes.indexOf(from) + 1];
    case 'ArrowUp':
      return nearest(
        boxes.filter((box) => levelOf(box) < top),
        { x, y: top },
      );
    case 'ArrowDown':
      return nearest(
        boxes.filter((box) => levelOf(box) > top + height),
        { x, y: top + height },
      );
    case 'Home':
      return boxes[0];
    default:
      return boxes.at(-1);
  }
}
