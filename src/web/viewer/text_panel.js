// The panel that draws typed text.
/** @import { Glyph } from './atlas.js' */
/** @import { Letter } from './layout.js' */
/** @import { Pictures } from './pictures.js' */
import { byId, count } from './dom.js';
import { boundsOf, layOut, widthOf } from './layout.js';
import { paintGuides, paintLetters } from './letters.js';
import { describeLetter } from './metrics.js';
import { MissingList } from './missing_list.js';
import { View, wholeDensity } from './view.js';

export class TextPanel {
  /** @type {Pictures | undefined} */
  pictures;
  /** @type {string | undefined} Drawn in the place of the field's text, which may be newer than the atlas. */
  fixedText;
  input = byId('text', HTMLTextAreaElement);
  #kerning = byId('kerning', HTMLInputElement);
  #guides = byId('guides', HTMLInputElement);
  #zoom = byId('zoom', HTMLInputElement);
  #missing = new MissingList((id) => this.#goToFirstUse(id));

  /** @param {(glyph: Glyph | undefined, how: 'moved' | 'opened') => void} onSelect */
  constructor(onSelect) {
    /** @type {View<Letter>} */
    this.view = new View(byId('text-view'), {
      name: 'The text, drawn from the atlas',
      paint: (letters) => this.#paint(letters),
      describe: describeLetter,
      details: byId('text-details'),
      onSelect: (letter, how) => onSelect(letter?.glyph, how),
    });
    this.#kerning.addEventListener('input', () => this.update());
    this.#zoom.addEventListener('input', () => this.update());
    this.#guides.addEventListener('input', () => this.view.draw());
  }

  /** @param {Pictures} pictures */
  show(pictures) {
    this.pictures = pictures;
    this.update();
  }

  update() {
    byId('zoom-shown').textContent = `${this.#zoom.value}\u00d7`;
    if (!this.pictures) return;
    const { atlas } = this.pictures;
    const { view } = this;
    const text = this.fixedText ?? this.input.value;
    const lines = layOut(atlas, text, { kerning: this.#kerning.checked, marksTakeRoom: true });
    const letters = lines.flatMap((line) => line.letters);
    const room = {
      x: 0,
      y: 0,
      width: widthOf(lines),
      height: lines.length * atlas.data.lineHeight,
    };
    byId('extent').textContent = `${count(room.width)} \u00d7 ${count(room.height)} px`;
    this.#missing.show([...new Set(letters.filter((it) => it.isMissing).map((it) => it.id))]);
    const { selected } = view;
    view.show(letters, boundsOf(room, letters), this.#zoom.valueAsNumber * wholeDensity());
    if (selected)
      view.select(letters.find(({ at, id }) => at === selected.at && id === selected.id));
  }

  /** Scrolls to where the text was last changed. */
  revealCaret() {
    if (!this.pictures) return;
    const { value, selectionEnd } = this.input;
    const { lineHeight } = this.pictures.atlas.data;
    const top = (value.slice(0, selectionEnd).split('\n').length - 1) * lineHeight;
    const before = this.view.boxes.findLast((it) => it.top === top && it.at < selectionEnd);
    this.view.reveal(before ?? { x: 0, y: top, width: 0, height: lineHeight });
  }

  /** @param {number} id */
  #goToFirstUse(id) {
    const letter = this.view.boxes.find((it) => it.id === id);
    if (!letter) return;
    this.view.reveal(letter);
    this.view.select(letter);
    // A field scrolls to its caret when it gains the focus, but not to a longer selection.
    this.input.setSelectionRange(letter.at, letter.at);
    this.input.focus();
    this.input.setSelectionRange(letter.at, letter.at + String.fromCodePoint(id).length);
  }

  /** @param {Letter[]} letters */
  #paint(letters) {
    if (!this.pictures) return;
    paintLetters(this.view, this.pictures, letters);
    if (this.#guides.checked) paintGuides(this.view, this.pictures.atlas.data.base, letters);
  }
}
