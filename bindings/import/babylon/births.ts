// Babylon.js bears particles as a step ends.
import { extentOf } from '../../core/checks/curves.js';
import { MAX_BURSTS } from '../../core/checks/limits.js';
import type { EmitterDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { framesUntil, inWholeFrames, MARGIN } from '../toolkit/stepping.js';
import {
  type Births,
  burstsOf,
  FEW,
  framesOf,
  isSlight,
  MOST_FRAMES,
  periodOf,
  steadied,
  UNEVEN,
  waitsOf,
} from '../toolkit/streams.js';
import { isCurved, mapped, meanOf } from '../toolkit/values.js';
import { birthsOf, type Clock } from './clock.js';

/** The share of a step that keeps a birth clear of its end. */
const CLEAR = 60 * MARGIN;

/** A prewarming step that is longer than the usual one by this share of a life leaves the stream in clumps. */
const COARSE = 0.045;

interface Timed extends EmitterDefinition {
  /** How long after the system's start the emitter's is. With prewarming, it is below 0. */
  readonly wait: number;
}

/** The end of the first step, or some share of it, whether or not that is one of prewarming. */
function firstStep(share: number, { step, warmSteps, warmStep }: Clock): number {
  return warmSteps > 0 ? (share - warmSteps) * warmStep : share * step;
}

export function single(count: number, clock: Clock, lifetime: Value): Timed {
  return {
    lifetime: clock.step > 0 ? inWholeFrames(lifetime, clock.step) : lifetime,
    rate: clock.rate,
    bursts: count > 0 ? [{ count }] : [],
    wait: firstStep(1 - CLEAR, clock),
  };
}

export function stream(system: Source, clock: Clock, lifetime: Value, room: number): Timed {
  const { rate, step, duration, warmSteps, warmStep } = clock;
  const [shortest, longest] = extentOf(lifetime);
  const [meanRate, life] = [meanOf(rate), meanOf(lifetime)];
  // A particle is there for part of a step beyond its life, and a step's births may be one above their mean.
  const isFull = room < extentOf(rate)[1] * (Math.min(longest, duration || longest) + step) + 1;
  // Left out, it is derived, which takes less memory.
  const capacity = isFull ? room : undefined;
  const refills = isFull && (duration === 0 || duration > shortest);
  // A full system comes in waves, which keep the timing that prewarming gave them.
  const waves = refills && room < meanRate * life;
  if (warmSteps > 0 && (waves || warmStep - step > COARSE * life))
    system
      .get('preWarmStepOffset')
      .approximate('Motes prewarms in steps of its own, so it starts with particles of other ages.');

  const births = birthsOf(clock);
  const perFrame = meanRate * step;
  const { earliest, latest, mean } = waitsOf(births, perFrame);
  // A few are each born in their own step, if they can be. A crowd has none between two ages, and so waits a little.
  const isInStep = !isCurved(rate) && earliest < latest && perFrame <= 1 && warmSteps === 0;
  const own = latest - Math.min(CLEAR, (latest - earliest) / 2);
  const share = isInStep ? own - 1 / perFrame : !isFull && perFrame > 1 ? 0.75 : 0.5;
  const slip = isInStep ? { count: 0, age: mean + 1 - own } : { count: Math.max(share * perFrame, 1), age: 0.25 };
  const span = Math.min(life, duration || Infinity, room / meanRate) / step;
  const warmFrames = Math.ceil((warmSteps * warmStep) / step - 0.5);
  // Prewarming hides a stream's thin start, but neither its thin end nor the waves of a full system.
  const crowd = Math.max(FEW * span, duration > 0 || isFull ? 0 : Math.min(warmFrames, span));
  if (births.some(Boolean) && !isSlight(slip, perFrame, crowd)) {
    const exact = stepByStep(births, clock, warmFrames);
    // A burst is born a little before its step ends, which must not bring its death forward a frame.
    const whole = isCurved(lifetime) ? mapped(lifetime, (time) => time + CLEAR * step) : inWholeFrames(lifetime, step);
    if (exact) return { ...exact, capacity, lifetime: whole };
    system.get('emitRate').approximate(UNEVEN);
  }
  const even = { rate, capacity, wait: firstStep(share, clock) };
  // Born at any moment of a step, a particle has to see as many frames as the original.
  if (isInStep && typeof lifetime === 'number') return { ...even, lifetime: round(framesUntil(lifetime, step) * step) };
  // A death makes room only as its step ends, which sets the pace of a full system.
  return { ...even, lifetime: refills && !isInStep ? mapped(lifetime, (time) => time + step / 4) : lifetime };
}

/** Every birth as a burst. */
function stepByStep(all: Births, { step, duration }: Clock, warmFrames: number): Timed | undefined {
  if (all.length >= MOST_FRAMES) return undefined;
  const loop = duration === 0;
  // The wait for the first birth is longer than the rest, so it stays out of a loop.
  const [first, ...later] = framesOf(all);
  const lead = loop && warmFrames === 0 ? first : 0;
  const births = steadied(all).slice(lead);
  const gaps = later.map((frame) => frame - first);
  const length = loop ? periodOf([births], gaps) : births.length;
  if (!length) return undefined;
  // A loop has to be back at these births once its prewarming is over.
  const turn = loop ? length - (warmFrames % length) : length;
  const bursts = burstsOf([...births.slice(turn, length), ...births.slice(0, turn)], step);
  if (bursts.length > MAX_BURSTS) return undefined;
  return {
    bursts,
    duration: round(loop ? length * step : Math.max(duration, (length - 1 + CLEAR) * step)),
    loop,
    wait: (1 - CLEAR + lead - warmFrames) * step,
  };
}
