// Starts the studio, and joins its state to the page and to the viewer.
import { render } from 'preact';
import { byId } from '../viewer/dom.js';
import { readSettings, writeSettings } from '../viewer/settings.js';
import type { Settings } from '../viewer/settings.js';
import { Viewer } from '../viewer/viewer.js';
import { program } from './baking/runner.js';
import { builtIn } from './built_in.js';
import { Intake } from './intake.js';
import { ProjectStorage, readStored, writeStored } from './project/storage.js';
import { Studio, exampleProject } from './studio.js';
import { Controls } from './ui/controls.js';
import { Editor } from './ui/editor.js';
import { Figures, Notices, Problems } from './ui/results.js';
import { Toolbar } from './ui/toolbar.js';
import { askBeforeLosingWork, askWhichConfig, listenForDrops, listenForUndo } from './ui/window.js';

const VIEW_KEY = 'glyphkiln studio view';

const viewer = new Viewer();
let parts: { studio: Studio; intake: Intake; editor: Editor };
let isShowPlanned = false;

/** Each character of the sample's picture that has a glyph. */
function drawnCharacters() {
  const ids = new Set(viewer.text.view.boxes.filter((it) => !it.isMissing).map((it) => it.id));
  return [...ids].map((id) => String.fromCodePoint(id));
}

function show() {
  const { studio, intake, editor } = parts;
  const { project, bakes } = studio;
  isShowPlanned = false;
  render(<Toolbar {...parts} />, byId('toolbar'));
  render(<Controls {...parts} />, byId('controls'));
  render(<Figures studio={studio} />, byId('figures'));
  render(<Notices studio={studio} intake={intake} drawn={drawnCharacters()} />, byId('notices'));
  render(
    <Problems problems={bakes.problems} onGoTo={(offset) => editor.goTo(offset)} />,
    byId('problems'),
  );
  editor.show(project.text, bakes.problems);
  byId('config-name').textContent = project.name;
  document.title = `${project.name} \u2013 glyphkiln studio`;
  byId('text-panel').setAttribute('aria-busy', String(bakes.isSampleBusy));
  byId('pages-panel').setAttribute('aria-busy', String(bakes.isFullBusy));
}

function planShow() {
  if (!isShowPlanned) queueMicrotask(show);
  isShowPlanned = true;
}

/** The sample, the viewer's settings and the chosen atlas last over a reload too. */
function keepView(studio: Studio) {
  const kept = readStored<{ settings: Settings; atlas: string }>(VIEW_KEY);
  writeSettings({ text: builtIn.example.sample, ...kept?.settings });
  studio.choose(kept?.atlas);
  studio.sample = viewer.text.input.value;
  for (const type of ['input', 'change']) {
    addEventListener(type, () =>
      writeStored(VIEW_KEY, { settings: readSettings(), atlas: studio.atlas.name }),
    );
  }
}

async function start() {
  await program;
  const storage = new ProjectStorage(planShow);
  const stored = await storage.load();
  const studio: Studio = new Studio(stored ?? (await exampleProject()), storage, {
    onProgress: planShow,
    onFailure: (error) => studio.say(`The browser cannot show this bake: ${error}`),
    onAtlas: (pictures) => viewer.show(pictures, [viewer.pages, viewer.strings]),
    onSample(pictures, text) {
      const isEdited = text !== viewer.text.fixedText;
      viewer.text.fixedText = text;
      viewer.show(pictures, [viewer.text]);
      if (isEdited && document.activeElement === viewer.text.input) viewer.text.revealCaret();
    },
  });
  const intake = new Intake(studio, askWhichConfig);
  const editor = new Editor(byId('editor'), studio.project.text, (text) =>
    studio.change({ ...studio.project, text }, 'typing'),
  );
  parts = { studio, intake, editor };

  keepView(studio);
  viewer.text.input.addEventListener('input', () => {
    studio.sample = viewer.text.input.value;
    studio.bake();
  });
  listenForDrops(intake);
  listenForUndo(studio);
  askBeforeLosingWork(studio);
  if (studio.bakes.hasCrashed) {
    studio.say(
      'The page stopped during its last bake, perhaps for lack of memory. Your work is here. ' +
        'Make the job smaller, and the next edit bakes it.',
    );
  } else {
    studio.bake();
  }
  if (!stored) void storage.save(studio.project);
}

start().catch((error) => {
  byId('failure').hidden = false;
  byId('failure').textContent =
    `The studio cannot start. It needs a browser from 2023 or later. ${error}`;
});
