// Asks the command for a build, and reads what it made.
import { Atlas } from '../../viewer/atlas.js';
import { Pictures } from '../../viewer/pictures.js';
import { baseName, folderOf, join } from '../project/paths.js';
import { homeOf, placedFiles, textFile } from '../project/project.js';
import type { Project } from '../project/project.js';
import type { Job, Result } from './runner.js';

/** The fields that the studio uses. docs/ci.md has them all. */
export interface AtlasReport {
  name: string;
  status: string;
  inputs: string[];
  outputs: { file: string }[];
  size: number;
  glyphs: number;
  pages: { width: number; height: number }[];
  texture_bytes: number;
  missing: { char: string }[];
}

type BuildJob = Job & { config: string };

const REPORT = '.glyphkiln-studio-report.json';

/** Builds `text` in the place of the project's config. */
export function buildJob(project: Project, text: string): BuildJob {
  const home = homeOf(project);
  const config = join(home, project.name);
  const files = placedFiles(project, home).set(config, textFile(text));
  return { args: ['build', '--report', REPORT, '--', config], files, config };
}

/** Takes the report out of the files. There is none when the program itself failed. */
export function reportOf({ files }: Result): { atlases: AtlasReport[] } | undefined {
  const bytes = files.get(REPORT);
  files.delete(REPORT);
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

async function imageOf(bytes: Uint8Array | undefined) {
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'image/png' }),
  );
  try {
    return await new Promise<HTMLImageElement>((resolve, reject) => {
      image.onload = () => resolve(image);
      image.onerror = () => reject(new Error('the browser cannot show it'));
    });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** An atlas for the viewer, from its HTML preview. Its first page is ready to be drawn. */
export async function picturesOf({ outputs }: AtlasReport, job: Job, result: Result) {
  // A file that was already right is not written again.
  const read = (path: string) => result.files.get(join(path)) ?? job.files.get(join(path))?.bytes;
  const preview = outputs.find(({ file }) => /\.html$/.test(baseName(file)))?.file;
  if (!preview) return undefined;
  const html = new TextDecoder().decode(read(preview));
  const parts = new Map(
    [...html.matchAll(/^<script type="[a-z/]+" id="([\w-]+)">([^<]*)/gm)].map(([, id, text]) => [
      id,
      text,
    ]),
  );
  const atlas = new Atlas((id) => parts.get(id));
  const pictures = new Pictures(atlas, (file) => imageOf(read(join(folderOf(preview), file))));
  await pictures.load(atlas.sheets[0]);
  return pictures;
}
