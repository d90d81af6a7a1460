// What a font file offers, from the command's `inspect`.
import type { ProjectFile } from '../project/project.js';
import { errorsOf, runOnce } from './runner.js';

export interface FontFacts {
  faces: { family: string; style: string }[];
  face: number;
  axes: { tag: string; min: number; max: number; default: number }[];
  instances: string[];
}

const known = new Map<string, Promise<FontFacts>>();

async function inspect(name: string, file: ProjectFile, face: string | number): Promise<FontFacts> {
  const args = ['inspect', '--json', `--face=${face}`, '--', name];
  const result = await runOnce({ args, files: new Map([[name, file]]) });
  if (result.status) throw new Error(errorsOf(result));
  const facts = JSON.parse(result.stdout);
  if (facts.type !== 'font') throw new Error(`${name}: this is a descriptor, and not a font`);
  return facts;
}

/** It is rejected with the command's message when the file is not a font. */
export function inspectFont(name: string, file: ProjectFile, face: string | number) {
  const key = `${file.id} ${face}`;
  const facts = known.get(key) ?? inspect(name, file, face);
  known.set(key, facts);
  return facts;
}
