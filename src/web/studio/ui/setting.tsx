// One value of the chosen atlas, and the row and the card that controls stand in.
import type { ComponentChildren } from 'preact';
import type { Problem } from '../baking/problems.js';
import { builtIn } from '../built_in.js';
import { layerOf } from '../config/atlas_edit.js';
import { Shape } from '../config/schema.js';
import { listOf, startsWith, valueAt } from '../config/values.js';
import type { Path, Value } from '../config/values.js';
import type { Studio } from '../studio.js';
import { IconButton } from './inputs.js';

/** Where a key's own name, with spaces, would not be clear. */
const TITLES = new Map(
  Object.entries({
    max: 'Largest page',
    min: 'Smallest page',
    max_pages: 'Most pages',
    dir: 'Folder',
    char: 'Character',
    extra_chars: 'More characters',
    chars: 'Characters',
    preview: 'HTML preview',
    shift_y: 'Shift down',
    stable: 'Stable packing',
    algorithm: 'Packer',
    size_mode: 'Size means',
    missing: 'If missing',
  }),
);

export const titleOfKey = (key: string) =>
  TITLES.get(key) ?? key[0].toUpperCase() + key.slice(1).replaceAll('_', ' ');

export class Setting {
  private constructor(
    readonly studio: Studio,
    readonly path: Path,
    readonly shape: Shape,
    readonly title: string,
  ) {}

  static of(studio: Studio) {
    return new Setting(studio, [], new Shape([builtIn.schema], builtIn.schema.definitions), '');
  }

  get value() {
    return valueAt(this.studio.atlas.keys, this.path) ?? undefined;
  }

  /** The value, or the schema's default. */
  get valueOrDefault() {
    return this.value ?? this.shape.first('default');
  }

  key(name: string) {
    return new Setting(this.studio, [...this.path, name], this.shape.key(name), titleOfKey(name));
  }

  /** A lone item is a list of one. */
  get items() {
    const isList = Array.isArray(this.value);
    return listOf(this.value).map(
      (_, index) =>
        new Setting(
          this.studio,
          isList ? [...this.path, index] : this.path,
          this.shape.items,
          this.title,
        ),
    );
  }

  /** The steps of one drag are undone together. */
  set(value: Value | undefined, isDragged = false) {
    this.studio.set(this.path, value, isDragged ? this.path.join('.') : undefined);
  }

  append(item: Value) {
    this.set([...listOf(this.value), item]);
  }

  removeItem(index: number) {
    const rest = listOf(this.value).toSpliced(index, 1);
    this.set(rest.length ? rest : undefined);
  }

  /** The command's errors and warnings at this value, and with `isDeep`, inside it. */
  problems(isDeep: boolean): Problem[] {
    const { config, atlas, bakes } = this.studio;
    const path = [...layerOf(config, atlas, this.path), ...this.path];
    return bakes.problems.filter(
      ({ place, severity }) =>
        place &&
        severity !== 'note' &&
        startsWith(place.path, path) &&
        (isDeep || place.path.length === path.length),
    );
  }
}

/** The first problem only. The list beside the config has them all. */
export function FirstProblem({ problems: [problem] }: { problems: Problem[] }) {
  return problem ? <p class={`problem ${problem.severity}`}>{problem.message}</p> : null;
}

export function Row({
  setting,
  title,
  children,
}: {
  setting: Setting;
  title?: string;
  children: ComponentChildren;
}) {
  return (
    <div class="row" data-key={setting.path.join('.')} title={setting.shape.first('description')}>
      <span class={setting.value === undefined ? 'title unset' : 'title'}>
        {title ?? setting.title}
      </span>
      <div class="inputs">{children}</div>
      <FirstProblem problems={setting.problems(true)} />
    </div>
  );
}

interface CardProps {
  setting: Setting;
  title: string;
  onRemove?(): void;
  onRaise?(): void;
  children?: ComponentChildren;
}

export function Card({ setting, title, onRemove, onRaise, children }: CardProps) {
  return (
    <div class="card" role="group" aria-label={title} data-key={setting.path.join('.')}>
      <div class="card-title">
        <bdi>{title}</bdi>
        {onRaise && (
          <IconButton name={`Move ${title} up`} onClick={onRaise}>
            ↑
          </IconButton>
        )}
        {onRemove && (
          <IconButton name={`Remove ${title}`} onClick={onRemove}>
            ×
          </IconButton>
        )}
      </div>
      <FirstProblem problems={setting.problems(!children)} />
      {children}
    </div>
  );
}
