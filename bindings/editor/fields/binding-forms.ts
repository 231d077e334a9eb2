// Binding a field so that the effect looks as it did a moment before.

import { type Field, type ParamDefinition, sampleCurve } from '../../index.js';
import { type Binding, defaultOf, paramTypeFor, placeIn } from '../model/bindings.js';
import { clamp } from '../ui/gestures.js';
import { formOf, formsOf } from './forms.js';
import { roundUp, spanOf } from './numbers.js';

/** The part of a field that a parameter can stand for, if any. */
export function bindablePart(field: Field): Field | undefined {
  return field.bindable ? (field.forms?.[0] ?? field) : undefined;
}

export function suits(field: Field, { type }: ParamDefinition): boolean {
  return type === paramTypeFor(field) || (type === 'number' && field.uniform === true);
}

/** One number, vector or colour that is like a value of any form. */
function plainly(field: Field, value: unknown): unknown {
  const forms = formsOf(field);
  if (field.uniform && typeof value === 'number') return [value, value, value];
  const isPlain = formOf(forms, value) === forms[0] && (typeof value !== 'string' || paramTypeFor(field) === 'color');
  return isPlain ? value : forms[0].from(value);
}

/** A parameter that starts at the field's value. A number has room to move both ways. */
export function paramFor(field: Field, value: unknown): ParamDefinition {
  const type = paramTypeFor(field);
  const start = plainly(field, value) as number;
  if (type !== 'number') return { type, default: start as never };
  const [low, high] = spanOf(field);
  const reach = roundUp(2 * Math.abs(start));
  const min = Math.max(low < 0 || start < 0 ? -reach || low : 0, field.min ?? -Infinity);
  const max = Math.min(reach || high, field.max ?? Infinity);
  return { type, default: start, min: Math.min(min, start), max: Math.max(max, start) };
}

/** A number is mapped through a curve, unless its parameter already holds the field's value. */
export function bindingTo(name: string, param: ParamDefinition, field: Field, value: unknown): Binding {
  const now = plainly(field, value);
  const canMap = param.type === 'number' && (param.min ?? 0) < (param.max ?? 1);
  if (!canMap || typeof now !== 'number' || now === defaultOf(param)) return { param: name };
  const place = placeIn(param, defaultOf(param));
  const [first, last] = now === 0 ? [0, spanOf(field)[1] / 2] : place > 0 ? [0, now / place] : [now, 2 * now];
  const allowed = (end: number) => clamp(Number(end.toPrecision(4)), field.min ?? -Infinity, field.max ?? Infinity);
  const line = new Map([
    [0, allowed(first)],
    [1, allowed(last)],
  ]);
  // The field's bounds may have bent the line away from its value.
  const misses = Math.abs(sampleCurve([...line], place) - now) > 1e-3 * Math.abs(now);
  if (misses) line.set(place, now);
  return { param: name, curve: [...line].sort(([a], [b]) => a - b) };
}
