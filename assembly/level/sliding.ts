// The rules for a particle that lies on a surface: whether it stays there, and what friction does to it.
import { Surface } from '../abi/batch';
import { batch, vec, Work } from './scratch';
import { particle } from './trace';
import { greater, lesser, Vec } from './vec';

/** Whether a speed into a surface is more than what presses the particle there could give it in a hop. @inline */
export function isBeyondHop(normal: Vec, inward: f64, speed: f64): bool {
  const before = vec(Work.approach);
  const after = vec(Work.startVelocity);
  const push = normal.x * (after.x - before.x) + normal.y * (after.y - before.y) + normal.z * (after.z - before.z);
  const pressure = greater(-normal.dot(vec(Work.pull)) - push / particle.span, 0);
  return inward > 1e-4 * speed + 1e-6 + pressure * lesser(greater(2 * batch().seconds, 1.0 / 30), 1.0 / 15);
}

/** Most particles slide for the whole step, and so share these. */
let solvedDecay: f64 = 0;
let kept: f64 = 1;
let mean: f64 = 1;
let pulled: f64 = 1;

function solveDecay(decay: f64): void {
  solvedDecay = decay;
  kept = decayed(decay);
  mean = decay < 1e-3 ? 1 - decay / 2 + (decay * decay) / 6 : (1 - kept) / decay;
  pulled = decay < 1e-3 ? 1 - decay / 3 : (2 * (1 - mean)) / decay;
}

/**
 * Gives the goal the friction of collision/friction.ts, over the `rest` of the step. The surface moves by `carry` in the
 * step, and ends it with its `own` velocity. @inline
 */
export function rub(surface: Surface, normal: Vec, carry: Vec, own: Vec, rest: f64): void {
  const span = particle.span;
  const seconds = span * rest;
  const decay = -Math.LN2 * surface.slideExponent * seconds;
  if (!(decay > 0)) return;
  if (decay !== solvedDecay) solveDecay(decay);
  const start = vec(Work.startVelocity);
  const acceleration = vec(Work.acceleration);
  const pull = vec(Work.pull);
  const velocity = vec(Work.goalVelocity);

  const wayLost = rest * (mean - 1);
  const wayPulled = ((seconds * seconds) / 2) * (pulled - mean);
  addAlong(
    vec(Work.goal),
    ((start.x + acceleration.x * (span / 2)) * span - carry.x) * wayLost + pull.x * wayPulled,
    ((start.y + acceleration.y * (span / 2)) * span - carry.y) * wayLost + pull.y * wayPulled,
    ((start.z + acceleration.z * (span / 2)) * span - carry.z) * wayLost + pull.z * wayPulled,
    normal,
  );

  const speedLost = kept - 1;
  const speedPulled = seconds * (mean - kept);
  addAlong(
    velocity,
    (velocity.x - own.x) * speedLost + pull.x * speedPulled,
    (velocity.y - own.y) * speedLost + pull.y * speedPulled,
    (velocity.z - own.z) * speedLost + pull.z * speedPulled,
    normal,
  );
}

/** Adds the part of a change that lies along a surface. @inline */
function addAlong(target: Vec, x: f64, y: f64, z: f64, normal: Vec): void {
  const off = x * normal.x + y * normal.y + z * normal.z;
  target.set(target.x + (x - normal.x * off), target.y + (y - normal.y * off), target.z + (z - normal.z * off));
}

/** e to the power of −x. The standard library's needs a table in memory. */
function decayed(x: f64): f64 {
  if (x > 40) return 0;
  const small = x / 256;
  let result = 1 - small * (1 - (small / 2) * (1 - (small / 3) * (1 - small / 4)));
  for (let round = 0; round < 8; round++) result *= result;
  return result;
}
