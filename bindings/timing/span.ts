import type { Effect } from '../index.js';
import { tracksOf } from './tracks.js';

/** A stretch of an effect's time, in seconds. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly loops: boolean;
  /** Whether every moment of it looks much the same. */
  readonly steady: boolean;
}

/** Neither settling nor a turn is given longer than this, however slow the effect. */
const LONGEST = 30;

/** A one-shot's whole life, or one turn of a loop that has reached its steady state. */
export function naturalSpan(effect: Effect): Span {
  const running = effect.emitters
    .map(({ settings }) => settings)
    .filter(({ enabled, timeScale }) => enabled && timeScale > 0);
  const longest = (times: readonly number[]) => Math.min(Math.max(0, ...times), LONGEST);
  const settled = longest(tracksOf(running).map((track) => track.settled));
  const looping = running.filter(({ loop }) => loop);
  if (looping.length === 0) return { start: 0, end: settled, loops: false, steady: false };
  return {
    start: settled,
    end: settled + longest(looping.map(({ duration, timeScale }) => duration / timeScale)),
    loops: true,
    steady: looping.every(({ bursts, rate }) => bursts.length === 0 && typeof rate === 'number'),
  };
}
