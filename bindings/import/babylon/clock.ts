// When Babylon.js bears particles, at 60 frames a second. It adds steps up, so rounding decides a boundary.
import { type Curve, sampleCurve } from '../../index.js';
import { framesUntil } from '../toolkit/stepping.js';
import { type Births, MOST_FRAMES, USUAL_FRAMES } from '../toolkit/streams.js';

export interface Clock {
  readonly rate: number | Curve;
  readonly step: number;
  /** 0 never ends. */
  readonly duration: number;
  readonly warmSteps: number;
  readonly warmStep: number;
}

/** From the start for a system that ends, and from the end of its prewarming for one that does not. */
export function birthsOf({ rate, step, duration, warmSteps, warmStep }: Clock): Births {
  let saved = 0;
  // Parts of a particle are saved up until they come to more than one.
  const pay = (earned: number) => {
    saved += earned - Math.floor(earned);
    const extra = saved > 1 ? Math.floor(saved) : 0;
    saved -= extra;
    return Math.floor(earned) + extra;
  };
  if (duration > 0) {
    const length = Math.min(framesUntil(duration, step), MOST_FRAMES);
    return Array.from({ length }, (_, frame) => pay(step * sampleCurve(rate, (frame * step) / duration)));
  }
  const steady = sampleCurve(rate, 0);
  for (let i = 0; i < Math.min(warmSteps, MOST_FRAMES); i++) pay(warmStep * steady);
  return Array.from({ length: USUAL_FRAMES }, () => pay(step * steady));
}
