// What the whole window listens for, and the question that it may ask.
import { byId, element } from '../../viewer/dom.js';
import type { Intake } from '../intake.js';
import { pickDropped } from '../project/picking.js';
import type { Studio } from '../studio.js';

export function askWhichConfig(paths: string[]): Promise<string | undefined> {
  const dialog = byId('which-config', HTMLDialogElement);
  byId('configs').replaceChildren(...paths.map((value) => element('button', { value }, value)));
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue || undefined);
  });
}

export function listenForDrops(intake: Intake) {
  function onDrag(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Neither the editor nor the browser may open the file itself.
    event.preventDefault();
    event.stopPropagation();
    byId('drop-hint').hidden = event.type === 'drop' || event.type === 'dragleave';
    if (event.type === 'drop') void intake.take(pickDropped(event.dataTransfer));
  }
  for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, onDrag, { capture: true });
  }
}

export function listenForUndo(studio: Studio) {
  addEventListener('keydown', (event) => {
    // A keyboard for another alphabet has these shortcuts at the same places.
    const key = (
      /^[a-z]$/i.test(event.key) ? event.key : event.code.replace('Key', '')
    ).toLowerCase();
    // A plain text field keeps its own undo.
    const isInField =
      event.target instanceof Element &&
      event.target.matches('textarea, [type=text], [type=search]');
    if (
      isInField ||
      event.altKey ||
      !(event.ctrlKey || event.metaKey) ||
      (key !== 'z' && key !== 'y')
    )
      return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) studio.redo();
    else studio.undo();
  });
}

export function askBeforeLosingWork({ storage }: Studio) {
  addEventListener('beforeunload', (event) => {
    if (storage.state !== 'saved') event.preventDefault();
  });
}
