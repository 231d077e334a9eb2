import { badArgument } from '../../core/checks/arguments.js';
import type { Span } from '../../timing/span.js';
import { MOST_FRAMES, type RenderOptions } from './options.js';

/** Frames at even intervals: the first is one interval after `from`. */
export interface Timeline {
  readonly from: number;
  readonly interval: number;
  readonly frames: number;
}

const DEFAULT_FPS = 30;
/** For an effect with no end and no loop, such as the galaxy. */
const ENDLESS_SECONDS = 2;

/** Fills in whatever of the start, the end, the rate and the count was left out. */
export function planTimeline(
  { seconds, from: start, fps }: RenderOptions,
  count: number | undefined,
  natural: Span,
): Timeline {
  const from = start ?? (seconds === undefined ? natural.start : 0);
  if (count !== undefined && fps !== undefined) return { from, interval: 1 / fps, frames: count };
  const naturalLength = natural.end - (natural.loops ? natural.start : from);
  const length = seconds !== undefined ? seconds - from : naturalLength > 0 ? naturalLength : ENDLESS_SECONDS;
  // At its very end, a one-shot has nothing left to show.
  const spare = seconds === undefined && !natural.loops && naturalLength > 0 ? 1 : 0;
  if (count !== undefined) return { from, interval: length / (count + spare), frames: count };
  const rate = fps ?? DEFAULT_FPS;
  const frames = Math.max(Math.round(length * rate), 1);
  if (frames > MOST_FRAMES)
    throw badArgument(`a time of at most ${MOST_FRAMES.toLocaleString('en-US')} frames`, length, 'seconds');
  return { from, interval: 1 / rate, frames };
}

export function timeOf({ from, interval }: Timeline, frame: number): number {
  return from + (frame + 1) * interval;
}
