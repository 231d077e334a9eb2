// Parameters, and the `{ "param" }` bindings that name them. Any of this may be asked of a faulty effect.
import { isObject } from '../../core/checks/json.js';
import { paramFields } from '../../core/definition/effect-fields.js';
import { type Curve, type Field, type ParamDefinition, sampleCurve } from '../../index.js';
import type { JsonObject } from './json.js';

export type ParamType = ParamDefinition['type'];
export type Params = Readonly<Record<string, ParamDefinition>>;
export type Binding = JsonObject & { readonly param: string; readonly curve?: unknown };

export const isBinding = (value: unknown): value is Binding => isObject(value) && typeof value.param === 'string';

/** Those that have a type, less any bound that is not a number. */
export function paramsOf({ params }: { readonly params?: unknown }): Params {
  const isUsable = ([key, value]: [string, unknown]) => typeof value === 'number' || (key !== 'min' && key !== 'max');
  const typed = Object.entries(isObject(params) ? params : {}).flatMap(([name, param]) =>
    isObject(param) && paramFields.type.choices?.includes(param.type as string)
      ? [[name, Object.fromEntries(Object.entries(param).filter(isUsable))]]
      : [],
  );
  return Object.fromEntries(typed);
}

export function paramTypeFor({ kind }: Field): ParamType {
  return kind === 'vector' ? 'vector' : kind === 'color' || kind === 'startColor' ? 'color' : 'number';
}

/** What a parameter holds until it is set. */
export function defaultOf({ type, default: given, min = -Infinity, max = Infinity }: ParamDefinition): unknown {
  return given ?? { number: Math.min(Math.max(0, min), max), vector: [0, 0, 0], color: '#ffffff' }[type];
}

/** Where a number lies between the ends of its parameter's curves, from 0 to 1. */
export function placeIn({ min = 0, max = 1 }: ParamDefinition, value: unknown): number {
  return typeof value === 'number' ? Math.min(Math.max((value - min) / (max - min), 0), 1) || 0 : 0;
}

/** A copy with each binding replaced. Whatever holds none keeps its identity. */
export function mapBindings<T>(value: T, replace: (binding: Binding) => unknown): T {
  if (isBinding(value)) return replace(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value) && value.every((each) => typeof each === 'number')) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, mapBindings(each, replace)] as const);
  if (entries.every(([key, each]) => each === (value as JsonObject)[key])) return value;
  return (Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries)) as T;
}

export function bindingsIn(value: unknown): Binding[] {
  const found: Binding[] = [];
  mapBindings(value, (binding) => found.push(binding) && binding);
  return found;
}

/** What a binding stands for, while its parameter has a value from `values` or else its default. */
export function valueOfBinding({ param: name, curve }: Binding, params: Params, values: JsonObject = {}): unknown {
  if (!Object.hasOwn(params, name)) return undefined;
  const value = Object.hasOwn(values, name) ? values[name] : defaultOf(params[name]);
  if (curve === undefined) return value;
  try {
    return Number(sampleCurve(curve as Curve, placeIn(params[name], value)).toPrecision(6));
  } catch {
    return undefined;
  }
}
