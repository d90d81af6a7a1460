// What the bakes gave: the atlas's figures, what it lacks, and the command's problems.
import { count, countOf, label } from '../../viewer/dom.js';
import type { Problem } from '../baking/problems.js';
import { isShaped } from '../config/for_viewer.js';
import type { Intake } from '../intake.js';
import { isGlob } from '../project/paths.js';
import type { Studio } from '../studio.js';
import { addCharacters } from './characters.js';
import { IconButton } from './inputs.js';
import { Setting } from './setting.js';

const MAX_PROBLEMS = 200;
const SEVERITIES = ['error', 'warning', 'note'];

function memoryText(bytes: number) {
  const [unit, size] = bytes < 1 << 20 ? ['KiB', 1 << 10] : ['MiB', 1 << 20];
  return `${count(Number((bytes / size).toFixed(1)))} ${unit}`;
}

const readable = (characters: string[]) =>
  characters.map((it) => (/[\p{C}\p{Z}]/u.test(it) ? label(it.codePointAt(0) ?? 0) : it)).join(' ');

export function Figures({ studio: { bakes } }: { studio: Studio }) {
  const report = bakes.shown?.report;
  const figures = report && {
    Size: `${report.size} px`,
    Glyphs: count(report.glyphs),
    Pages: `${report.pages.length} of ${report.pages[0].width} × ${report.pages[0].height}`,
    'GPU memory': memoryText(report.texture_bytes),
  };
  const state = bakes.isFullBusy ? 'Baking…' : bakes.isOutOfDate ? 'Not baked' : 'Up to date';
  return (
    <>
      <dl id="facts">
        {Object.entries(figures ?? {}).map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <span
        id="state"
        role="status"
        class={`badge ${bakes.isOutOfDate && !bakes.isFullBusy ? 'error' : ''}`}
        title={bakes.isOutOfDate ? 'The pictures are from the last config that baked' : undefined}
      >
        {state}
      </span>
    </>
  );
}

/** The sample draws whatever the fonts have, but a game can draw only what the atlas has. */
function NotInAtlas({ studio, drawn }: { studio: Studio; drawn: string[] }) {
  const { shown, isOutOfDate } = studio.bakes;
  const absent = drawn.filter(
    (it) => shown && !shown.pictures.atlas.glyphs.has(it.codePointAt(0) ?? 0),
  );
  return !absent.length || isOutOfDate || isShaped(studio.atlas) ? null : (
    <div id="not-in-atlas" class="note">
      <p>
        The atlas leaves out <bdi>{readable(absent)}</bdi> of the sample.
      </p>
      <button
        onClick={() => addCharacters(Setting.of(studio).key('chars'), { text: absent.join('') })}
      >
        Add to it
      </button>
    </div>
  );
}

/** `drawn` has each character that the sample's picture has a glyph for. */
export function Notices({
  studio,
  intake,
  drawn,
}: {
  studio: Studio;
  intake: Intake;
  drawn: string[];
}) {
  const {
    notice,
    lacking,
    storage,
    bakes: { missing },
  } = studio;
  return (
    <>
      {notice && (
        <div id="notice" class="note error" role="alert">
          <p>{notice}</p>
          <IconButton name="Close this message" onClick={() => studio.say('')}>
            ×
          </IconButton>
        </div>
      )}
      {storage.state === 'failed' && (
        <div id="not-stored" class="note error" role="alert">
          <p>
            This browser cannot store your work. Download it before you reload or close the page.
          </p>
        </div>
      )}
      {lacking.map((path) => (
        <div key={path} class="note warning lacking">
          <p>
            The config needs <bdi class="code">{path}</bdi>
          </p>
          <button onClick={() => intake.ask(path)}>
            {isGlob(path) ? 'Choose its folder…' : 'Choose it…'}
          </button>
        </div>
      ))}
      {missing.length > 0 && (
        <div id="no-font-has" class="note warning">
          <p tabIndex={0}>
            No font has {countOf(missing.length, 'character')}: <bdi>{readable(missing)}</bdi>
          </p>
        </div>
      )}
      <NotInAtlas studio={studio} drawn={drawn} />
    </>
  );
}

function ProblemItem({ problem, onGoTo }: { problem: Problem; onGoTo(offset: number): void }) {
  const { severity, message, file, line, place } = problem;
  return (
    <li>
      <span class={`badge ${severity}`}>{severity}</span>{' '}
      {place ? (
        <button class="link" onClick={() => onGoTo(place.offset)}>
          line {line}
        </button>
      ) : (
        <bdi class="aside">{[file, line].filter(Boolean).join(':')}</bdi>
      )}
      <p>{message}</p>
    </li>
  );
}

export function Problems({
  problems,
  onGoTo,
}: {
  problems: Problem[];
  onGoTo(offset: number): void;
}) {
  const groups = SEVERITIES.map((severity) => problems.filter((it) => it.severity === severity));
  const counts = groups.flatMap(({ length }, index) =>
    length ? countOf(length, SEVERITIES[index]) : [],
  );
  return (
    <>
      <h2 aria-live="polite">{counts.join(', ') || 'No problems'}</h2>
      {problems.length > 0 && (
        <ul tabIndex={0} aria-label="Problems">
          {groups
            .flat()
            .slice(0, MAX_PROBLEMS)
            .map((it, index) => (
              <ProblemItem key={index} problem={it} onGoTo={onGoTo} />
            ))}
          {problems.length > MAX_PROBLEMS && (
            <li class="aside">and {count(problems.length - MAX_PROBLEMS)} more</li>
          )}
        </ul>
      )}
    </>
  );
}
