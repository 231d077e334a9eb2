import { badArgument, toVector } from '../../core/checks/arguments.js';
import { suggest } from '../../core/checks/nearest.js';
import { type Color, type EffectDefinition, MotesError, type Point, toRgba } from '../../index.js';
import { type Conditions, MULTIPLIERS } from '../scene/conditions.js';
import type { Column } from '../tables/columns.js';

export const MOST_RUNS = 10_000_000;

/** The values to try for each setting, by its path, such as `emitters[0].drag`, `wind[0]` or `params.throttle`. */
export type Variations = Readonly<Record<string, readonly unknown[]>>;

/** What a run plays. */
export interface Subject {
  readonly definition: EffectDefinition;
  readonly conditions: Conditions;
}

/** Every combination of some settings' values, numbered with the last setting changing fastest. */
export class Grid {
  readonly size: number;
  /** A column for each setting: numbers if all its values are, and otherwise text. */
  readonly columns: readonly Column[];
  readonly #axes: readonly { path: string; keys: (string | number)[]; values: readonly unknown[] }[];

  constructor(vary: Variations) {
    if (typeof vary !== 'object' || vary === null || Array.isArray(vary))
      throw badArgument('an object with a list of values for each path', vary, 'vary');
    this.#axes = Object.entries(vary).map(([path, values]) => {
      if (!Array.isArray(values) || values.length === 0 || values.some((value) => value === undefined))
        throw badArgument(`a list of values for ${path}`, values, 'vary');
      return { path, keys: keysOf(path), values };
    });
    for (const [index, { path, keys }] of this.#axes.entries()) {
      const later = this.#axes.slice(index + 1).find((axis) => axis.keys.every((key, depth) => key === keys[depth]));
      if (later) throw refusal(`${later.path} would overwrite ${path}. Put it first.`);
    }
    this.size = this.#axes.reduce((size, { values }) => size * values.length, 1);
    this.columns = this.#axes.map(({ path, values }) => ({
      name: path,
      type: values.every((value) => typeof value === 'number') ? 'float64' : 'text',
    }));
  }

  /** A combination's values, as its columns hold them. */
  cells(combination: number): (number | string)[] {
    return this.#values(combination).map((value, index) =>
      this.columns[index].type === 'float64' || typeof value === 'string'
        ? (value as number | string)
        : JSON.stringify(value),
    );
  }

  /** As in "emitters[0].drag=2, emitters[0].speed=40". */
  describe(combination: number): string {
    return this.cells(combination)
      .map((cell, index) => `${this.#axes[index].path}=${cell}`)
      .join(', ');
  }

  byPath(combination: number): Record<string, unknown> {
    return Object.fromEntries(this.#values(combination).map((value, index) => [this.#axes[index].path, value]));
  }

  /** A subject with a combination's values in place. It shares all that is unchanged with the one given. */
  apply(subject: Subject, combination: number): Subject {
    return this.#values(combination).reduce<Subject>(({ definition, conditions }, value, index) => {
      const { keys } = this.#axes[index];
      if (!isCondition(keys))
        return { conditions, definition: withValue(definition, keys, value, '') as EffectDefinition };
      return {
        definition,
        conditions: withValue(withPartsOf(keys, definition, conditions), keys, value, '') as Conditions,
      };
    }, subject);
  }

  #values(combination: number): unknown[] {
    let stride = this.size;
    return this.#axes.map(({ values }) => {
      stride /= values.length;
      return values[Math.floor(combination / stride) % values.length];
    });
  }
}

function keysOf(path: string): (string | number)[] {
  if (!/^[\w$]+(\.[^.[\]]+|\[\d+\])*$/.test(path))
    throw refusal(`expected a path such as emitters[0].modules[1].bounce, got "${path}".`);
  const keys = (path.match(/[^.[\]]+/g) as string[]).map((key, depth, [first]) =>
    /^\d+$/.test(key) && !(first === 'params' && depth === 1) ? Number(key) : key,
  );
  if (keys[0] === 'wind' && typeof keys[1] === 'string')
    throw refusal(`the wind's parts are wind[0], wind[1] and wind[2].`);
  if (keys[0] === 'colliders' || keys[0] === 'scene')
    throw refusal('a scene cannot be varied. Move the emitter instead, or run a sweep for each scene.');
  if (keys.length === 1 && path !== 'dimensions' && !isCondition(keys))
    throw refusal(`a path starts at the effect, as in emitters[0].${path}, or is one of ${CONDITIONS}.`);
  return keys;
}

const CONDITIONS = ['wind', 'params.NAME', ...MULTIPLIERS].join(', ');

/** `params.NAME` is a parameter's value, and `params.NAME.max` part of its declaration. */
function isCondition([first, name, part]: readonly (string | number)[]): boolean {
  if (first === 'params') return name !== undefined && typeof part !== 'string';
  return first === 'wind' || MULTIPLIERS.some((multiplier) => multiplier === first);
}

/** One part of a vector is varied within the value that it would have had. */
function withPartsOf(
  [first, name, part]: readonly (string | number)[],
  definition: EffectDefinition,
  conditions: Conditions,
): Conditions {
  if (first === 'wind') return { ...conditions, wind: [...(conditions.wind ?? []), 0, 0, 0].slice(0, 3) };
  if (first === 'tint' && name !== undefined) return { ...conditions, tint: toRgba(conditions.tint ?? '#fff') };
  if (first !== 'params' || part === undefined) return conditions;
  const declared = Object.hasOwn(definition.params ?? {}, name) ? definition.params?.[name] : undefined;
  if (!declared)
    throw refusal(
      `the effect has no parameter "${name}". ${suggest(String(name), Object.keys(definition.params ?? {}))}`,
    );
  const whole = conditions.params?.[name] ?? declared.default;
  const parts =
    declared.type === 'color'
      ? toRgba((whole ?? '#fff') as Color)
      : declared.type === 'vector'
        ? toVector((whole ?? [0, 0]) as Point, 'vary')
        : whole;
  return { ...conditions, params: { ...conditions.params, [name]: parts } } as Conditions;
}

function withValue(node: unknown, [key, ...deeper]: (string | number)[], value: unknown, path: string): unknown {
  if (key === undefined) return value;
  if (typeof key === 'number') {
    if (!Array.isArray(node)) throw refusal(`${path} is not a list in this effect. Write it there, or vary it whole.`);
    if (key >= node.length) throw refusal(`there is no ${path}[${key}]: the list has ${node.length}, counted from 0.`);
    return node.map((item, index) => (index === key ? withValue(item, deeper, value, `${path}[${key}]`) : item));
  }
  const named = Array.isArray(node) ? node.findIndex((item) => item?.name === key) : -1;
  if (named >= 0) return withValue(node, [named, ...deeper], value, path);
  if (Array.isArray(node) && node.length > 0) {
    const meant = node.findIndex((item, index) => (item?.type ?? 'xyz'[index]) === key);
    throw refusal(
      `${path} has no "${key}" in this effect. Give a name that it has, or a place, as in ${path}[${Math.max(meant, 0)}].`,
    );
  }
  if (node !== undefined && (typeof node !== 'object' || Array.isArray(node)))
    throw refusal(`${path} has no "${key}" in this effect. Write it there, or vary ${path} whole.`);
  const fields = (node ?? {}) as Record<string, unknown>;
  const old = Object.hasOwn(fields, key) ? fields[key] : undefined;
  return { ...fields, [key]: withValue(old, deeper, value, path ? `${path}.${key}` : key) };
}

function refusal(reason: string): MotesError {
  return new MotesError('invalid-argument', reason, { path: 'vary' });
}
