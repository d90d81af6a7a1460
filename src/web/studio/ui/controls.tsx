// The column of controls, in the order that a font is designed.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { keysOf, listOf } from '../config/values.js';
import type { Intake } from '../intake.js';
import { baseName } from '../project/paths.js';
import { pickFromDialog } from '../project/picking.js';
import type { Studio } from '../studio.js';
import { AddCharacters, CharacterEntries } from './characters.js';
import { ChoiceField, Field, Fields, MoreFields, keysExcept } from './fields.js';
import type { FieldProps } from './fields.js';
import { FontCards, pathOfFile } from './fonts.js';
import { Card, FirstProblem, Setting } from './setting.js';
import { StyleControls } from './style.js';

const SMALLEST_LISTED_PAGE = 64;

interface SectionProps {
  title: string;
  /** Its heading is marked when one of them has a problem. */
  settings: Setting[];
  startsOpen?: boolean;
  children: ComponentChildren;
}

function Section({ title, settings, startsOpen = false, children }: SectionProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  const problems = settings.flatMap((setting) => setting.problems(true));
  const worst = problems.find(({ severity }) => severity === 'error') ?? problems.at(0);
  return (
    <details
      class="section"
      data-title={title}
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {title}
        {worst && <span class={`badge ${worst.severity}`}>{worst.severity}</span>}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** The powers of two that the schema allows. Another size, written in the config, is shown too. */
function PageSize({ setting }: FieldProps) {
  const sides = [];
  for (let side = SMALLEST_LISTED_PAGE; side <= (setting.shape.range?.max ?? 0); side *= 2)
    sides.push(side);
  return Array.isArray(setting.value) ? (
    <Field setting={setting} />
  ) : (
    <ChoiceField setting={setting} choices={sides} />
  );
}

/** A card for each item of a list. */
function Cards({ setting, titleOf }: FieldProps & { titleOf(item: Setting): string }) {
  return (
    <>
      {setting.items.map((item, index) => (
        <Card
          key={index}
          setting={item}
          title={titleOf(item)}
          onRemove={() => setting.removeItem(index)}
        >
          <FirstProblem problems={item.key('file').problems(true)} />
          <Fields setting={item} names={keysExcept(item, 'file')} />
        </Card>
      ))}
    </>
  );
}

function StringControls({ setting }: FieldProps) {
  const boxes = setting.key('boxes');
  const main = ['shape', 'break_lines', 'wrap'];
  return (
    <>
      <Cards
        setting={boxes}
        titleOf={({ value }) =>
          `Box for ${listOf(keysOf(value).keys).join(', ') || 'every string'}`
        }
      />
      <button onClick={() => boxes.append({ width: 400 })}>+ Box</button>
      <Fields setting={setting} names={main} />
      <MoreFields setting={setting} names={keysExcept(setting, 'boxes', ...main)} />
    </>
  );
}

function PageControls({ root }: { root: Setting }) {
  const texture = root.key('texture');
  const main = ['max_pages', 'format', 'pixels', 'power_of_two'];
  return (
    <>
      <PageSize setting={texture.key('max')} />
      <Fields setting={texture} names={main} />
      <Fields setting={root} names={['padding', 'spacing']} />
      <details class="more">
        <summary>More</summary>
        <Fields setting={texture} names={keysExcept(texture, 'max', ...main)} />
        <Fields setting={root} names={['extrude', 'align']} />
        <Fields setting={root.key('packing')} names={['algorithm', 'stable', 'by_use']} />
      </details>
    </>
  );
}

const SIZE_KEYS = ['size', 'letter_spacing', 'line_height'];
const MORE_SIZE_KEYS = ['scales', 'fit', 'size_mode', 'base', 'metrics', 'kerning'];
const CHARACTER_KEYS = ['language', 'features', 'exclude', 'missing'];
const MODE_KEYS = ['mode', 'distance_range', 'hinting', 'antialias', 'gamma', 'embedded_bitmaps'];

export function Controls({ studio, intake }: { studio: Studio; intake: Intake }) {
  const root = Setting.of(studio);
  const keys = (...names: string[]) => names.map((name) => root.key(name));
  const add = (text: string, accept?: string) => (
    <button onClick={() => intake.take(pickFromDialog({ multiple: true, accept: accept ?? '' }))}>
      + {text}
    </button>
  );
  const isField =
    root.key('mode').valueOrDefault !== 'bitmap' || root.key('distance_range').value !== undefined;
  return (
    <fieldset disabled={!studio.isReadable}>
      <Section title="Fonts" settings={keys('fonts')} startsOpen>
        <FontCards setting={root.key('fonts')} />
        <div class="inputs">
          {add('Font')}
          <span class="aside">or drop files on the page</span>
        </div>
      </Section>
      <Section title="Size" settings={keys(...SIZE_KEYS, ...MORE_SIZE_KEYS)} startsOpen>
        <Fields setting={root} names={SIZE_KEYS} />
        <MoreFields setting={root} names={MORE_SIZE_KEYS} />
      </Section>
      <Section title="Style" settings={keys('style')} startsOpen>
        <StyleControls root={root} />
      </Section>
      <Section
        title="Characters"
        settings={keys('chars', 'extra_chars', 'images', ...CHARACTER_KEYS)}
      >
        <CharacterEntries setting={root.key('chars')} />
        <CharacterEntries setting={root.key('extra_chars')} />
        <Cards setting={root.key('images')} titleOf={(image) => baseName(pathOfFile(image))} />
        <AddCharacters setting={root.key('chars')} />
        <div class="chips">
          {add('String file')}
          {add('Image', '.png,.tga,.dds,.ktx2')}
        </div>
        <MoreFields setting={root} names={CHARACTER_KEYS} />
      </Section>
      <Section title="Strings" settings={keys('strings')}>
        <StringControls setting={root.key('strings')} />
      </Section>
      <Section title="Mode" settings={keys(...MODE_KEYS)}>
        <Fields
          setting={root}
          names={MODE_KEYS.filter((name) => isField || name !== 'distance_range')}
        />
      </Section>
      <Section
        title="Pages"
        settings={keys('texture', 'packing', 'padding', 'spacing', 'extrude', 'align')}
      >
        <PageControls root={root} />
      </Section>
      <Section title="Engine" settings={keys('output', 'name')}>
        <Fields setting={root.key('output')} names={['engine', 'formats', 'dir', 'preview']} />
        <Field setting={root.key('name')} />
      </Section>
    </fieldset>
  );
}
