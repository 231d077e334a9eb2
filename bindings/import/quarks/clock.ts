// three.quarks' clock at 60 frames a second. It adds frames up, so rounding decides times that fall on a boundary.
import { FRAME } from '../toolkit/stepping.js';
import { type Births, MOST_FRAMES, USUAL_FRAMES } from '../toolkit/streams.js';

export interface Clock {
  readonly duration: number;
  readonly loop: boolean;
  readonly rateAt: (t: number) => number;
  readonly times: readonly number[];
  /** What the last frame earns is born after the end. */
  readonly paysLast: boolean;
}

export interface Run {
  readonly stream: Births;
  /** For each burst, 1 in the frames in which it fires. */
  readonly firings: readonly Births[];
  /** The frames in which a loop starts again. */
  readonly laps: readonly number[];
  /** It was followed to its end, or through a whole loop. */
  readonly isWhole: boolean;
  /** The stream's last births come after the duration. */
  readonly overruns: boolean;
}

/** What a rate earns in one frame is rounded up, and born as the next starts. */
export function run({ duration, loop, rateAt, times, paysLast }: Clock): Run {
  const length = Math.min(Math.max(loop ? USUAL_FRAMES : 0, Math.ceil(duration / FRAME)) + 3, MOST_FRAMES);
  const stream: number[] = Array(length).fill(0);
  const firings = times.map(() => [...stream]);
  const laps: number[] = [];
  let [time, owed, fired] = [0, 0, 0];
  for (let frame = 0; frame < length; frame++) {
    const isOver = time > duration && !loop;
    if (time > duration && loop) {
      time -= duration;
      fired = 0;
      laps.push(frame);
    }
    if (!isOver || paysLast) stream[frame] = Math.max(Math.ceil(owed), 0);
    owed -= stream[frame];
    for (; times[fired] <= time; fired++) firings[fired][frame] = 1;
    if (isOver) return { stream, firings, laps, isWhole: true, overruns: stream[frame] > 0 };
    owed += FRAME * rateAt(time / duration);
    time += FRAME;
  }
  return { stream, firings, laps, isWhole: laps.length > 0, overruns: false };
}
