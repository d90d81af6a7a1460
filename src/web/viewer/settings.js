// The viewer's text and settings as plain data, so that they can be kept over a reload.
/** @import { Viewer } from './viewer.js' */
import { byId } from './dom.js';
import { titleOf } from './metrics.js';

/**
 * @typedef {Record<string, string | boolean | undefined>} Settings By the id of each control.
 * @typedef {{letter?: number, box?: string, scrolled: number[][]}} Places
 */

/** @returns {NodeListOf<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>} */
const keptControls = () => document.querySelectorAll('.panel :is(input, select, textarea)');

/** @returns {Settings} */
export function readSettings() {
  return Object.fromEntries(
    [...keptControls()].map((control) => [
      control.id,
      'checked' in control && control.type === 'checkbox' ? control.checked : control.value,
    ]),
  );
}

/**
 * A choice that a menu no longer has is left out.
 * @param {Settings} settings
 */
export function writeSettings(settings) {
  for (const control of keptControls()) {
    const value = settings[control.id];
    if (typeof value === 'boolean') {
      byId(control.id, HTMLInputElement).checked = value;
    } else if (
      value !== undefined &&
      (!('options' in control) || [...control.options].some((it) => it.value === value))
    ) {
      control.value = value;
    }
  }
}

/**
 * What is selected in each view, and how far each is scrolled.
 * @param {Viewer} viewer
 * @returns {Places}
 */
export function readPlaces({ text, pages }) {
  return {
    letter: text.view.selected?.at,
    box: pages.view.selected && titleOf(pages.view.selected),
    scrolled: [text, pages].map(({ view: { frame } }) => [frame.scrollLeft, frame.scrollTop]),
  };
}

/**
 * @param {Viewer} viewer
 * @param {Places} places
 */
export function writePlaces({ text, pages }, { letter, box, scrolled }) {
  text.view.select(text.view.boxes.find(({ at }) => at === letter));
  if (box) pages.selectByTitle(box);
  [text, pages].forEach(({ view }, index) =>
    view.frame.scrollTo(scrolled[index][0], scrolled[index][1]),
  );
}
