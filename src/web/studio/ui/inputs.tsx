// The plain inputs that every control is made of. They know nothing of configs.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../../viewer/dom.js';
import type { Range } from '../config/schema.js';

const SLIDER_STEPS = 1000;
const WIDEST_EVEN_RANGE = 100;

interface TextProps {
  name: string;
  value: string;
  placeholder?: string;
  isCode?: boolean;
  /** Makes it a field for numbers. */
  range?: Range;
  onText(text: string): void;
}

/** It gives its text on Enter, or when it is left, and so never half a word or an unfinished composition. */
export function TextInput({ name, value, placeholder, isCode, range, onText }: TextProps) {
  const [draft, setDraft] = useState<string>();
  const kind = range
    ? ({ type: 'number', min: range.min, max: range.max, step: range.isWhole ? 1 : 'any' } as const)
    : ({ type: 'text', spellcheck: false, class: isCode ? 'code' : undefined } as const);
  return (
    <input
      {...kind}
      aria-label={name}
      autocomplete="off"
      placeholder={placeholder}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        setDraft(undefined);
        onText(event.currentTarget.value);
      }}
      onBlur={() => setDraft(undefined)}
    />
  );
}

interface NumberProps {
  name: string;
  value: number | undefined;
  /** What applies without a value. */
  usual?: number;
  range: Range;
  /** The slider has the same scale all along, as for an angle. */
  isEven?: boolean;
  onNumber(value: number | undefined): void;
}

function stepOf({ min, max, isWhole }: Range) {
  return isWhole || max - min >= 360 ? 1 : max - min <= 1 ? 0.01 : max - min <= 20 ? 0.05 : 0.25;
}

export function NumberInput({ name, value, usual, range, onNumber }: NumberProps) {
  return (
    <TextInput
      name={name}
      value={String(value ?? '')}
      placeholder={String(usual ?? 'auto')}
      range={range}
      onText={(text) => onNumber(text === '' ? undefined : Number(text))}
    />
  );
}

/** Most ranges are wide and most values small, so the scale of a wide one is finest near zero. */
export function Slider(props: NumberProps) {
  const { name, value, usual, range, isEven, onNumber } = props;
  const power = isEven || range.max - range.min <= WIDEST_EVEN_RANGE ? 1 : 3;
  const raise = (number: number, by: number) => Math.sign(number) * Math.abs(number) ** by;
  const [low, high] = [range.min, range.max].map((end) => raise(end, 1 / power));
  const step = stepOf(range);
  const now = value ?? usual ?? clamp(0, range.min, range.max);
  const give = (number: number) =>
    onNumber(clamp(Number((Math.round(number / step) * step).toFixed(2)), range.min, range.max));

  function onKeyDown(event: KeyboardEvent) {
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!steps) return;
    give(now + steps * step * (event.shiftKey ? 10 : 1));
    event.preventDefault();
  }

  return (
    <>
      <input
        type="range"
        aria-label={name}
        aria-valuetext={String(now)}
        min={0}
        max={SLIDER_STEPS}
        value={((raise(now, 1 / power) - low) / (high - low)) * SLIDER_STEPS}
        onKeyDown={onKeyDown}
        onInput={(event) =>
          give(
            raise(low + (event.currentTarget.valueAsNumber / SLIDER_STEPS) * (high - low), power),
          )
        }
      />
      <NumberInput {...props} />
    </>
  );
}

interface MenuProps {
  name: string;
  value: string;
  /** Each is a value, or a value and its text. */
  choices: (string | [string, string])[];
  onChoice(value: string): void;
}

/** A value that is not among the choices is shown too. */
export function Menu({ name, value, choices, onChoice }: MenuProps) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  if (!pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  return (
    <select
      aria-label={name}
      value={value}
      onChange={(event) => onChoice(event.currentTarget.value)}
    >
      {pairs.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A swatch, and the color as text, which can have an alpha. The swatch keeps that alpha. */
export function ColorInput({
  name,
  value,
  onColor,
}: {
  name: string;
  value: string;
  onColor(color: string): void;
}) {
  const full = /^#[\da-f]{3}$/i.test(value) ? value.replace(/[\da-f]/gi, '$&$&') : value;
  const [, solid = '#000000', alpha = ''] = /^(#[\da-f]{6})([\da-f]{2})?$/i.exec(full) ?? [];
  return (
    <>
      <input
        type="color"
        aria-label={`${name}, swatch`}
        value={solid.toLowerCase()}
        onInput={(event) => onColor(event.currentTarget.value + alpha)}
      />
      <TextInput
        isCode
        name={name}
        value={value}
        onText={(text) => onColor(text.trim().replace(/^#?/, '#'))}
      />
    </>
  );
}

export function IconButton({
  name,
  onClick,
  children,
}: {
  name: string;
  onClick(): void;
  children: ComponentChildren;
}) {
  return (
    <button class="icon" title={name} aria-label={name} onClick={onClick}>
      {children}
    </button>
  );
}
