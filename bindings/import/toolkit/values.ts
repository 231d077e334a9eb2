// Arithmetic on the curves and ranges of an effect.
import { extentOf, keysOf, sidesOf } from '../../core/checks/curves.js';
import { type Curve, sampleCurve, type Value } from '../../index.js';
import { curveOf, type Key, MOST_KEYS, sampled, simplified } from './keys.js';
import { between, clamp, ordered, RADIANS_PER_DEGREE, round } from './numbers.js';
import type { Source } from './source.js';

/** Small enough to tell the two sides of a jump apart, and to vanish in rounding. */
const HAIR = 1e-12;

/** Keys for a function that is straight between its `corners`, and may jump at them. */
export function traced(at: (t: number) => readonly number[], corners: readonly number[]): Key[] {
  const times = [...new Set([0, ...corners.map((t) => clamp(t, 0, 1)), 1])].sort((a, b) => a - b);
  const keys = simplified(
    times.flatMap((t) => {
      const [before, after] = [t === 0 ? HAIR : t - HAIR, t === 1 ? t - HAIR : t + HAIR].map((near) =>
        at(near).map(round),
      );
      const jumps = before.some((channel, i) => Math.abs(channel - after[i]) > 1e-6 * (1 + Math.abs(channel)));
      return (jumps ? [before, after] : [after]).map((channels): Key => [round(t), channels]);
    }),
  );
  return keys.length > MOST_KEYS ? simplified(sampled(at)) : keys;
}

/** A curve that follows a smooth function. */
export function fitted(at: (t: number) => number): number | Curve {
  return curveOf(simplified(sampled((t) => [at(t)])));
}

/** A uniform choice between two numbers or curves, in either order. */
export function either([a, b = a]: readonly (number | Curve)[]): Value {
  return between(typeof a === 'number' && typeof b === 'number' ? ordered(a, b) : [a, b]);
}

export function mapped(value: Value, change: (number: number) => number): Value {
  return either(
    sidesOf(value).map((side) =>
      typeof side === 'number' ? round(change(side)) : curveOf(keysOf(side).map(([t, at]) => [t, [change(at)]])),
    ),
  );
}

export const times = (value: Value, factor: number): Value => mapped(value, (number) => number * factor);

export const inDegrees = (radians: Value): Value => times(radians, 1 / RADIANS_PER_DEGREE);

/** What is left of a value at one t: a number or a range. */
export function valueAt(value: Value, t: number): Value {
  return either(sidesOf(value).map((side) => round(sampleCurve(side, t))));
}

/** Over both t and the range. */
export function meanOf(value: Value): number {
  const samples = sidesOf(value).flatMap((side) =>
    Array.from({ length: 64 }, (_, i) => sampleCurve(side, (i + 0.5) / 64)),
  );
  return round(samples.reduce((sum, sample) => sum + sample) / samples.length);
}

export const isRange = (value: Value): boolean => sidesOf(value).length > 1;

export const isCurved = (value: Value): boolean => sidesOf(value).some((side) => typeof side !== 'number');

/** For a setting that Motes takes only from 0 up. A curve's slight overshoot needs no warning. */
export function notNegative(value: Value, source: Source): Value {
  const [least, most] = extentOf(value);
  if (least < -0.01 * most) source.approximate('it goes below 0, where it is taken as 0.');
  return least < 0 ? mapped(value, (number) => Math.max(number, 0)) : value;
}

/** Motes needs every particle to live for some time. */
export function asLifetime(value: Value): Value {
  return mapped(value, (seconds) => Math.max(seconds, 1e-6));
}
