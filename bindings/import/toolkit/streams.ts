// Other tools bear a frame's particles together, and Motes spreads a rate evenly. That tells in a brief or sparse stream.
import { MAX_BURSTS } from '../../core/checks/limits.js';
import type { BurstDefinition } from '../../index.js';
import { round } from './numbers.js';

/** How many are born in each frame. */
export type Births = readonly number[];

/** A schedule is followed for at least this many frames, and never for more than the second. */
export const [USUAL_FRAMES, MOST_FRAMES] = [600, 3600];

/** The share by which an even rate may miss a crowd's count or its mean age. */
const TOLERANCE = 0.045;

/** A crowd is worth matching from this share of its full size. */
export const FEW = 0.2;

/** A large count is kept from frame to frame while it is right to this share, which saves many bursts. */
const STEADY = 0.012;

/**
 * The waits, in frames, after which an even stream bears each particle in its own frame, and the wait at which they are
 * born as it starts, on average. There is no such wait unless `earliest` is below `latest`.
 */
export function waitsOf(births: Births, perFrame: number): { earliest: number; latest: number; mean: number } {
  let [earliest, latest, sum, born] = [-Infinity, Infinity, 0, 0];
  for (const [frame, count] of births.entries()) {
    if (count === 0) continue;
    earliest = Math.max(earliest, frame - born / perFrame);
    latest = Math.min(latest, frame + 1 - (born + count - 1) / perFrame);
    sum += count * (frame - (born + (count - 1) / 2) / perFrame);
    born += count;
  }
  // A span that only rounding leaves open is none.
  return born > 0 ? { earliest, latest: latest - 1e-6, mean: sum / born } : { earliest: 0, latest: 0, mean: 0 };
}

/** The warning for a stream that is kept as a rate, though the difference is not slight. */
export const UNEVEN = 'its births are spread evenly, and the frame by which that moves them shows in so few particles.';

/** How an even rate differs from the original. */
export interface Slip {
  /** By how many particles its count can be off. */
  readonly count: number;
  /** By how many frames its particles are too young or too old. */
  readonly age: number;
}

/** @param frames - How many frames' births the smallest crowd that matters holds. */
export function isSlight({ count, age }: Slip, perFrame: number, frames: number): boolean {
  return count <= TOLERANCE * perFrame * frames && age <= (TOLERANCE * (frames + 1)) / 2;
}

export function repeats(tracks: readonly Births[], period: number): boolean {
  return tracks.every((births) => births.every((count, frame) => count === (births[frame + period] ?? count)));
}

/** The first of `periods` at which the tracks are seen to repeat in full, or else the last. */
export function periodOf(tracks: readonly Births[], periods: readonly number[]): number | undefined {
  return periods.find((period) => 2 * period <= tracks[0].length && repeats(tracks, period)) ?? periods.at(-1);
}

/** The frames with any births. */
export const framesOf = (births: Births): number[] => births.flatMap((count, frame) => (count > 0 ? [frame] : []));

export function steadied(births: Births): Births {
  let held = 0;
  return births.map((count) => {
    if (Math.abs(count - held) > STEADY * count) held = count;
    return held;
  });
}

/** Bursts that bear just these, from a time of 0. It gives up once it has more than an emitter may. */
export function burstsOf(births: Births, step: number): Required<Pick<BurstDefinition, 'time' | 'count'>>[] {
  const left = [...births];
  const bursts = [];
  for (let first = 0; first < left.length && bursts.length <= MAX_BURSTS; ) {
    if (left[first] === 0) {
      first++;
      continue;
    }
    let [stride, cycles] = [1, 1];
    for (let tried = 1; first + tried * cycles < left.length; tried++) {
      let length = 1;
      while (left[first + tried * length] > 0) length++;
      if (length > cycles) [stride, cycles] = [tried, length];
    }
    const frames = Array.from({ length: cycles }, (_, cycle) => first + cycle * stride);
    const count = Math.min(...frames.map((frame) => left[frame]));
    for (const frame of frames) left[frame] -= count;
    bursts.push({ time: round(first * step), count, ...(cycles > 1 && { cycles, interval: round(stride * step) }) });
  }
  return bursts;
}
