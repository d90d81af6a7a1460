// Edits configs as the studio's controls do, from JSON to JSON. test_studio_edits.py bundles it
// with the studio's TypeScript, and judges the results.
import { readFileSync } from 'node:fs';
import { setKeys } from '../../../src/web/studio/config/atlas_edit.js';
import { listAtlases } from '../../../src/web/studio/config/atlases.js';
import { readConfig } from '../../../src/web/studio/config/yaml_text.js';

/** @type {{text: string, atlas: number, keys: Record<string, any>}[]} A null key is removed. */
const edits = JSON.parse(readFileSync(0, 'utf8'));
console.log(
  JSON.stringify(
    edits.map(({ text, atlas, keys }) => {
      const atlasesOf = (it) => listAtlases(readConfig(it), 'font.yaml');
      const wanted = Object.entries(keys).map(([key, value]) => [key, value ?? undefined]);
      const edited = setKeys(text, atlasesOf(text)[atlas], Object.fromEntries(wanted));
      return { text: edited, names: atlasesOf(edited).map(({ name }) => name) };
    }),
  ),
);
