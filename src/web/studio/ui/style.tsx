// The controls for a style: the looks to start from, and a card for each layer.
import { builtIn } from '../built_in.js';
import type { Keys } from '../config/values.js';
import { Field, Fields } from './fields.js';
import type { FieldProps } from './fields.js';
import { Card, FirstProblem, titleOfKey } from './setting.js';
import type { Setting } from './setting.js';

/** What a new layer starts with, where the defaults would hardly show. */
const NEW_LAYERS: Record<string, Keys> = {
  outline: { width: 2, color: '#000000' },
  shadow: { offset: [2, 3], blur: 3, color: '#000000a0' },
};

function Looks({ setting: { studio } }: FieldProps) {
  return (
    <div class="looks" role="group" aria-label="Looks to start from">
      {builtIn.looks.map((look) => (
        <button
          key={look.name}
          title={`Start from the look “${look.name}”`}
          onClick={() => studio.attempt('', () => studio.applyLook(look))}
        >
          <img src={look.picture} alt="" />
          {look.name}
        </button>
      ))}
    </div>
  );
}

function Layers({ setting }: FieldProps) {
  const takesList = setting.shape.takes('array');
  const layers = takesList ? setting.items : setting.value ? [setting] : [];
  return (
    <>
      {layers.map((layer, index) => (
        <Card
          key={index}
          setting={layer}
          title={layers.length > 1 ? `${setting.title} ${index + 1}` : setting.title}
          onRemove={() => setting.removeItem(index)}
        >
          <Fields setting={layer} />
        </Card>
      ))}
    </>
  );
}

function AddLayer({ setting }: FieldProps) {
  const { shape, value, path, title } = setting;
  const first = shape.keyNames[0];
  const layer = NEW_LAYERS[String(path.at(-1))] ?? { [first]: shape.key(first).first('default') };
  const most = shape.takes('array') ? (shape.first('maxItems') ?? Infinity) : 1;
  return setting.items.length >= most ? null : (
    <button
      title={shape.first('description')}
      aria-label={`Add ${title.toLowerCase()}`}
      onClick={() => (value ? setting.append(layer) : setting.set(layer))}
    >
      + {title}
    </button>
  );
}

export function StyleControls({ root }: { root: Setting }) {
  const style = root.key('style');
  const layers = style.shape.keyNames
    .filter((name) => name !== 'fill')
    .map((name) => style.key(name));
  return (
    <>
      <Looks setting={style} />
      <FirstProblem problems={style.problems(false)} />
      <div class="card" role="group" aria-label={titleOfKey('fill')}>
        <div class="card-title">{titleOfKey('fill')}</div>
        <Field setting={style.key('fill')} />
      </div>
      {layers.map((layer) => (
        <Layers key={layer.title} setting={layer} />
      ))}
      <div class="chips">
        {layers.map((layer) => (
          <AddLayer key={layer.title} setting={layer} />
        ))}
      </div>
      {style.value && (
        <button class="link" onClick={() => style.set(undefined)}>
          Remove the whole style
        </button>
      )}
    </>
  );
}
