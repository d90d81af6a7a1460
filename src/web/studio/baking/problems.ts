// The command's errors and warnings, each with its place in the user's config.
import type { Diagnostic } from '../../../../packaging/npm/glyphkiln.js';
import type { Path } from '../config/values.js';
import { difference, offsetAt, parseConfig, pathAt } from '../config/yaml_text.js';
import { join } from '../project/paths.js';

export interface Problem extends Diagnostic {
  /** Where it is in the config's text, and at which key. None for a problem in another file. */
  place?: { offset: number; path: Path };
}

/** `baked` is the text that the command read, which is the user's `text` with one change. */
export function placeProblems(
  diagnostics: Diagnostic[],
  config: string,
  baked: string,
  text: string,
) {
  const { from, to, insert } = difference(baked, text);
  const { contents } = parseConfig(text);
  return diagnostics.map((diagnostic): Problem => {
    if (!diagnostic.line || join(diagnostic.file ?? '') !== config) return diagnostic;
    const found = offsetAt(baked, diagnostic.line, diagnostic.column);
    const offset = found <= from ? found : Math.max(found - to, 0) + from + insert.length;
    const line = text.slice(0, offset).split('\n').length;
    return { ...diagnostic, line, place: { offset, path: pathAt(contents, offset) } };
  });
}
