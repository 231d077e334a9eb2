// What the timeline shows: a lane for each emitter, and how many seconds they are drawn over.
import { extentOf } from '../../core/checks/curves.js';
import type { EmitterSettings } from '../../index.js';
import { type Track, tracksOf } from '../../timing/tracks.js';

export interface Lane extends Pick<Track, 'start' | 'end' | 'lastDeath'> {
  readonly emitter: EmitterSettings;
  /** It has births of its own to delay, unlike one that is only a child. */
  readonly isScheduled: boolean;
  /** The first moment of each burst, which is undefined for one that comes too late to fire. */
  readonly bursts: readonly (number | undefined)[];
  readonly repeats: readonly number[];
}

const MOST_MARKS = 20;
const LONGEST = 120;

export interface Ruler {
  readonly tracks: readonly Lane[];
  readonly length: number;
  /** It plays on past the ruler's end. */
  readonly isEndless: boolean;
}

export function planRuler(emitters: readonly EmitterSettings[]): Ruler {
  const tracks = tracksOf(emitters);
  const length = Math.max(0, ...tracks.map(roomFor)) || 5;
  return {
    tracks: tracks.map(laneOf),
    length: Math.min(Math.ceil(length * 4 - 1e-9) / 4, LONGEST),
    isEndless: tracks.some(({ lastDeath }) => lastDeath > LONGEST),
  };
}

/** A track with no end gets room for one turn, or for one life. */
function roomFor({ lastDeath, emitter: { delay, duration, loop, lifetime, timeScale } }: Track): number {
  if (Number.isFinite(lastDeath)) return lastDeath;
  // A child of a looping emitter never ends either, but its own duration means nothing.
  const shown = lifetime === 'forever' ? duration : Math.max(loop ? duration : 0, extentOf(lifetime)[1]);
  return (delay + shown) / (timeScale || 1);
}

function laneOf({ emitter, start, end, lastDeath, series }: Track): Lane {
  const { delay, duration, timeScale, rate, rateOverDistance } = emitter;
  const bursts = emitter.bursts.map(({ time }) => (time < duration ? (delay + time) / (timeScale || 1) : undefined));
  // Bursts too close to tell apart are shown as a stream.
  const repeats = series.flatMap(({ first, interval, count }) =>
    count > MOST_MARKS ? [] : Array.from({ length: count - 1 }, (_, cycle) => first + (cycle + 1) * interval),
  );
  const isScheduled = series.length > 0 || extentOf(rate)[1] > 0 || rateOverDistance > 0;
  return { emitter, isScheduled, start, end, lastDeath, bursts, repeats: repeats.slice(0, 10 * MOST_MARKS) };
}
