// Every time stays in the system's own units, and `timeScale` says how fast those pass.
import { extentOf } from '../../core/checks/curves.js';
import type { Curve, EmitterDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { MARGIN, shareOfLife } from '../toolkit/stepping.js';
import { asLifetime, mapped, notNegative } from '../toolkit/values.js';
import { hasDuration, readFactors, readOverDuration, readRange } from './values.js';

/** Babylon.js adds `updateSpeed` to its clock in each 1/60 s. */
export const stepOf = (system: Source): number => system.get('updateSpeed').number(0.01, 0);

export function timeScaleOf(system: Source): number {
  return round(60 * stepOf(system));
}

export function readLifetime(system: Source): Value {
  const range = readRange(system, 'LifeTime', 1);
  const source = system.get('lifeTimeGradients');
  const byTime = readFactors(source);
  if (byTime === undefined || !hasDuration(system, source)) return asLifetime(range);
  const times = source.items().map((key) => key.get('gradient').number());
  if (Math.min(...times) > 0 || Math.max(...times) < 1)
    source.approximate(
      'outside its keys, Babylon.js bears particles that never die or show. Motes gives them a lifetime.',
    );
  return asLifetime(byTime);
}

/** Half a step, as a share of a life. */
export const halfStepOf = (system: Source): number => shareOfLife(stepOf(system) / 2, readLifetime(system));

export function readRate(system: Source): number | Curve {
  const steady = system.get('emitRate').number(10, 0);
  return notNegative(readOverDuration(system, 'emitRateGradients') ?? steady, system.get('emitRateGradients')) as
    | number
    | Curve;
}

export function schedule(system: Source, lifetime: Value): EmitterDefinition {
  const count = Math.floor(system.get('manualEmitCount').number(-1));
  const rate = count < 0 ? readRate(system) : 0;
  if (count >= 0) for (const key of ['emitRate', 'emitRateGradients']) system.get(key).settle();
  const duration = system.get('targetStopDuration').number(0, 0);
  const delay = Math.ceil((Math.floor(system.get('startDelay').number(0, 0)) * 60) / 1000) * stepOf(system);
  const warmStep = system.get('preWarmStepOffset').number(1, 0) * stepOf(system);
  const cycles = warmStep > 0 ? system.get('preWarmCycles').number(0, 0) : 0;
  if (cycles > 0 && delay > 0)
    system.get('startDelay').drop('Motes cannot prewarm an emitter that starts late, so it starts at once.');
  const [shortest, longest] = extentOf(lifetime);
  const capacity = Math.floor(system.get('capacity').number(1e6, 1));
  const needed = Math.max(count, extentOf(rate)[1] * Math.min(longest, duration || longest));
  const isFull = capacity < needed && count < 0;
  const refills = isFull && (duration === 0 || duration > shortest);
  // Particles are born as a step ends. A lone one waits half a step on average, and a crowd has none between two ages.
  const isCrowd = !isFull && extentOf(rate)[1] * stepOf(system) > 1;
  const wait = count >= 0 ? 1 - 60 * MARGIN : isCrowd ? 0.75 : 0.5;
  return {
    // A death makes room only as its step ends, which sets the pace of a full system.
    lifetime: refills ? mapped(lifetime, (time) => time + stepOf(system) / 4) : lifetime,
    rate,
    bursts: count > 0 ? [{ count: Math.min(count, capacity) }] : [],
    ...(duration > 0 && { duration: Math.max(duration, 1e-6), loop: false }),
    delay: cycles > 0 ? 0 : round(delay + wait * stepOf(system)),
    prewarm: round(Math.max(cycles - wait, 0) * warmStep),
    // Left out, it is derived, which takes less memory.
    capacity: isFull ? capacity : undefined,
  };
}
