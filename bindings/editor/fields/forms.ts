// The forms that a field's value can take, and how to get from one to another without losing the look.

import { isObject } from '../../core/checks/json.js';
import {
  type Color,
  type Curve,
  type Field,
  type Gradient,
  type Interpolation,
  sampleCurve,
  sampleGradient,
  toRgba,
} from '../../index.js';
import { isBinding } from '../model/bindings.js';
import type { JsonObject } from '../model/json.js';
import { isFlat, spanOf } from './numbers.js';

export type Keys<T> = readonly (readonly [t: number, value: T])[];
export type Keyed<T> = Keys<T> | { readonly keys: Keys<T>; readonly interpolation?: Interpolation };

export type FormId =
  | 'constant'
  | 'range'
  | 'curve'
  | 'curves'
  | 'color'
  | 'colors'
  | 'randomGradient'
  | 'gradient'
  | 'boolean'
  | 'string'
  | 'choice'
  | 'word'
  | 'vector'
  | 'axes'
  | 'eachAxis'
  | 'list';

export interface Form {
  readonly id: FormId;
  readonly title: string;
  /** The part of an `either` field that this form belongs to, or the field itself. */
  readonly field: Field;
  matches(value: unknown): boolean;
  /** The nearest value of this form to one of any other. */
  from(value: unknown): unknown;
}

/** What every control takes. */
export interface ControlProps<T = unknown> {
  readonly field: Field;
  readonly label: string;
  readonly value: T;
  /** A bad entry is refused in its box. Otherwise it goes into the file, where it is marked. */
  readonly isStrict?: boolean;
  onChange(value: unknown): void;
}

export function keysOf<T>(keyed: Keyed<T>): Keys<T> {
  return 'interpolation' in keyed || !Array.isArray(keyed) ? (keyed as { keys: Keys<T> }).keys : keyed;
}

export function interpolationOf<T>(keyed: Keyed<T>): Interpolation {
  return (keyed as { interpolation?: Interpolation }).interpolation ?? 'linear';
}

export function keyed<T>(keys: Keys<T>, interpolation: Interpolation): Keyed<T> {
  return interpolation === 'linear' ? keys : { keys, interpolation };
}

/** Motes is the judge, since the controls go on to call it with the same value. */
function isTakenBy(read: (value: never, t: number) => unknown, value: unknown): boolean {
  try {
    read(value as never, 0);
    return true;
  } catch {
    return false;
  }
}

export const isColor = (value: unknown): value is Color => isTakenBy(toRgba, value);

/** Text counts, so that a mistyped number stays in its box to be put right. */
const isNumberLike = (value: unknown) => typeof value === 'number' || typeof value === 'string';
const isColorLike = (value: unknown) => typeof value === 'string' || isColor(value);
export const isCurve = (value: unknown): value is Curve => hasKeys(value) && isTakenBy(sampleCurve, value);
const isGradient = (value: unknown): value is Gradient => hasKeys(value) && isTakenBy(sampleGradient, value);
const isPairOf = (value: unknown, test: (side: unknown) => boolean) =>
  isObject(value) && test(value.min) && test(value.max);

function hasKeys(value: unknown): boolean {
  return Array.isArray(isObject(value) ? value.keys : value);
}

/** Every number that a value reaches at a key. */
export function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  if (isCurve(value)) return keysOf(value).map((key) => key[1]);
  return isObject(value) ? [value.min, value.max].flatMap(numbersIn) : [];
}

function colorsIn(value: unknown): Color[] {
  if (isColor(value)) return [value];
  if (isGradient(value)) return keysOf(value).map((key) => key[1]);
  return isObject(value) ? [value.min, value.max, value.gradient].flatMap(colorsIn) : [];
}

function numberForms(field: Field): Form[] {
  const reached = (value: unknown) =>
    [numbersIn(value), numbersIn(field.default), [spanOf(field)[0]]].find((list) => list.length) as number[];
  const least = (value: unknown) => Math.min(...reached(value));
  const most = (value: unknown) => Math.max(...reached(value));
  const asCurve = (value: unknown): unknown => {
    if (isCurve(value)) return value;
    if (isObject(value) && isCurve(value.max)) return value.max;
    return [
      [0, least(value)],
      [1, most(value)],
    ];
  };
  const middle = (value: unknown) => Number(((least(value) + most(value)) / 2).toPrecision(6));
  const sideOf = (value: unknown, side: string) => asCurve(isObject(value) && side in value ? value[side] : value);
  const forms: Omit<Form, 'field'>[] = [
    {
      id: 'constant',
      title: field.kind === 'number' ? 'Number' : 'Constant',
      matches: isNumberLike,
      from: (value) => (isCurve(value) ? sampleCurve(value, 0) || most(value) : middle(value)),
    },
    {
      id: 'range',
      title: 'Range',
      matches: (value) => isPairOf(value, isNumberLike),
      from: (value) => ({ min: least(value), max: most(value) }),
    },
    { id: 'curve', title: 'Curve', matches: isCurve, from: asCurve },
    {
      id: 'curves',
      title: 'Range of two curves',
      matches: (value) => isPairOf(value, (side) => isCurve(side) || isNumberLike(side) || isBinding(side)),
      from: (value) => ({ min: sideOf(value, 'min'), max: sideOf(value, 'max') }),
    },
  ];
  const allowed = { number: ['constant'], curve: ['constant', 'curve'] }[field.kind as string];
  return forms.filter(({ id }) => allowed?.includes(id) ?? true).map((form) => ({ ...form, field }));
}

function colorForms(field: Field): Form[] {
  const first = (value: unknown) => colorsIn(value)[0] ?? '#ffffff';
  const last = (value: unknown) => colorsIn(value).at(-1) ?? '#ffffff';
  const forms: Form[] = [
    { id: 'color', title: 'Color', field, matches: isColorLike, from: first },
    {
      id: 'colors',
      title: 'Between two colors',
      field,
      matches: (value) => isPairOf(value, (side) => isColorLike(side) || isBinding(side)),
      from: (value) => ({ min: first(value), max: last(value) }),
    },
    {
      id: 'randomGradient',
      title: 'Random from a gradient',
      field,
      matches: (value) => isObject(value) && isGradient(value.gradient),
      from: (value) => ({
        gradient: [
          [0, first(value)],
          [1, last(value)],
        ],
      }),
    },
  ];
  return field.kind === 'color' ? forms.slice(0, 1) : forms;
}

/** A value for each of X, Y and Z. */
function axisForms(field: Field, item: Field): Form[] {
  const [constant, range] = numberForms(item);
  const each = (value: unknown, form: Form) =>
    [0, 1, 2].map((axis) => form.from(Array.isArray(value) ? value[axis] : undefined));
  const matches = (value: unknown) => Array.isArray(value) && value.length <= 3 && value.every(isNumberLike);
  return [
    { id: 'axes', title: 'Constant', field: item, matches, from: (value) => each(value, constant) },
    {
      id: 'eachAxis',
      title: 'Each axis its own way',
      field,
      matches: Array.isArray,
      from: (value) => each(value, range),
    },
  ];
}

/** An end of a range is a field too, which may be anything but a range itself. */
export function endOf(field: Field): Field {
  return { ...field, kind: field.kind === 'startColor' ? 'color' : 'curve', required: true };
}

/** What a setting that was not set starts as: something that is allowed, and that hides nothing. */
export function firstValue(field: Field, name: string): unknown {
  if (field.nonZero) return [0, isFlat() ? -1 : 1, 0];
  if (field.unit === '×' && field.kind !== 'list') return 1;
  if (name === 'rate') return 10;
  return formsOf(field)[0].from(undefined);
}

export function formsOf(field: Field): Form[] {
  const only = (id: FormId, title: string, matches: Form['matches'], blank: unknown): Form[] => [
    { id, title, field, matches, from: () => field.default ?? blank },
  ];
  switch (field.kind) {
    case 'number':
    case 'curve':
    case 'value':
      return numberForms(field);
    case 'color':
    case 'startColor':
      return colorForms(field);
    case 'gradient':
      return only('gradient', 'Gradient', isGradient, [[0, '#ffffff']]);
    case 'boolean':
      return only('boolean', 'On or off', (value) => typeof value === 'boolean', true);
    case 'string':
      return only('string', 'Text', (value) => typeof value === 'string', '');
    case 'choice':
      return only('choice', 'Choice', (value) => typeof value === 'string', field.choices?.[0]);
    case 'vector':
      return only(
        'vector',
        'Vector',
        (value) =>
          Array.isArray(value)
            ? value.length <= 3 && value.every(isNumberLike)
            : Boolean(field.uniform) && typeof value === 'number',
        [0, 0, 0],
      );
    case 'list':
      return field.item?.kind === 'value' && field.maxItems === 3
        ? axisForms(field, field.item)
        : only('list', 'List', Array.isArray, []);
    case 'either':
      return (field.forms ?? []).flatMap((form) => (form.choices ? wordForms(form) : formsOf(form)));
    default:
      return [];
  }
}

function wordForms(field: Field): Form[] {
  return (field.choices ?? []).map((word) => ({
    id: 'word',
    title: titleOf(word),
    field,
    matches: (value) => value === word,
    from: () => word,
  }));
}

/** A word such as "forever" is text too, so it gets the first look. */
export function formOf(forms: readonly Form[], value: unknown): Form | undefined {
  return forms.find((form) => form.id === 'word' && form.matches(value)) ?? forms.find((form) => form.matches(value));
}

/** What a new entry of a list starts as. */
export function blankItem(item: Field, list: readonly unknown[]): unknown {
  if (!item.fields) return list.at(-1) ?? item.default;
  const needed = Object.entries(item.fields).filter(([, field]) => field.required);
  return Object.fromEntries(needed.map(([name, field]) => [name, Math.round(spanOf(field)[1] / 10)])) as JsonObject;
}

/** `rateOverDistance` becomes "Rate over distance". */
export function titleOf(name: string): string {
  const words = name
    .replace(/[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/(?<=[a-z])[A-Z]/g, ' $&')
    .replace(/3d$/, ' 3D')
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
