// Other tools act once a frame. An import plays, at any rate, as its original does at 60 frames a second.
import { extentOf, keysOf, sidesOf } from '../../core/checks/curves.js';
import type { Value } from '../../index.js';
import { channelsAt, curveOf, isLevel, type Key } from './keys.js';
import { clamp, round } from './numbers.js';
import { FEW, MOST_FRAMES } from './streams.js';
import { either, meanOf, traced } from './values.js';

export const FRAME = 1 / 60;

/** Keeps an event clear of a frame's boundary, where rounding would choose its frame. */
export const MARGIN = 1e-4;

/** Less than this share of a life falls within one cell of a curve's table. */
const SLIGHT = 0.002;

/** A time as a share of a typical life. */
export const shareOfLife = (time: number, lifetime: Value): number => time / Math.max(meanOf(lifetime), Math.abs(time));

/** How many steps pass before a clock that adds them up reads `time` or more. Rounding decides a boundary. */
export function framesUntil(time: number, step: number): number {
  if (time > MOST_FRAMES * step) return Math.ceil(time / step);
  let frames = 0;
  for (let clock = 0; clock < time; clock += step) frames++;
  return frames;
}

/** Particles that are born together with one lifetime all die in one frame, which has to be the same frame. */
export function inWholeFrames(lifetime: Value, step: number): Value {
  if (typeof lifetime !== 'number' || lifetime < step) return lifetime;
  const end = framesUntil(lifetime, step) * step;
  const margin = (2 * MARGIN * step) / FRAME;
  return round(clamp(lifetime, end - step + margin, end - margin));
}

/** A share of a life, which may differ between its start and its end. */
export type Lag = number | readonly [atBirth: number, atDeath: number];

/** The last of a crowd to be left are the longest lived, to whom the same time is a smaller share. */
export function lagOf(time: number, lifetime: Value): Lag {
  const [shortest, longest] = extentOf(lifetime);
  return [shareOfLife(time, lifetime), shareOfLife(time, longest - FEW * (longest - shortest))];
}

/** Keys by age, which come later by `lag`, or sooner if that is below 0. */
export function laggedKeys(keys: readonly Key[], lag: Lag): readonly Key[] {
  const [first, last] = typeof lag === 'number' ? [lag, lag] : lag;
  if (Math.abs(first) < SLIGHT || isLevel(keys)) return keys;
  const pace = 1 + first - last;
  return traced(
    (t) => channelsAt(keys, Math.max(t * pace - first, 0)),
    keys.map(([t]) => (t + first) / pace),
  );
}

export function lagged(value: Value, lag: Lag): Value {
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
