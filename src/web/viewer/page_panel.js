// The panel that shows one page at a time.
/** @import { Frame, Glyph, Sheet } from './atlas.js' */
/** @import { Pictures } from './pictures.js' */
import { byId } from './dom.js';
import { describeOnPage, titleOf } from './metrics.js';
import { COLORS, MARGIN, View, wholeDensity } from './view.js';

const SCROLL_BAR = 20; // CSS pixels, at most

/**
 * The number comes first, since a narrow menu cuts a long name short.
 * @param {Sheet} sheet
 */
const menuText = ({ index, channel, page }) =>
  `${index}${channel ? ` ${channel.name}` : ''}: ${page.file}`;

export class PagePanel {
  /** @type {Pictures | undefined} */
  pictures;
  menu = byId('page', HTMLSelectElement);
  #zoom = byId('page-zoom', HTMLSelectElement);
  #rectangles = byId('boxes', HTMLInputElement);
  /** @type {View<Glyph | Frame>} */
  view = new View(byId('page-view'), {
    name: 'A page of the atlas',
    paint: (boxes) => this.#paint(boxes),
    describe: describeOnPage,
    details: byId('page-details'),
  });

  constructor() {
    this.menu.addEventListener('input', () => this.update());
    this.#zoom.addEventListener('input', () => this.update());
    this.#rectangles.addEventListener('input', () => this.view.draw());
  }

  get #sheet() {
    return this.pictures?.atlas.sheets[this.menu.selectedIndex];
  }

  /**
   * Keeps the page's number and the selection, if the new atlas has them.
   * @param {Pictures} pictures
   */
  show(pictures) {
    const { sheets } = pictures.atlas;
    const { selectedIndex } = this.menu;
    const { selected } = this.view;
    this.pictures = pictures;
    this.menu.replaceChildren(
      ...sheets.map((it, index) => new Option(menuText(it), String(index))),
    );
    this.menu.selectedIndex = sheets[selectedIndex] ? selectedIndex : 0;
    this.update();
    if (selected) this.selectByTitle(titleOf(selected));
  }

  update() {
    const sheet = this.#sheet;
    if (!sheet) return;
    const { view } = this;
    const { width, height } = sheet.page;
    const fit = ((view.frame.offsetWidth - 2 * MARGIN - SCROLL_BAR) * devicePixelRatio) / width;
    const scale =
      this.#zoom.value !== 'fit'
        ? Number(this.#zoom.value) * wholeDensity()
        : fit > 0 && fit < 1
          ? fit
          : Math.min(Math.max(Math.floor(fit), 1), 2 * wholeDensity());
    if (view.selected?.sheet !== sheet) view.select(undefined);
    view.show(sheet.boxes, { x: 0, y: 0, width, height }, scale);
  }

  /**
   * Selects a box of the page that is shown.
   * @param {string} title
   */
  selectByTitle(title) {
    this.view.select(this.view.boxes.find((box) => titleOf(box) === title));
  }

  /**
   * Opens a glyph's page, and selects it there.
   * @param {number | undefined} id
   */
  find(id) {
    const atlas = this.pictures?.atlas;
    const glyph = id === undefined ? undefined : atlas?.glyphs.get(id);
    if (atlas && glyph?.width) {
      this.menu.selectedIndex = atlas.sheets.indexOf(glyph.sheet);
      this.update();
      this.view.reveal(glyph);
    }
    this.view.select(glyph?.width ? glyph : undefined);
  }

  /** @param {(Glyph | Frame)[]} boxes */
  #paint(boxes) {
    const { view } = this;
    const picture = this.#sheet && this.pictures?.pictureOf(this.#sheet, view.isOnLight);
    if (picture) view.context.drawImage(picture, 0, 0);
    view.outline(view.bounds, COLORS.edge);
    if (this.#rectangles.checked) for (const box of boxes) view.outline(box, `${COLORS.guide}80`);
  }
}
