// The public forms of the functions in curves.ts, which trust their arguments.
import { badArgument } from './arguments.js';
import { check, FAIL_FAST } from './check.js';
import * as trusting from './curves.js';
import type { FieldKind } from './fields.js';
import type { Color, Curve, Gradient, Rgba } from './types.js';

/** A curve's value at t. At a jump, the later key holds. */
export function sampleCurve(curve: number | Curve, t: number): number {
  return trusting.sampleCurve(checked('curve', curve), finite(t));
}

/** A gradient's colour at t. */
export function sampleGradient(gradient: Gradient, t: number): Rgba {
  return trusting.sampleGradient(checked('gradient', gradient), finite(t));
}

/** A colour in any of its forms, as four numbers from 0 to 1. */
export function toRgba(color: Color): Rgba {
  return trusting.toRgba(checked('color', color));
}

function checked<T>(kind: FieldKind, input: T): T {
  const field = { kind, default: undefined, required: true, min: -Number.MAX_VALUE, max: Number.MAX_VALUE };
  return check(field, input, kind, FAIL_FAST) as T;
}

function finite(t: number): number {
  if (!Number.isFinite(t)) throw badArgument('a finite number', t, 't');
  return t;
}
