// three.quarks' clock at 60 frames a second. It adds frames up, so rounding decides times that fall on a boundary.
import { FRAME } from '../toolkit/stepping.js';

/** Beyond this many frames, one more or less is of no account. */
const LONGEST = 3600;

/** How many frames pass before its clock reads `time` or more. */
export function framesUntil(time: number): number {
  if (time > LONGEST * FRAME) return Math.ceil(time / FRAME);
  let frames = 0;
  for (let clock = 0; clock < time; clock += FRAME) frames++;
  return frames;
}

/**
 * What a steady rate earns in one frame is rounded up, and born as the next starts. This gives the number born of
 * `frames` frames, and how long each waits beyond its even share of the time, the first being due at once. With
 * several in a frame that is the mean wait. With fewer it is a whole frame, so that each shows in its own frame, and
 * particles are then younger than the originals by `youth` on average.
 */
export function streamOf(rate: number, frames: number): { count: number; wait: number; youth: number } {
  let [count, owed, waited] = [0, 0, 0];
  for (let frame = 1; frame <= Math.min(frames, LONGEST); frame++) {
    owed += FRAME * rate;
    const born = Math.ceil(owed);
    waited += born * (frame * FRAME - (count + (born - 1) / 2) / rate);
    owed -= born;
    count += born;
  }
  const wait = rate < 60 ? FRAME : waited / count;
  return {
    count: frames > LONGEST ? Math.ceil(rate * frames * FRAME) : count,
    wait,
    youth: Math.max(wait - waited / count, 0),
  };
}
