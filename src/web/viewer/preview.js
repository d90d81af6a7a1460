// Starts the viewer on the atlas that preview.c writes above this script.
/** @import { Places, Settings } from './settings.js' */
import { Atlas } from './atlas.js';
import { byId, count, definitions, element } from './dom.js';
import { Pictures } from './pictures.js';
import { readPlaces, readSettings, writePlaces, writeSettings } from './settings.js';
import { Viewer } from './viewer.js';

const SENTENCE = 'Wavy fjords vex the quick, lazy nymph. 0123456789';
const SPREAD_CHARACTERS = 28;
const STORAGE_KEY = `glyphkiln preview ${location.pathname}`;

/**
 * @param {string} file
 * @returns {Promise<HTMLImageElement>}
 */
function readPageBeside(file) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error('keep the pages in the same folder as this file'));
    // With a new address, no cache can give the page of an older build.
    image.src = `${encodeURIComponent(file)}?${Date.now()}`;
  });
}

/**
 * A sentence if the atlas can spell it, then characters from all over the rest of the atlas.
 * @param {Atlas} atlas
 */
function firstText({ glyphs }) {
  const isSpelled = [...SENTENCE].every((character) => glyphs.has(character.charCodeAt(0)));
  const others = [...glyphs.values()]
    .filter(({ id, width }) => width && (!isSpelled || id > 0x7e))
    .map(({ id }) => String.fromCodePoint(id))
    .filter((character) => !/\p{Cc}/u.test(character));
  const step = Math.ceil(others.length / SPREAD_CHARACTERS);
  const spread = others.filter((_, index) => index % step === 0).join('');
  return [isSpelled && SENTENCE, spread].filter(Boolean).join('\n');
}

/**
 * @param {Atlas} atlas
 * @param {Viewer} viewer
 */
function showFacts({ data, glyphs, pairs, isField }, { strings }) {
  document.title = `${data.name} \u2013 atlas preview`;
  byId('name').textContent = data.name;
  byId('face').textContent = data.face;
  byId('facts').append(
    ...definitions({
      Size: `${data.size} px`,
      'Line height': data.lineHeight,
      Base: data.base,
      Mode: isField ? `${data.mode}, range ${data.range}` : data.mode,
      Glyphs: count(glyphs.size),
      'Kerning pairs': count(pairs.size),
      Pages: data.pages.length,
      'Page size': `${data.pages[0].width} \u00d7 ${data.pages[0].height}`,
      ...(strings.all.strings.length && {
        Strings: element('a', { href: '#strings-panel' }, strings.summary),
      }),
    }),
  );
}

/** @returns {{settings?: Settings, places?: Places}} What this tab showed last time. */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}');
  } catch {
    return {}; // the browser forbids storage
  }
}

/**
 * @param {Viewer} viewer
 * @param {string} untouchedText It is not kept, since another build may have other characters.
 */
function remember(viewer, untouchedText) {
  const settings = readSettings();
  if (settings.text === untouchedText) delete settings.text;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ settings, places: readPlaces(viewer) }));
  } catch {
    // The browser forbids storage, or the text is too long for it.
  }
}

function start() {
  const atlas = new Atlas((id) => document.getElementById(id)?.textContent ?? undefined);
  const viewer = new Viewer();
  const { text, pages } = viewer;
  const { settings = {}, places } = recall();
  const untouchedText = firstText(atlas);
  writeSettings({ text: untouchedText, ...settings });
  viewer.show(new Pictures(atlas, readPageBeside));
  writeSettings({ page: settings.page }); // only now has the menu its choices
  pages.update();
  if (places) writePlaces(viewer, places);
  showFacts(atlas, viewer);

  text.input.addEventListener('input', () => {
    text.update();
    text.revealCaret();
  });
  addEventListener('pagehide', () => remember(viewer, untouchedText));
}

start();
