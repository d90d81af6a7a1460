// The panel that lists the game's strings, a few at a time, each drawn in its box.
/** @import { Letter } from './layout.js' */
/** @import { Pictures } from './pictures.js' */
/** @import { GameString, Strings } from './strings.js' */
import { byId, clamp, count, countOf, element } from './dom.js';
import { alignRight, boundsOf, layOut, widthOf } from './layout.js';
import { paintLetters } from './letters.js';
import { describeLetter } from './metrics.js';
import { readStrings, searchStrings } from './strings.js';
import { COLORS, View, wholeDensity } from './view.js';

const STRINGS_AT_ONCE = 25;

/** @param {GameString} string */
function describeFit({ width, lines, boxWidth, boxLines, overflows }) {
  if (!boxWidth) return `${count(width)} px, no box`;
  if (!overflows)
    return `${count(width)} of ${count(boxWidth)} px, ${lines} of ${countOf(boxLines, 'line')}`;
  return [
    width > boxWidth && `${count(width - boxWidth)} px too wide`,
    lines > boxLines && `${countOf(lines - boxLines, 'line')} too long`,
  ]
    .filter(Boolean)
    .join(', ');
}

/**
 * @param {HTMLElement} frame
 * @param {Pictures} pictures
 * @param {GameString} string
 */
function drawString(frame, pictures, string) {
  const { atlas } = pictures;
  const { lineHeight } = atlas.data;
  const lines = layOut(atlas, string.shown, { kerning: true, marksTakeRoom: false });
  const box = { x: 0, y: 0, width: string.boxWidth, height: string.boxLines * lineHeight };
  if (string.isRightToLeft) alignRight(lines, box.width || widthOf(lines));
  const letters = lines.flatMap((line) => line.letters);
  /** @type {View<Letter>} */
  const view = new View(frame, {
    name: string.text,
    describe: describeLetter,
    paint(visible) {
      if (box.width) view.outline(box, string.overflows ? COLORS.missing : COLORS.guide);
      paintLetters(view, pictures, visible);
    },
  });
  const room = { ...box, height: Math.max(box.height, lines.length * lineHeight) };
  view.show(letters, boundsOf(room, letters), wholeDensity());
  return view;
}

export class StringsPanel {
  /** @type {Pictures | undefined} */
  pictures;
  /** @type {Strings} */
  all = { language: '', strings: [] };
  /** @type {GameString[]} */
  #found = [];
  /** @type {View<Letter>[]} */
  views = [];
  #search = byId('search', HTMLInputElement);
  #part = byId('strings-part', HTMLInputElement);
  #previous = byId('strings-previous', HTMLButtonElement);
  #next = byId('strings-next', HTMLButtonElement);

  constructor() {
    this.#search.addEventListener('input', () => {
      this.#found = searchStrings(this.all.strings, this.#search.value);
      this.#turnTo(1);
    });
    this.#part.addEventListener('change', () => this.#turnTo(this.#part.valueAsNumber));
    this.#previous.addEventListener('click', () => this.#turnTo(this.#part.valueAsNumber - 1));
    this.#next.addEventListener('click', () => this.#turnTo(this.#part.valueAsNumber + 1));
  }

  /** How many strings there are, and how many of them overflow. */
  get summary() {
    const { strings } = this.all;
    const overflowing = strings.filter((it) => it.overflows).length;
    return count(strings.length) + (overflowing ? `, ${count(overflowing)} too large` : '');
  }

  /** @param {Pictures} pictures */
  show(pictures) {
    this.pictures = pictures;
    this.all = readStrings(pictures.atlas);
    this.#found = searchStrings(this.all.strings, this.#search.value);
    byId('strings-panel').hidden = !this.all.strings.length;
    this.update();
  }

  /** @param {number} part From 1. */
  #turnTo(part) {
    this.#part.value = String(part || 1);
    this.update();
    byId('string-list').scrollTop = 0;
  }

  update() {
    const { pictures } = this;
    if (!pictures) return;
    const total = this.#found.length;
    const parts = Math.max(1, Math.ceil(total / STRINGS_AT_ONCE));
    const part = clamp(Math.floor(this.#part.valueAsNumber) || 1, 1, parts);
    const first = (part - 1) * STRINGS_AT_ONCE;
    const listed = this.#found.slice(first, first + STRINGS_AT_ONCE);
    Object.assign(this.#part, { value: part, max: parts });
    // A disabled button would drop the keyboard's focus.
    this.#previous.setAttribute('aria-disabled', String(part === 1));
    this.#next.setAttribute('aria-disabled', String(part === parts));
    byId('strings-parts').textContent = `of ${count(parts)}`;
    byId('strings-pager').hidden = parts === 1;
    byId('strings-found').textContent = total
      ? `${count(first + 1)}\u2013${count(first + listed.length)} of ${count(total)}`
      : 'No string matches';

    for (const view of this.views) view.close();
    const frames = listed.map(() => element('div', { className: 'view' }));
    byId('string-list').replaceChildren(...listed.map((it, index) => this.#row(it, frames[index])));
    this.views = listed.map((it, index) => drawString(frames[index], pictures, it));
  }

  /**
   * @param {GameString} string
   * @param {HTMLElement} drawing
   */
  #row(string, drawing) {
    const { key, file, line, text, isShaped, isRightToLeft, overflows } = string;
    const original = element(
      'p',
      { className: 'original', lang: this.all.language, dir: isRightToLeft ? 'rtl' : 'ltr' },
      text,
    );
    return element(
      'li',
      { className: overflows ? 'overflows' : '' },
      element(
        'div',
        { className: 'about' },
        element('bdi', { className: 'key' }, key),
        element('bdi', { className: 'aside' }, `${file}:${line}`),
        element('span', { className: 'fit' }, describeFit(string)),
      ),
      element('div', { className: 'sides' }, drawing, ...(isShaped ? [original] : [])),
    );
  }
}
