// The controls for a list of characters: named sets, ranges, text and string files.
import { count } from '../../viewer/dom.js';
import { builtIn } from '../built_in.js';
import { keysOf, listOf } from '../config/values.js';
import type { Value } from '../config/values.js';
import { Field, MoreFields } from './fields.js';
import type { FieldProps } from './fields.js';
import { IconButton, Menu, TextInput } from './inputs.js';
import { Card, FirstProblem } from './setting.js';
import type { Setting } from './setting.js';

const RANGE = /^(U\+|0x)[\dA-F?]/i;

/** Without the key an atlas has its default, which an added entry must not take away. */
export const addCharacters = (chars: Setting, entry: Value) =>
  chars.set([...listOf(chars.valueOrDefault), entry]);

function Entry({ setting, onRemove }: FieldProps & { onRemove(): void }) {
  const { file, text, set, range } = keysOf(setting.value);
  if (file !== undefined) {
    return (
      <Card setting={setting} title={String(file)} onRemove={onRemove}>
        <FirstProblem problems={setting.key('file').problems(true)} />
        <MoreFields
          setting={setting}
          names={['column', 'keys', 'sheet', 'case', 'encoding', 'format', 'missing']}
        />
      </Card>
    );
  }
  if (text === undefined)
    return (
      <Card setting={setting} title={String(set ?? range ?? setting.value)} onRemove={onRemove} />
    );
  return (
    <div class="card inputs">
      <Field setting={setting.key('text')} />
      <IconButton name="Remove this text" onClick={onRemove}>
        ×
      </IconButton>
    </div>
  );
}

export function CharacterEntries({ setting }: FieldProps) {
  const usual = setting.value === undefined ? listOf(setting.valueOrDefault) : [];
  return (
    <>
      {usual.map((entry) => (
        <Card key={entry} setting={setting} title={String(entry)} />
      ))}
      {setting.items.map((entry, index) => (
        <Entry key={index} setting={entry} onRemove={() => setting.removeItem(index)} />
      ))}
    </>
  );
}

export function AddCharacters({ setting }: FieldProps) {
  const sets = builtIn.sets.map(({ name, size }): [string, string] => [
    name,
    `${name} (${count(size)})`,
  ]);
  return (
    <>
      <Menu
        name="Add a named set"
        value=""
        choices={[['', 'Add a named set…'], ...sets, ['all', 'all that the fonts have']]}
        onChoice={(name) => addCharacters(setting, name)}
      />
      <TextInput
        name="Add text or a range"
        placeholder="Add text, or U+0400-04FF"
        value=""
        onText={(text) => text && addCharacters(setting, RANGE.test(text) ? text : { text })}
      />
    </>
  );
}
