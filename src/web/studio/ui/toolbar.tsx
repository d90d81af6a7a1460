// The bar at the top: opening, choosing an atlas, undo and download.
import { byId } from '../../viewer/dom.js';
import type { Intake } from '../intake.js';
import { download } from '../project/download.js';
import { pickFromDialog } from '../project/picking.js';
import { exampleProject } from '../studio.js';
import type { Studio } from '../studio.js';
import { Menu } from './inputs.js';

const showLicenses = () => byId('licenses', HTMLDialogElement).showModal();

export function Toolbar({ studio, intake }: { studio: Studio; intake: Intake }) {
  const { atlases, atlas, history, task } = studio;
  const startAgain = () => studio.attempt('', async () => studio.change(await exampleProject()));
  const save = () =>
    studio.attempt('Baking the download', async () => {
      const failure = await download(studio.project);
      if (failure)
        throw new Error(`The ZIP has your config and its inputs, but no baked files. ${failure}`);
    });
  function choose(name: string) {
    studio.choose(name);
    studio.bake();
  }
  return (
    <>
      <h1>
        <button class="link" title="Version and licences" onClick={showLicenses}>
          glyphkiln <span>studio</span>
        </button>
      </h1>
      <button onClick={() => intake.take(pickFromDialog({ multiple: true }))}>Open files…</button>
      <button onClick={() => intake.take(pickFromDialog({ webkitdirectory: true }))}>
        Open folder…
      </button>
      <button title="Start again from the example" onClick={startAgain}>
        New
      </button>
      {atlases.length > 1 && (
        <label>
          Atlas{' '}
          <Menu
            name="Atlas"
            value={atlas.name}
            choices={atlases.map(({ name }) => name)}
            onChoice={choose}
          />
        </label>
      )}
      <span id="task" class="aside" role="status">
        {task && `${task}…`}
      </span>
      <button aria-disabled={!history.canUndo} onClick={() => studio.undo()}>
        Undo
      </button>
      <button aria-disabled={!history.canRedo} onClick={() => studio.redo()}>
        Redo
      </button>
      <button
        class="primary"
        title="A ZIP of the config, its inputs and the baked files"
        onClick={save}
      >
        Download
      </button>
    </>
  );
}
