import { magnitude } from '../math/portable.js';
import { peakOf, RADIANS_PER_DEGREE } from '../modules/parameters.js';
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
  const drag = emitter.leastDrag ?? emitter.drag;
  const life = Math.min(longestLife(emitter), LONGEST_PUSH);
  speed += push * Math.min(life, drag > 0 ? 1 / drag : life);

  const drifts = enabledModules(emitter, 'velocityOverLife');
  for (const { x, y, z, radial } of drifts) speed += magnitude(peakOf(x), peakOf(y), peakOf(z)) + peakOf(radial);
  const gone = life * peakOf(emitter.speed) + widestShape(emitter);
  for (const orbit of enabledModules(emitter, 'orbit')) {
    const radius = magnitude(...emitter.position) + magnitude(...orbit.position) + gone;
    speed += Math.abs(orbit.speed) * RADIANS_PER_DEGREE * peakOf(orbit.curve) * radius;
  }
  for (const { multiplier } of drifts) speed *= Math.max(peakOf(multiplier), 1);
  return speed;
}

/** About how far from the emitter a birth can be. */
function widestShape(emitter: CheckedEmitter): number {
  const round = (['sphere', 'circle', 'cylinder', 'cone'] as const).flatMap((type) => enabledModules(emitter, type));
  const boxes = enabledModules(emitter, 'box');
  return Math.max(1, ...round.map(({ radius }) => radius), ...boxes.map(({ size }) => magnitude(...size) / 2));
}
