// Every time stays in the system's own units, and `timeScale` says how fast those pass.
import type { Curve, EmitterDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { lagged, shareOfLife } from '../toolkit/stepping.js';
import { asLifetime, meanOf, notNegative } from '../toolkit/values.js';
import { single, stream } from './births.js';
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
  return asLifetime(atBirth(byTime, system));
}

/** A starting value over the duration. Babylon.js reads it once the step of the birth has been counted. */
export function atBirth(value: Value, system: Source): Value {
  const duration = system.get('targetStopDuration').number(0, 0);
  return duration > 0 ? lagged(value, -Math.min(stepOf(system) / duration, 1)) : value;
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
  const capacity = Math.floor(system.get('capacity').number(1e6, 1));
  const clock = { rate, step: stepOf(system), duration, warmSteps: cycles, warmStep };
  const { wait, ...births } =
    meanOf(rate) * clock.step > 0
      ? stream(system, clock, lifetime, capacity)
      : single(Math.min(count, capacity), clock, lifetime);
  const start = cycles > 0 ? Math.min(wait, 0) : delay + wait;
  return {
    ...(duration > 0 && { duration: Math.max(duration, 1e-6), loop: false }),
    ...births,
    delay: round(Math.max(start, 0)),
    prewarm: round(Math.max(-start, 0)),
  };
}
