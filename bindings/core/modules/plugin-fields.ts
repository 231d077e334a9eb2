import { channelsOf, toRgba } from '../checks/curves.js';
import type { Field, FieldOptions } from '../checks/fields.js';
import type { Color, Curve, Gradient, Rgba, Vector, Vector3 } from '../checks/types.js';
import { TABLE_CELLS } from '../memory/generated/layout.js';
import { curveTable } from './parameters.js';

/** A curve field, as a hook receives it. */
export interface CurveSampler {
  /** The value at t, from 0 to 1. Allocates nothing. */
  sample(t: number): number;
}

/** A gradient field, as a hook receives it. */
export interface GradientSampler {
  /** The colour at t, from 0 to 1, in an array that the next call reuses. */
  sample(t: number): Readonly<Rgba>;
}

function ofKind<Input, InHook = Input>(kind: Field['kind']) {
  return (defaultValue: Input, options?: FieldOptions): Field<Input, InHook> => ({
    ...options,
    kind,
    default: defaultValue,
  });
}

/** A plugin's fields of these kinds can all be bound to parameters. */
export const BINDABLE_KINDS = ['number', 'vector', 'color', 'curve'];

/** Declares a plugin's fields. Each takes its default first, and is checked, saved and edited like a built-in one. */
export const field = {
  /** A number. */
  number: ofKind<number>('number'),
  /** True or false. */
  boolean: ofKind<boolean>('boolean'),
  /** Hooks get `[x, y, z]`. */
  vector: ofKind<Vector, Vector3>('vector'),
  /** Hooks get `[r, g, b, a]`, from 0 to 1. */
  color: ofKind<Color, Readonly<Rgba>>('color'),
  /** A number or a curve. Hooks get a {@link CurveSampler}. */
  curve: ofKind<number | Curve, CurveSampler>('curve'),
  /** Hooks get a {@link GradientSampler}. */
  gradient: ofKind<Gradient, GradientSampler>('gradient'),
  /** One word of several. */
  choice<const Word extends string>(
    defaultValue: NoInfer<Word>,
    choices: readonly Word[],
    options?: FieldOptions,
  ): Field<Word> {
    return { ...options, kind: 'choice', default: defaultValue, choices };
  },
};

/** A checked value in the form that hooks get. */
export function forHook({ kind }: Field, value: unknown): unknown {
  if (kind === 'color') return Object.freeze(toRgba(value as Color));
  if (kind === 'curve') return new SampledCurve(value as Curve);
  if (kind === 'gradient') return new SampledGradient(value as Gradient);
  return value;
}

/** A bound field of a hook, brought up to date from the numbers in `from`. Only the first call allocates. */
export function updateForHook(
  fields: Record<string, unknown>,
  name: string,
  { kind }: Field,
  from: Float64Array,
): void {
  if (kind === 'number') {
    if (fields[name] !== from[0]) fields[name] = from[0];
  } else if (kind === 'curve') {
    fields[name] ??= new Level();
    (fields[name] as Level).value = from[0];
  } else {
    fields[name] ??= [];
    for (let lane = 0; lane < (kind === 'color' ? 4 : 3); lane++) (fields[name] as number[])[lane] = from[lane];
  }
}

class Level implements CurveSampler {
  value = 0.5;

  sample(): number {
    return this.value;
  }
}

/** The table that the kernels would use, so that a plugin and a built-in module agree. */
class SampledCurve implements CurveSampler {
  readonly #table: Float32Array;

  constructor(curve: number | Curve) {
    this.#table = curveTable(curve, 1);
  }

  sample(t: number): number {
    const place = (t > 0 ? Math.min(t, 1) : 0) * TABLE_CELLS;
    const cell = place | 0;
    return this.#table[2 * cell] + this.#table[2 * cell + 1] * (place - cell);
  }
}

class SampledGradient implements GradientSampler {
  readonly #channels: SampledCurve[];
  readonly #color: Rgba = [0.5, 0.5, 0.5, 0.5];

  constructor(gradient: Gradient) {
    this.#channels = channelsOf(gradient).map((channel) => new SampledCurve(channel));
  }

  sample(t: number): Readonly<Rgba> {
    for (let channel = 0; channel < 4; channel++) this.#color[channel] = this.#channels[channel].sample(t);
    return this.#color;
  }
}
