import type { Bindable, Color, Curve, Gradient, StartColor, Value, Vector, Vector3 } from './types.js';

/** The forms that a setting can take. */
export type FieldKind =
  | 'number'
  | 'boolean'
  | 'string'
  | 'choice'
  | 'vector'
  | 'color'
  | 'startColor'
  | 'curve'
  | 'value'
  | 'gradient'
  | 'list'
  | 'object'
  | 'record'
  | 'either'
  | 'module'
  | 'json';

/** What an editor shows of a field, and the bounds that are checked. */
export interface FieldOptions {
  /** What it does, for tooltips and reference pages. */
  readonly description?: string;
  /** What an editor shows beside the number, such as `degrees/s`. */
  readonly unit?: string;
  /** Bounds on a number, on each part of a vector, or on each value of a curve. */
  readonly min?: number;
  /** The upper bound, as `min` is the lower. */
  readonly max?: number;
  /** Only whole numbers are allowed. */
  readonly integer?: boolean;
  /** The span that a slider should offer, where it is narrower than the bounds. Not checked. */
  readonly slider?: readonly [min: number, max: number];
}

/**
 * One setting, as plain data. Checking, defaults, types, the JSON Schema and editors all derive from it.
 * `Input` is what a definition may hold, and `Checked` what `settings` then does.
 */
export interface Field<Input = unknown, Checked = Input> extends FieldOptions {
  /** The form that it takes. */
  readonly kind: FieldKind;
  /** Undefined when leaving the field out has a meaning of its own, or when it is `required`. */
  readonly default: Input | undefined;
  /** A definition must give it. */
  readonly required?: boolean;
  /** `{ param }` may stand for it, or for either end of its range. */
  readonly bindable?: boolean;
  /** `choice`: the words allowed. */
  readonly choices?: readonly string[];
  /** `vector`: one number may stand for all three. */
  readonly uniform?: boolean;
  /** `vector`: it gives a direction, so it cannot be zero. */
  readonly nonZero?: boolean;
  /** `list` and `record`: each entry's field. */
  readonly item?: Field;
  /** `list`: the fewest entries allowed. */
  readonly minItems?: number;
  /** `list` and `record`: the most entries allowed. */
  readonly maxItems?: number;
  /** `object`: its own fields. */
  readonly fields?: Fields;
  /** `either`: the forms to choose between. No two take the same JSON type. */
  readonly forms?: readonly Field[];
  /** Carries the types only; never set. */
  readonly types?: { readonly input: Input; readonly checked: Checked };
}

/** Fields by name. */
export type Fields = Readonly<Record<string, Field>>;

type Types<F extends Field> = NonNullable<F['types']>;

/** What a definition may say for these fields. */
export type InputOf<F extends Fields> = { readonly [K in keyof F]?: Types<F[K]>['input'] } & {
  readonly [K in keyof F as F[K]['required'] extends true ? K : never]: Types<F[K]>['input'];
};

/** These fields once checked, with defaults filled in. */
export type CheckedOf<F extends Fields> = { readonly [K in keyof F]: Types<F[K]>['checked'] };

type Extras = Omit<Field, 'kind' | 'default' | 'description' | 'types'>;

function ofKind<Input, Checked = Input>(kind: FieldKind) {
  return (fallback: Input, description: string, extras?: Extras): Field<Input, Checked> => ({
    kind,
    default: fallback,
    description,
    ...extras,
  });
}

export const number = ofKind<number>('number');
export const boolean = ofKind<boolean>('boolean');
export const string = ofKind<string>('string');
export const vector = ofKind<Vector, Vector3>('vector');
export const color = ofKind<Color>('color');
export const startColor = ofKind<StartColor>('startColor');
export const curve = ofKind<number | Curve>('curve');
export const value = ofKind<Value>('value');
export const gradient = ofKind<Gradient>('gradient');
export const json = ofKind<unknown>('json');

export function uniformVector(fallback: Vector, description: string, extras?: Extras): Field<Vector | number, Vector3> {
  return vector(fallback, description, { ...extras, uniform: true });
}

export function choice<const Word extends string>(
  fallback: NoInfer<Word>,
  choices: readonly Word[],
  description: string,
): Field<Word> {
  return { kind: 'choice', default: fallback, description, choices };
}

export function list<Input, Checked>(
  item: Field<Input, Checked>,
  fallback: readonly Input[],
  description: string,
  extras?: Extras,
): Field<readonly Input[], readonly Checked[]> {
  return { kind: 'list', default: fallback, description, item, ...extras };
}

export function object<F extends Fields>(fields: F, description: string): Field<InputOf<F>, CheckedOf<F>> {
  return { kind: 'object', default: {} as InputOf<F>, description, fields };
}

/** The first form gives the default, the description and the unit. */
export function either<A, CheckedA, B, CheckedB>(
  first: Field<A, CheckedA>,
  second: Field<B, CheckedB>,
): Field<A | B, CheckedA | CheckedB> {
  return {
    kind: 'either',
    default: first.default,
    description: first.description,
    unit: first.unit,
    forms: [first, second],
    ...(first.bindable && { bindable: true }),
  };
}

export function orWord<Input, Checked, const Word extends string>(field: Field<Input, Checked>, word: Word) {
  return either(field, choice(word, [word], ''));
}

export function bindable<Input, Checked>(field: Field<Input, Checked>): Field<Bindable<Input>, Checked> {
  return { ...field, bindable: true };
}

/** Entries of one form, under names of the author's choice. */
export function record<Input, Checked>(
  item: Field<Input, Checked>,
  description: string,
  extras?: Extras,
): Field<Readonly<Record<string, Input>>, Readonly<Record<string, Checked>> | undefined> {
  return { kind: 'record', default: undefined, description, item, ...extras };
}

export function optional<Input, Checked>(field: Field<Input, Checked>): Field<Input, Checked | undefined> {
  return { ...field, default: undefined };
}

export function required<Input, Checked>(field: Field<Input, Checked>): Field<Input, Checked> & { required: true } {
  return { ...field, default: undefined, required: true };
}
