// A stream as a rate, timed to come as near to three.quarks' frames as that can.
import type { Curve, EmitterDefinition } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import { FRAME, lagged, MARGIN } from '../toolkit/stepping.js';
import { type Births, type Slip, waitsOf } from '../toolkit/streams.js';
import { isCurved, meanOf, valueAt } from '../toolkit/values.js';

export type Timing = Required<Pick<EmitterDefinition, 'duration' | 'loop' | 'delay' | 'prewarm' | 'bursts'>> & {
  readonly rate: number | Curve;
};

interface EvenStream {
  readonly timing: Timing;
  readonly slip: Slip;
  /** By how long its particles are younger than the originals, on average. */
  readonly youth: number;
}

/** @param followsLoop - Starting values depend on the moment of birth, so the loop cannot move far. */
export function evenStream(timing: Timing, births: Births, followsLoop: boolean): EvenStream {
  const { duration, rate, prewarm, bursts } = timing;
  const interval = 1 / meanOf(rate);
  const perFrame = FRAME / interval;
  const { earliest, latest, mean } = waitsOf(births, perFrame);
  // A few are each born in their own frame. A crowd is born about the start of it.
  const isInStep = !isCurved(rate) && earliest < latest && perFrame <= 1;
  const frames = isCurved(rate) ? 1 : isInStep ? earliest : mean;
  const wait = frames * FRAME + MARGIN;
  const youth = isInStep ? earliest - mean : 0;
  const result = (moved: Timing, error = 0): EvenStream => {
    const late = Math.abs(error) / FRAME;
    const count = isInStep && late === 0 ? 0 : Math.max(perFrame * (0.5 + late), 1);
    return { timing: moved, slip: { count, age: late + (isInStep ? youth : 0.25) }, youth: youth * FRAME };
  };

  // three.quarks bears its first particle within a frame, and Motes after a whole interval.
  if (!timing.loop) {
    const moved = postponed(timing, wait);
    const later = moved ?? timing;
    const total = births.reduce((sum, count) => sum + count);
    const isEven = !isCurved(rate) && bursts.every(({ time = 0 }) => time < duration - FRAME);
    const [least, most] = [total - 0.99, total - 0.01].map((count) => count * interval);
    const first = { time: firstBirth(rate, duration), count: 1 };
    const end = isEven && duration < 59 ? clamp(duration, least, Math.max(most, duration - 2 * FRAME)) : duration;
    const whole = interval < 0.002 ? later : { ...later, duration: round(end), bursts: [first, ...later.bursts] };
    return result(whole, moved ? 0 : wait);
  }
  const lead = interval - wait;
  // Starting values are read at the moment of birth, so only the rate waits.
  if (followsLoop && prewarm > 0 && lead < FRAME)
    return result({ ...timing, rate: lagged(rate, wait / duration) as number | Curve }, isCurved(rate) ? 0 : lead);
  const moved = lead < FRAME || !(isCurved(rate) || followsLoop) ? postponed(timing, -lead) : undefined;
  return result(moved ?? timing, moved ? 0 : lead);
}

/** Starts the loop later, or sooner, with each burst at its old moment. Undefined if one would then fall outside it. */
function postponed(timing: Timing, seconds: number): Timing | undefined {
  const bursts = timing.bursts.map((burst) => ({ ...burst, time: round((burst.time ?? 0) - seconds) }));
  if (bursts.some(({ time }) => time < 0 || time >= timing.duration)) return undefined;
  const start = round(timing.delay - timing.prewarm + seconds);
  return { ...timing, delay: Math.max(start, 0), prewarm: Math.max(-start, 0), bursts };
}

function firstBirth(rate: number | Curve, duration: number): number {
  let time = 0;
  while (time < duration && valueAt(rate, (time + duration / 256) / duration) === 0) time += duration / 256;
  return round(Math.min(time, duration - MARGIN));
}
