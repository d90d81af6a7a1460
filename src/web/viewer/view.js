// A scrolling window on a picture of any size, whose boxes can be pointed at and selected.
/** @import { Rect } from './atlas.js' */
/** @import { Box, Point } from './boxes.js' */
/** @import { Description } from './metrics.js' */
import { boxAfterKey, boxAt, middleOf, touches } from './boxes.js';
import { element } from './dom.js';
import { elementsOf, hideTip, showTip } from './metrics.js';
import { newCanvas } from './texels.js';

export const COLORS = { chosen: '#ff9457', missing: '#ff4d67', guide: '#38a8ff', edge: '#8888' };
export const MARGIN = 16; // CSS pixels around each picture
const MOVING_KEYS = /^(Arrow.*|Home|End)$/;

/** A texel takes a whole number of the screen's pixels, so that none is blended with the next. */
export const wholeDensity = () => Math.max(1, Math.round(devicePixelRatio));

/**
 * @template T
 * @typedef {object} Content
 * @property {string} name For a screen reader.
 * @property {(visible: T[]) => void} paint
 * @property {(box: T) => Description} describe
 * @property {HTMLElement} [details] Shows the selected box. Without it, the tooltip does.
 * @property {(box: T | undefined, how: 'moved' | 'opened') => void} [onSelect]
 */

/** @template {Box} T */
export class View {
  /** @type {T[]} */
  boxes = [];
  /** @type {Rect} The whole picture. */
  bounds = { x: 0, y: 0, width: 0, height: 0 };
  scale = 1; // the screen's pixels a texel
  /** @type {T | undefined} */
  selected;
  /** @type {T | undefined} */
  #hovered;
  /** @type {Point | undefined} In the browser's window, while a mouse is over the picture. */
  #pointer;
  #listening = new AbortController();
  #resizing = new ResizeObserver(() => this.draw());
  context = newCanvas({ width: 0, height: 0 });
  // An empty box as large as the picture. The canvas covers only the part of it that shows.
  #room = element('div', {}, this.context.canvas);

  /**
   * @param {HTMLElement} frame
   * @param {Content<T>} content
   */
  constructor(frame, content) {
    this.frame = frame;
    this.content = content;
    const { canvas } = this.context;
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', content.name);
    frame.replaceChildren(this.#room);
    this.#resizing.observe(frame);

    // Any scrolling, of the view or of what holds it, puts another box under a still pointer.
    addEventListener(
      'scroll',
      ({ target }) => {
        if (target === frame || this.#pointer) this.draw();
      },
      { capture: true, signal: this.#listening.signal },
    );
    canvas.addEventListener('pointermove', ({ pointerType, clientX: x, clientY: y }) => {
      if (pointerType !== 'touch') this.#point({ x, y });
    });
    canvas.addEventListener('pointerleave', () => this.#point(undefined));
    canvas.addEventListener('click', ({ clientX: x, clientY: y }) => {
      if (content.details) this.#choose(this.#boxUnder({ x, y }), 'opened');
      else this.#point({ x, y });
    });
    if (content.details) frame.addEventListener('keydown', (event) => this.#onKey(event));
  }

  close() {
    this.#point(undefined);
    this.#listening.abort();
    this.#resizing.disconnect();
  }

  get isOnLight() {
    return document.body.dataset.background === 'light';
  }

  /** CSS pixels a texel. */
  get #zoom() {
    return this.scale / devicePixelRatio;
  }

  /** @returns {Rect} The texels that show. Its corner lies on a whole pixel of the screen. */
  get visible() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    /** @param {number} scrolled */
    const texels = (scrolled) => Math.round((scrolled - MARGIN) * devicePixelRatio) / this.scale;
    return {
      x: this.bounds.x + texels(scrollLeft),
      y: this.bounds.y + texels(scrollTop),
      width: clientWidth / this.#zoom,
      height: clientHeight / this.#zoom,
    };
  }

  /**
   * Keeps the place when the scale changes: the selection if it shows, or else the middle.
   * @param {T[]} boxes
   * @param {Rect} bounds
   * @param {number} scale
   */
  show(boxes, bounds, scale) {
    const { frame, visible } = this;
    const { scrollLeft, scrollTop } = frame;
    const selected = this.selected && touches(this.selected, visible) ? this.selected : undefined;
    const isZoomed = scale !== this.scale;
    Object.assign(this, { boxes, bounds, scale });
    this.#room.style.width = `${Math.ceil(bounds.width * this.#zoom) + 2 * MARGIN}px`;
    this.#room.style.height = `${Math.ceil(bounds.height * this.#zoom) + 2 * MARGIN}px`;
    if (isZoomed) {
      const { left, top } = this.#scrollFor(selected ?? visible);
      frame.scrollTo(selected || scrollLeft ? left : 0, selected || scrollTop ? top : 0);
    }
    this.draw();
  }

  /**
   * How far to scroll for a rectangle to be in the middle.
   * @param {Rect} rect
   */
  #scrollFor(rect) {
    const { x, y } = middleOf(rect);
    return {
      left: MARGIN + (x - this.bounds.x) * this.#zoom - this.frame.clientWidth / 2,
      top: MARGIN + (y - this.bounds.y) * this.#zoom - this.frame.clientHeight / 2,
    };
  }

  /** @param {Rect} rect */
  reveal(rect) {
    const { x, y, width, height } = this.visible;
    const { left, top } = this.#scrollFor(rect);
    if (rect.x < x || rect.x + rect.width > x + width) this.frame.scrollLeft = left;
    if (rect.y < y || rect.y + rect.height > y + height) this.frame.scrollTop = top;
  }

  /** @param {T | undefined} box */
  select(box) {
    const { details, describe } = this.content;
    this.selected = box;
    details?.replaceChildren(...(box ? elementsOf(describe(box)) : []));
    this.draw();
  }

  /**
   * @param {T | undefined} box
   * @param {'moved' | 'opened'} how
   */
  #choose(box, how) {
    if (box) this.reveal(box);
    this.select(box);
    this.content.onSelect?.(box, how);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key } = event;
    const { boxes, selected, visible } = this;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === 'Escape') this.#choose(undefined, 'moved');
    else if (key === 'Enter') this.#choose(selected, 'opened');
    else if (!MOVING_KEYS.test(key)) return;
    else if (selected) this.#choose(boxAfterKey(boxes, selected, key) ?? selected, 'moved');
    else if (key === 'Home' || key === 'End')
      this.#choose(boxes.at(key === 'End' ? -1 : 0), 'moved');
    else
      this.#choose(
        boxes.find((box) => touches(box, visible)),
        'moved',
      );
    event.preventDefault();
  }

  /** @param {Point} point In the browser's window. */
  #boxUnder({ x, y }) {
    const { canvas } = this.context;
    if (document.elementFromPoint(x, y) !== canvas) return undefined;
    const { left, top } = canvas.getBoundingClientRect();
    const { visible } = this;
    return boxAt(this.boxes, {
      x: visible.x + (x - left) / this.#zoom,
      y: visible.y + (y - top) / this.#zoom,
    });
  }

  /** @param {Point | undefined} pointer */
  #point(pointer) {
    const before = this.#hovered;
    this.#pointer = pointer;
    this.#followPointer();
    if (this.#hovered !== before) this.draw();
  }

  #followPointer() {
    const box = this.#pointer && this.#boxUnder(this.#pointer);
    if (box && this.#pointer) showTip(this.content.describe(box), this.#pointer);
    else if (this.#hovered) hideTip();
    this.#hovered = box;
  }

  /**
   * Draws a line just outside a rectangle.
   * @param {Rect} rect
   * @param {string} color
   * @param {number} [thickness] In CSS pixels.
   */
  outline({ x, y, width, height }, color, thickness = 1) {
    const line = (thickness * wholeDensity()) / this.scale;
    Object.assign(this.context, { strokeStyle: color, lineWidth: line });
    this.context.strokeRect(x - line / 2, y - line / 2, width + line, height + line);
  }

  draw() {
    const { context, frame, scale, visible } = this;
    const { canvas } = context;
    canvas.width = Math.floor(frame.clientWidth * devicePixelRatio);
    canvas.height = Math.floor(frame.clientHeight * devicePixelRatio);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
    context.setTransform(scale, 0, 0, scale, -visible.x * scale, -visible.y * scale);
    context.imageSmoothingEnabled = scale < 1;
    context.imageSmoothingQuality = 'high';
    this.content.paint(this.boxes.filter((box) => touches(box, visible)));
    this.#followPointer();
    if (this.#hovered) this.outline(this.#hovered, COLORS.chosen);
    if (this.selected) this.outline(this.selected, COLORS.chosen, 2);
  }
}
