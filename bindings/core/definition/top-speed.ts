import { magnitude } from '../math/portable.js';
import { peakOf } from '../modules/parameters.js';
import { longestLife } from './emission.js';
import { type CheckedEmitter, enabledModules } from './types.js';

/** For what no definition shows: a velocity from `emit` or a parent, the wind, or a moving effect. */
const UNFORESEEN_SPEED = 10;

/** Particles that live for ever are taken to speed up for this many seconds. */
const LONGEST_PUSH = 10;

/** How fast its particles are likely to go at most, for the capacity of children that are born by distance. */
export function likelyTopSpeed(emitter: CheckedEmitter): number {
  let gain = 1;
  for (const module of enabledModules(emitter, 'nozzle')) gain = Math.max(gain, peakOf(module.speed));
  for (const { min, max } of enabledModules(emitter, 'launchRange'))
    gain = Math.max(gain, magnitude(...min) + magnitude(...max));
  let speed = Math.max(gain * peakOf(emitter.speed), UNFORESEEN_SPEED);
  let push = magnitude(...emitter.acceleration);
  for (const module of emitter.modules)
    if (module.enabled && !module.type.includes('.') && 'strength' in module) push += peakOf(module.strength as number);
  for (const { force, curve } of enabledModules(emitter, 'force')) push += magnitude(...force) * peakOf(curve);
  for (const { curve } of enabledModules(emitter, 'speedOverLife')) speed = Math.max(speed, peakOf(curve));
  for (const module of enabledModules(emitter, 'path')) speed = Math.max(speed, peakOf(module.speed));
  for (const { target, arriveIn } of enabledModules(emitter, 'homing'))
    if (arriveIn > 0) speed += (2 * magnitude(...target)) / arriveIn;
  return (
    speed + push * Math.min(longestLife(emitter), emitter.drag > 0 ? 1 / emitter.drag : LONGEST_PUSH, LONGEST_PUSH)
  );
}
