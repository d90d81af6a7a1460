// The controls for the fonts: a card for each, with the faces and axes that its file has.
import { useEffect, useState } from 'preact/hooks';
import { inspectFont } from '../baking/fonts.js';
import type { FontFacts } from '../baking/fonts.js';
import { isKeys, keysOf, listOf } from '../config/values.js';
import { baseName, join } from '../project/paths.js';
import { homeOf, placedFiles } from '../project/project.js';
import { MoreFields } from './fields.js';
import type { FieldProps } from './fields.js';
import { Menu, Slider } from './inputs.js';
import { Card, Row } from './setting.js';
import type { Setting } from './setting.js';

/** The axes that OpenType registers. */
const AXIS_NAMES = new Map(
  Object.entries({
    wght: 'Weight',
    wdth: 'Width',
    slnt: 'Slant',
    ital: 'Italic',
    opsz: 'Optical size',
  }),
);

export const pathOfFile = ({ value }: Setting) => String(isKeys(value) ? value.file : value);

function useFacts(font: Setting) {
  const { project, atlas } = font.studio;
  const home = homeOf(project);
  const path = pathOfFile(font).replaceAll('{locale}', atlas.locale?.id ?? '');
  const file = placedFiles(project, home).get(join(home, path));
  const face = String(keysOf(font.value).face ?? 0);
  const [found, setFound] = useState<{ id: string; facts: FontFacts }>();
  useEffect(() => {
    let isWanted = true;
    if (file) {
      // The bake reports what is wrong with a font or a face.
      inspectFont(baseName(path), file, face)
        .catch(() => inspectFont(baseName(path), file, 0))
        .then(
          (facts) => isWanted && setFound({ id: file.id, facts }),
          () => {},
        );
    }
    return () => {
      isWanted = false;
    };
  }, [file, path, face]);
  return found?.id === file?.id ? found?.facts : undefined;
}

function Variations({ setting, facts }: FieldProps & { facts: FontFacts }) {
  const { faces, face, instances, axes } = facts;
  const [faceKey, instance] = [setting.key('face'), setting.key('instance')];
  const keys = { file: pathOfFile(setting), ...keysOf(setting.value) };
  return (
    <>
      {faces.length > 1 && (
        <Row setting={faceKey}>
          <Menu
            name="Face"
            value={String(face)}
            onChoice={(index) => faceKey.set(Number(index))}
            choices={faces.map(({ family, style }, index) => [String(index), `${family} ${style}`])}
          />
        </Row>
      )}
      {instances.length > 0 && (
        <Row setting={instance}>
          <Menu
            name="Instance"
            value={String(instance.value ?? '')}
            choices={[['', 'By the axes'], ...instances]}
            onChoice={(name) =>
              setting.set({ ...keys, instance: name || undefined, axes: undefined })
            }
          />
        </Row>
      )}
      {axes.map(({ tag, min, max, default: usual }) => {
        const axis = setting.key('axes').key(tag);
        const name = AXIS_NAMES.get(tag) ?? tag;
        return (
          <Row key={tag} setting={axis} title={name}>
            <Slider
              name={name}
              value={typeof axis.value === 'number' ? axis.value : undefined}
              usual={usual}
              range={{ min, max, isWhole: false }}
              isEven
              onNumber={(value) => axis.set(value, true)}
            />
          </Row>
        );
      })}
    </>
  );
}

function FontCard({ fonts, index }: { fonts: Setting; index: number }) {
  const font = fonts.items[index];
  const facts = useFacts(font);
  const all = listOf(fonts.value);
  const raise = () => fonts.set(all.toSpliced(index - 1, 2, all[index], all[index - 1]));
  return (
    <Card
      setting={font}
      title={baseName(pathOfFile(font))}
      onRaise={index ? raise : undefined}
      onRemove={() => fonts.removeItem(index)}
    >
      {facts && <Variations setting={font} facts={facts} />}
      <MoreFields
        setting={font}
        names={['bold', 'italic', 'scale', 'shift_y', 'chars', 'exclude']}
      />
    </Card>
  );
}

export function FontCards({ setting }: FieldProps) {
  return (
    <>
      {setting.items.map((_, index) => (
        <FontCard key={index} fonts={setting} index={index} />
      ))}
    </>
  );
}
