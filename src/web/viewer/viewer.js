// The three panels of panels.html, working together. The preview and the studio both use it.
/** @import { Pictures } from './pictures.js' */
import { byId } from './dom.js';
import { PagePanel } from './page_panel.js';
import { StringsPanel } from './strings_panel.js';
import { TextPanel } from './text_panel.js';

/** @param {Pictures} pictures */
function describeFailures({ failures }) {
  /** @type {Map<string, string[]>} */
  const filesByReason = new Map();
  for (const [{ file }, reason] of failures) {
    filesByReason.set(reason, [...(filesByReason.get(reason) ?? []), file]);
  }
  return [...filesByReason].map(
    ([reason, files]) => `Cannot load ${files.sort().join(', ')}: ${reason}.`,
  );
}

export class Viewer {
  pages = new PagePanel();
  strings = new StringsPanel();
  text = new TextPanel((glyph, how) => {
    this.pages.find(glyph?.id);
    if (how === 'opened' && this.pages.view.selected) {
      byId('pages-panel').scrollIntoView({ block: 'nearest' });
    }
  });
  #background = byId('background', HTMLSelectElement);
  #isDrawPlanned = false;
  #onLoading = () => {
    document.body.setAttribute('aria-busy', 'true');
    if (!this.#isDrawPlanned) requestAnimationFrame(() => this.draw());
    this.#isDrawPlanned = true;
  };

  constructor() {
    this.#background.addEventListener('input', () => this.draw());
    // The size of the screen's pixels may have changed too.
    addEventListener('resize', () => this.update());
  }

  /**
   * @param {Pictures} pictures
   * @param {{show: (pictures: Pictures) => void}[]} [panels]
   */
  show(pictures, panels = [this.text, this.pages, this.strings]) {
    pictures.addEventListener('change', this.#onLoading);
    document.body.dataset.background = this.#background.value;
    for (const panel of panels) panel.show(pictures);
    this.#showProgress();
  }

  update() {
    for (const panel of [this.text, this.pages, this.strings]) panel.update();
  }

  draw() {
    this.#isDrawPlanned = false;
    document.body.dataset.background = this.#background.value;
    for (const view of [this.text.view, this.pages.view, ...this.strings.views]) view.draw();
    this.#showProgress();
  }

  #showProgress() {
    const shown = [...new Set([this.text.pictures, this.pages.pictures])].filter((it) => !!it);
    const failures = shown.flatMap(describeFailures);
    byId('failure').textContent = failures.join(' ');
    byId('failure').hidden = !failures.length;
    const isBusy = this.#isDrawPlanned || shown.some((it) => it.isBusy);
    document.body.setAttribute('aria-busy', String(isBusy));
  }
}
