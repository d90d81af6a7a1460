// The ZIP file: the config, its inputs and the baked files.
import { zipSync } from 'fflate';
import { element } from '../../viewer/dom.js';
import { buildJob, reportOf } from '../baking/report.js';
import { errorsOf, runOnce } from '../baking/runner.js';
import { join } from './paths.js';
import type { Project } from './project.js';

const KEEP_ADDRESS_MS = 60_000;

function saveFile(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

const configFile = ({ text, usesCrlf }: Project) =>
  usesCrlf ? text.replaceAll('\n', '\r\n') : text;

/**
 * Bakes the config exactly as it is written, which the bakes for the screen do not. If that fails,
 * the ZIP still holds the work, and the result is the reason.
 */
export async function download(project: Project): Promise<string | undefined> {
  const job = buildJob(project, configFile(project));
  const result = await runOnce(job);
  const listed = reportOf(result)?.atlases.flatMap(({ inputs, outputs }) => [
    ...inputs,
    ...outputs.map(({ file }) => file),
  ]);
  const used = new Set([job.config, ...(listed ?? [])].map((path) => join(path)));
  const files = new Map(
    [...job.files]
      .filter(([path]) => result.status || (used.has(path) && !result.removed.includes(path)))
      .map(([path, { bytes }]) => [path, bytes]),
  );
  if (!result.status) for (const [path, bytes] of result.files) files.set(path, bytes);
  const folder = project.name.replace(/\.ya?ml$/i, '');
  const members = Object.fromEntries(
    [...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]),
  );
  // Pages are compressed already, and compressing large fonts would stall the page.
  saveFile(`${folder}.zip`, zipSync(members, { level: 0 }) as Uint8Array<ArrayBuffer>);
  return result.status ? errorsOf(result) : undefined;
}
