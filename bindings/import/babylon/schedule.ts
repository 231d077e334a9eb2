// Every time stays in the system's own units, and `timeScale` says how fast those pass.
import { extentOf } from '../../core/checks/curves.js';
import type { Curve, EmitterDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { asLifetime, notNegative } from '../toolkit/values.js';
import { hasDuration, readFactors, readOverDuration, readRange } from './values.js';

/** Babylon.js adds `updateSpeed` to its clock in each 1/60 s. */
export function timeScaleOf(system: Source): number {
  return round(60 * system.get('updateSpeed').number(0.01, 0));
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
  const delay = round((Math.floor(system.get('startDelay').number(0, 0)) / 1000) * timeScaleOf(system));
  const cycles = system.get('preWarmCycles').number(0, 0) * system.get('preWarmStepOffset').number(1, 0);
  if (cycles > 0 && delay > 0)
    system.get('startDelay').drop('Motes cannot prewarm an emitter that starts late, so it starts at once.');
  const longest = extentOf(lifetime)[1];
  const capacity = Math.floor(system.get('capacity').number(1e6, 1));
  const needed = Math.max(count, extentOf(rate)[1] * Math.min(longest, duration || longest));
  return {
    rate,
    bursts: count > 0 ? [{ count: Math.min(count, capacity) }] : [],
    ...(duration > 0 && { duration: Math.max(duration, 1e-6), loop: false }),
    delay: cycles > 0 ? 0 : delay,
    prewarm: round(cycles * system.get('updateSpeed').number(0.01, 0)),
    // Left out, it is derived, which takes less memory.
    capacity: capacity < needed && count < 0 ? capacity : undefined,
  };
}
