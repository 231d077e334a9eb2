import { type Sample, sampleEffect } from '../framing/sample.js';
import { dot, moved, scaled, type Triple } from '../framing/vectors.js';
import type { Effect } from '../index.js';
import { naturalSpan } from './span.js';

const MOMENTS_TRIED = 40;

/**
 * When an effect that is at its start will look its best: a loop in its steady state, or a one-shot at its fullest.
 *
 * @param advanceTo - Plays the effect on to a later time.
 */
export async function bestMoment(
  effect: Effect,
  dt: number,
  advanceTo: (time: number) => Promise<void>,
): Promise<number> {
  const search = searchMoments(effect, dt);
  for (let next = search.next(); ; next = search.next()) {
    if (next.done) return next.value;
    await advanceTo(next.value);
  }
}

/** As {@link bestMoment}, for a caller that cannot wait. */
export function bestMomentSync(effect: Effect, dt: number, advanceTo: (time: number) => void): number {
  const search = searchMoments(effect, dt);
  for (let next = search.next(); ; next = search.next()) {
    if (next.done) return next.value;
    advanceTo(next.value);
  }
}

/** Yields each time at which it needs to see the effect, and returns the best. */
function* searchMoments(effect: Effect, dt: number): Generator<number, number> {
  const span = naturalSpan(effect);
  const first = Math.max(Math.ceil(span.start / dt), 1);
  const last = Math.ceil(span.end / dt) + 1;
  if (span.steady || last === first) return first * dt;
  let best = { time: first * dt, score: 0 };
  for (let step = first; step <= last; step += Math.ceil((last - first) / MOMENTS_TRIED)) {
    yield step * dt;
    const score = sampleEffect(effect, 1000).reduce((sum, samples) => sum + fullness(samples), 0);
    if (score > best.score) best = { time: step * dt, score };
  }
  return best.time;
}

/** How much there is to see, times how far it has spread: a burst has all its particles at once, but in a heap. */
function fullness(samples: readonly Sample[]): number {
  const total = samples.reduce((sum, { weight }) => sum + weight, 0);
  if (total === 0) return 0;
  const centre = scaled(
    samples.reduce<Triple>((sum, { position, weight }) => moved(sum, position, weight), [0, 0, 0]),
    1 / total,
  );
  let ink = 0;
  let spread = 0;
  for (const { position, radius, weight } of samples) {
    const offset = moved(position, centre, -1);
    ink += weight * radius;
    spread += (weight * (dot(offset, offset) + radius * radius)) / total;
  }
  return ink * Math.sqrt(spread);
}
