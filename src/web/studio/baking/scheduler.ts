// Keeps two bakes up to date: a quick one of the sample, and then the whole config.
import type { Pictures } from '../../viewer/pictures.js';
import { readStrings } from '../../viewer/strings.js';
import type { AtlasChoice } from '../config/atlases.js';
import { SAMPLE_FILE, fullConfig, sampleConfig } from '../config/for_viewer.js';
import { textFile, withFile } from '../project/project.js';
import type { Project } from '../project/project.js';
import { placeProblems } from './problems.js';
import type { Problem } from './problems.js';
import { buildJob, picturesOf, reportOf } from './report.js';
import type { AtlasReport } from './report.js';
import { Runner } from './runner.js';
import type { Job, Result } from './runner.js';

// A new worker must be sent the fonts again, so a sample that is nearly done is left to end.
// It is also what shows while a slider moves.
const SAMPLE_PATIENCE_MS = 400;
const QUIET_MS = 60; // without an edit, before the full bake starts
const BAKING_KEY = 'glyphkiln studio is baking';

/** `atlas` is none while the config's text cannot be read. */
interface BakeRequest {
  project: Project;
  atlas?: AtlasChoice;
  sample: string;
}

export interface Listener {
  onSample(pictures: Pictures, text: string): void;
  onAtlas(pictures: Pictures): void;
  onProgress(): void;
  /** The bake ended, but the page cannot show it, as when it is too large. */
  onFailure(error: unknown): void;
}

interface FullBake {
  project: Project;
  config: string;
  job: Job;
  result: Result;
  problems: Problem[];
  reports: AtlasReport[];
}

/** Sets a mark that outlives a crash of the tab, and returns whether it was set. */
function markBaking(isBaking: boolean) {
  try {
    const was = sessionStorage.getItem(BAKING_KEY) === 'true';
    sessionStorage.setItem(BAKING_KEY, String(isBaking));
    return was;
  } catch {
    return false;
  }
}

export class BakeScheduler {
  /** The tab died in a bake. Starting the same one at once would shut the user out of the page. */
  readonly hasCrashed = markBaking(false);
  isSampleBusy = false;
  isFullBusy = false;
  /** Those of the last full bake that ended. */
  problems: Problem[] = [];
  missing: string[] = [];
  /** The last atlas that baked. It is out of date when the config has had an error since. */
  shown?: { report: AtlasReport; pictures: Pictures };
  isOutOfDate = false;

  #request?: BakeRequest;
  #full?: FullBake;
  #sampleRunner = new Runner();
  #fullRunner = new Runner();
  #sampleStart = 0;
  #hasSampleFailed = false;
  #drawnSample?: string;
  #fullTurn = 0;

  constructor(private readonly listener: Listener) {
    addEventListener('pagehide', () => markBaking(false));
  }

  request(request: BakeRequest) {
    const before = this.#request;
    this.#request = request;
    if (request.project !== before?.project || request.atlas?.name !== before.atlas?.name) {
      this.#fullTurn++;
      this.#fullRunner.cancel();
      this.isFullBusy = true;
      this.#bakeAll(this.#fullTurn).catch((error) => {
        this.isFullBusy = false;
        this.isOutOfDate = true;
        this.listener.onFailure(error);
        this.#tell();
      });
    }
    this.#wantSample();
    this.listener.onProgress();
  }

  #wantSample() {
    if (!this.isSampleBusy) void this.#bakeSamples();
    else if (performance.now() - this.#sampleStart > SAMPLE_PATIENCE_MS)
      this.#sampleRunner.cancel();
  }

  async #bakeSamples() {
    this.isSampleBusy = true;
    markBaking(true);
    for (let done; done !== this.#request;) {
      done = this.#request as BakeRequest;
      await this.#bakeSample(done).catch((error) => this.listener.onFailure(error));
    }
    this.isSampleBusy = false;
    this.#fallBack();
    this.#tell();
  }

  async #bakeSample({ project, atlas, sample }: BakeRequest) {
    this.#hasSampleFailed = true;
    if (!atlas) return;
    const withSample = withFile(project, SAMPLE_FILE, textFile(JSON.stringify({ sample })));
    const job = buildJob(withSample, sampleConfig(atlas, sample, this.shown?.report.size));
    this.#sampleStart = performance.now();
    const result = await this.#sampleRunner.run(job);
    const report = result?.status === 0 && reportOf(result)?.atlases[0];
    const pictures = report && (await picturesOf(report, job, result));
    if (!pictures) return;
    this.#hasSampleFailed = false;
    this.#drawnSample = sample;
    this.listener.onSample(pictures, readStrings(pictures.atlas).strings.at(0)?.shown ?? sample);
  }

  /** Where the sample cannot be baked alone, it is drawn from the last whole atlas. */
  #fallBack() {
    const { sample } = this.#request as BakeRequest;
    if (!this.#hasSampleFailed || !this.shown || this.isFullBusy || this.isSampleBusy) return;
    if (this.isOutOfDate && sample === this.#drawnSample) return; // the last good picture stays
    this.#drawnSample = sample;
    this.listener.onSample(this.shown.pictures, sample);
  }

  async #bakeAll(turn: number) {
    do await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    while (this.isSampleBusy && turn === this.#fullTurn);
    if (turn !== this.#fullTurn) return;
    const { project, atlas } = this.#request as BakeRequest;
    const full = await this.#bakeUnlessBaked(
      project,
      atlas ? fullConfig(project.text, atlas) : project.text,
    );
    if (!full) return;
    const report = full.reports.find(({ name }) => name === atlas?.name);
    const pictures =
      report?.status === 'ok' ? await picturesOf(report, full.job, full.result) : undefined;
    if (turn !== this.#fullTurn) return;

    this.isFullBusy = false;
    this.problems = full.problems;
    this.missing = report?.missing.map(({ char }) => char) ?? [];
    this.isOutOfDate = !pictures;
    if (report && pictures) {
      this.shown = { report, pictures };
      this.listener.onAtlas(pictures);
      if (atlas?.keys.fit) this.#wantSample(); // only now is its size known
    }
    this.#fallBack();
    this.#tell();
  }

  async #bakeUnlessBaked(project: Project, config: string) {
    if (this.#full?.project === project && this.#full.config === config) return this.#full;
    const job = buildJob(project, config);
    markBaking(true);
    const result = await this.#fullRunner.run(job);
    if (!result) return undefined;
    const problems = placeProblems(result.diagnostics, job.config, config, project.text);
    this.#full = {
      project,
      config,
      job,
      result,
      problems,
      reports: reportOf(result)?.atlases ?? [],
    };
    return this.#full;
  }

  #tell() {
    markBaking(this.isFullBusy || this.isSampleBusy);
    this.listener.onProgress();
  }
}
