// The control for a key, chosen by what the schema allows there.
import { keysOf, listOf } from '../config/values.js';
import type { Value } from '../config/values.js';
import { flowText, readConfig } from '../config/yaml_text.js';
import { IconButton, Menu, Slider, TextInput } from './inputs.js';
import { ColorField, PaintField } from './paint.js';
import { Row } from './setting.js';
import type { Setting } from './setting.js';

export interface FieldProps {
  setting: Setting;
}

const numberOf = (value: Value | undefined) => (typeof value === 'number' ? value : undefined);

function NumberField({ setting }: FieldProps) {
  const { shape, title, path, studio } = setting;
  // Where the font gives the default, the slider starts from what it gave.
  const baked = studio.bakes.shown?.pictures.atlas.data;
  const fromFont = new Map([
    ['line_height', baked?.lineHeight],
    ['base', baked?.base],
  ]);
  return (
    shape.range && (
      <Row setting={setting}>
        <Slider
          name={title}
          value={numberOf(setting.value)}
          usual={numberOf(shape.first('default')) ?? fromFont.get(path.join())}
          range={shape.range}
          isEven={path.at(-1) === 'angle'}
          onNumber={(value) => setting.set(value, true)}
        />
      </Row>
    )
  );
}

/** `[right, down]`. */
function OffsetField({ setting }: FieldProps) {
  const { range } = setting.shape.items;
  const pair = listOf(setting.valueOrDefault).map(numberOf);
  const withPart = (index: number, value = 0) =>
    [0, 1].map((at) => (at === index ? value : (pair[at] ?? 0)));
  return (
    range && (
      <>
        {['Right', 'Down'].map((title, index) => (
          <Row key={title} setting={setting} title={title}>
            <Slider
              name={title}
              value={pair[index]}
              range={range}
              onNumber={(value) => setting.set(withPart(index, value), true)}
            />
          </Row>
        ))}
      </>
    )
  );
}

export function ChoiceField({
  setting,
  choices = setting.shape.choices,
}: FieldProps & { choices?: Value[] }) {
  const hasDefault = setting.shape.first('default') !== undefined;
  return (
    <Row setting={setting}>
      <Menu
        name={setting.title}
        value={String(setting.valueOrDefault ?? '')}
        choices={[...(hasDefault ? [] : [['', 'auto'] as [string, string]]), ...choices.map(String)]}
        onChoice={(text) => setting.set(choices.find((choice) => String(choice) === text))}
      />
    </Row>
  );
}

/** Any number of the choices. */
function ChoicesField({ setting }: FieldProps) {
  const chosen = listOf(setting.value).map(String);
  const others = setting.shape.choices.map(String).filter((choice) => !chosen.includes(choice));
  const usual = setting.shape.first('default') ? 'auto' : 'any';
  return (
    <Row setting={setting}>
      <div class="chips">
        {chosen.map((choice, index) => (
          <span key={choice} class="chip">
            {choice}
            <IconButton name={`Remove ${choice}`} onClick={() => setting.removeItem(index)}>
              ×
            </IconButton>
          </span>
        ))}
        <Menu
          name={setting.title}
          value=""
          choices={[['', chosen.length ? 'Add…' : usual], ...others]}
          onChoice={(choice) => (chosen.length ? setting.append(choice) : setting.set(choice))}
        />
      </div>
    </Row>
  );
}

function FlagField({ setting }: FieldProps) {
  return (
    <Row setting={setting}>
      <input
        type="checkbox"
        aria-label={setting.title}
        checked={setting.valueOrDefault === true}
        onChange={(event) => setting.set(event.currentTarget.checked)}
      />
    </Row>
  );
}

/** Text, or a list with commas between its items. */
function TextField({ setting }: FieldProps) {
  const takesList = setting.shape.takes('array');
  const show = (value: Value | undefined) =>
    takesList ? flowText(listOf(value)).slice(1, -1) : String(value ?? '');
  function read(text: string) {
    if (!takesList || !text.trim()) return text || undefined;
    const items = listOf(readConfig(`items: [${text}]`)?.items ?? text);
    return items.length === 1 && setting.shape.range ? items[0] : items;
  }
  return (
    <Row setting={setting}>
      <TextInput
        name={setting.title}
        value={show(setting.value)}
        placeholder={show(setting.shape.first('default'))}
        onText={(text) => setting.set(read(text))}
      />
    </Row>
  );
}

export function Field({ setting }: FieldProps) {
  const { shape, value, path } = setting;
  if (shape.isColor)
    return shape.keyNames.length ? (
      <PaintField setting={setting} />
    ) : (
      <ColorField setting={setting} />
    );
  if (shape.choices.length && !shape.range) {
    return shape.takes('array') ? (
      <ChoicesField setting={setting} />
    ) : (
      <ChoiceField setting={setting} />
    );
  }
  if (shape.takes('boolean')) return <FlagField setting={setting} />;
  if (path.at(-1) === 'offset') return <OffsetField setting={setting} />;
  const isNumber = shape.range && typeof (value ?? 0) === 'number' && path.at(-1) !== 'scales';
  if (isNumber && !shape.takes('string')) return <NumberField setting={setting} />;
  // A map of the user's own names, such as `aliases`, is written in the config itself.
  const isMap = shape.takes('object') && !shape.takes('string');
  return shape.exists && !isMap && !Object.keys(keysOf(value)).length ? (
    <TextField setting={setting} />
  ) : null;
}

/** The controls for some keys of a map, by default all. One that the schema lacks is left out. */
export function Fields({
  setting,
  names = setting.shape.keyNames,
}: FieldProps & { names?: string[] }) {
  return (
    <>
      {names.map((name) => (
        <Field key={name} setting={setting.key(name)} />
      ))}
    </>
  );
}

/** Keys that few people need. */
export function MoreFields(props: FieldProps & { names: string[] }) {
  return (
    <details class="more">
      <summary>More</summary>
      <Fields {...props} />
    </details>
  );
}

export const keysExcept = ({ shape }: Setting, ...names: string[]) =>
  shape.keyNames.filter((name) => !names.includes(name));
