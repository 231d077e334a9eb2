// Other tools act once a frame. An import plays, at any rate, as its original does at 60 frames a second.
import { keysOf, sidesOf } from '../../core/checks/curves.js';
import type { Value } from '../../index.js';
import { channelsAt, curveOf, isLevel, type Key } from './keys.js';
import { either, meanOf, traced } from './values.js';

export const FRAME = 1 / 60;

/** Keeps an event clear of a frame's boundary, where rounding would choose its frame. */
export const MARGIN = 1e-4;

/** Less than this share of a life falls within one cell of a curve's table. */
const SLIGHT = 0.002;

/** A time as a share of a typical life. */
export const shareOfLife = (time: number, lifetime: Value): number => time / Math.max(meanOf(lifetime), Math.abs(time));

/** Keys by age, which come later by `lag` of a life, or sooner if that is below 0. */
export function laggedKeys(keys: readonly Key[], lag: number): readonly Key[] {
  if (Math.abs(lag) < SLIGHT || isLevel(keys)) return keys;
  return traced(
    (t) => channelsAt(keys, Math.max(t - lag, 0)),
    keys.map(([t]) => t + lag),
  );
}

export function lagged(value: Value, lag: number): Value {
  return either(
    sidesOf(value).map((side) =>
      typeof side === 'number'
        ? side
        : curveOf(
            laggedKeys(
              keysOf(side).map(([t, at]): Key => [t, [at]]),
              lag,
            ),
          ),
    ),
  );
}
