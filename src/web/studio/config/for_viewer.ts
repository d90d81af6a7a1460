// The configs that are baked for the screen. Each writes an HTML preview, whose data the viewer reads.
import { setOne } from './atlas_edit.js';
import type { AtlasChoice } from './atlases.js';
import { keysOf, listOf } from './values.js';
import { flowText } from './yaml_text.js';

/** The user's whole config, so that the messages and the counts are those of the command. */
export const fullConfig = (text: string, atlas: AtlasChoice) =>
  setOne(text, atlas, ['output', 'preview'], true);

/** Only string files are shaped, so the sample is then baked from this one. */
export const SAMPLE_FILE = 'glyphkiln-sample.json';

export const isShaped = ({ keys }: AtlasChoice) =>
  (keysOf(keys.strings).shape ?? 'none') !== 'none';

/**
 * One atlas with only the sample's characters, which is quick however large the real one is.
 * `fitted` is the size that `fit` last gave.
 */
export function sampleConfig(atlas: AtlasChoice, sample: string, fitted?: number) {
  const { keys, locale, size, scale } = atlas;
  const unlimited = {
    max: null,
    min: null,
    max_pages: null,
    compression: null,
    power_of_two: false,
  };
  const hasFrames = listOf(keysOf(keys.output).formats).includes('frames');
  return flowText({
    ...keys,
    name: 'sample',
    id: undefined,
    locales: locale && { [locale.tag]: { id: locale.id } },
    size: size ?? (keys.fit ? (fitted ?? listOf(keys.fit).at(-1)) : undefined),
    fit: undefined,
    scales: scale === undefined ? undefined : [scale],
    chars: [isShaped(atlas) ? { file: SAMPLE_FILE } : { text: `${sample} ` }],
    extra_chars: undefined,
    missing: 'ignore',
    strings: isShaped(atlas)
      ? { shape: keysOf(keys.strings).shape, placeholders: 'none' }
      : undefined,
    packing: undefined,
    texture: { ...keysOf(keys.texture), ...unlimited },
    output: {
      dir: '.sample',
      preview: true,
      formats: hasFrames ? ['binary', 'frames'] : ['binary'],
    },
  });
}
