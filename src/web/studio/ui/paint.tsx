// The controls for a paint: a color, a gradient or an image.
import { isKeys, keysOf, listOf } from '../config/values.js';
import type { Value } from '../config/values.js';
import { pickFromDialog, readPicked } from '../project/picking.js';
import { newFile, withFile } from '../project/project.js';
import { Fields, keysExcept } from './fields.js';
import type { FieldProps } from './fields.js';
import { ColorInput, IconButton, Menu, NumberInput } from './inputs.js';
import { FirstProblem, Row } from './setting.js';
import type { Setting } from './setting.js';

const WHITE = '#ffffff';

const colorOfStop = (stop: Value | undefined) =>
  String((isKeys(stop) ? stop.color : stop) ?? WHITE);

export function ColorField({ setting, title }: FieldProps & { title?: string }) {
  return (
    <Row setting={setting} title={title}>
      <ColorInput
        name={setting.title}
        value={String(setting.valueOrDefault ?? WHITE)}
        onColor={(color) => setting.set(color === '#' ? undefined : color, true)}
      />
    </Row>
  );
}

function Stop({ setting, name, onRemove }: FieldProps & { name: string; onRemove?(): void }) {
  const { value } = setting;
  const { at } = keysOf(value);
  const color = colorOfStop(value);
  const { range } = setting.key('at').shape;
  return (
    <div class="stop inputs" data-key={setting.path.join('.')}>
      <ColorInput
        name={name}
        value={color}
        onColor={(it) => (isKeys(value) ? setting.key('color') : setting).set(it, true)}
      />
      {range && (
        <NumberInput
          name={`${name}, place from 0 to 1`}
          value={typeof at === 'number' ? at : undefined}
          range={range}
          onNumber={(it) => setting.set(it === undefined ? color : { at: it, color })}
        />
      )}
      {onRemove && (
        <IconButton name={`Remove ${name}`} onClick={onRemove}>
          ×
        </IconButton>
      )}
    </div>
  );
}

function Gradient({ setting }: FieldProps) {
  const stops = setting.key('gradient');
  const values = listOf(stops.value);
  const canRemove = values.length > (stops.shape.first('minItems') ?? 0);
  const ramp = values.map((stop) => {
    const { at } = keysOf(stop);
    return `${colorOfStop(stop).replace(/[^#\w]/g, '')} ${typeof at === 'number' ? `${at * 100}%` : ''}`;
  });
  return (
    <>
      <div class="inputs">
        <div class="ramp" style={{ backgroundImage: `linear-gradient(90deg, ${ramp.join()})` }} />
        <IconButton name="Add a color" onClick={() => stops.append(colorOfStop(values.at(-1)))}>
          +
        </IconButton>
      </div>
      {stops.items.map((stop, index) => (
        <Stop
          key={index}
          setting={stop}
          name={`Color ${index + 1}`}
          onRemove={canRemove ? () => stops.removeItem(index) : undefined}
        />
      ))}
      <FirstProblem problems={stops.problems(true)} />
      <Fields setting={setting} names={keysExcept(setting, 'gradient', 'image')} />
    </>
  );
}

async function chooseImage({ studio, path }: Setting) {
  const [picked] = (await pickFromDialog({ accept: '.png' })).values();
  if (!picked) return;
  await studio.attempt('Opening', async () => {
    const file = newFile(await readPicked(picked));
    studio.set(
      path,
      { image: picked.name },
      undefined,
      withFile(studio.project, picked.name, file),
    );
  });
}

export function PaintField({ setting }: FieldProps) {
  const { value, shape } = setting;
  const { gradient, image } = keysOf(value);
  const kind = gradient ? 'gradient' : image ? 'image' : 'color';
  const color = colorOfStop(listOf(gradient).at(0) ?? setting.valueOrDefault);
  const kinds = ['color', ...['gradient', 'image'].filter((it) => shape.key(it).exists)];
  function onChoice(chosen: string) {
    if (chosen === 'image') void chooseImage(setting);
    else setting.set(chosen === 'color' ? color : { gradient: [color, '#808080'] });
    setting.studio.say(''); // the menu goes back until an image is chosen
  }
  return (
    <>
      <div class="row" title={shape.first('description')}>
        <span class="title">Paint</span>
        <div class="inputs">
          <Menu name="Paint" value={kind} choices={kinds} onChoice={onChoice} />
        </div>
      </div>
      {kind === 'color' && <ColorField setting={setting} title="Color" />}
      {kind === 'gradient' && <Gradient setting={setting} />}
      {kind === 'image' && (
        <Row setting={setting} title="Image">
          <button class="file" onClick={() => chooseImage(setting)}>
            {String(image)}
          </button>
        </Row>
      )}
    </>
  );
}
