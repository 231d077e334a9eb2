// The two commonest steps near a still mesh: to miss it, and to lie on one face throughout. They have the bits that
// respond.ts would give them, for much less work. Anything else is left to it, and a test holds the two together.
import { Outcome } from '../abi/batch';
import { answer } from './answers';
import { crossedFences, isAtFence, nearestFence } from './fences';
import { toStillBody } from './frames';
import { fenceForeseen, isAllFenced, loadCorners } from './leaves';
import { isClearOfPlanes } from './planes';
import { heightOverFace, isOverFace } from './probe';
import { Body, bodyAt, Shape } from './records';
import { batch, vec, Work } from './scratch';
import { isBeyondHop, rub } from './sliding';
import { walkBodies } from './sweep';
import { particle, skinnedRadius, trace } from './trace';
import { findFace } from './triangle';
import { Vec } from './vec';
import { bodyWalk, triangleWalk } from './walk';

/** For a still body, when no other is near. Returns whether the particle's step is settled. */
export function skim(body: Body): bool {
  if (body.shape !== Shape.mesh || particle.life < 1 || !isClearOfPlanes(vec(Work.end))) return false;
  trace.reach = skinnedRadius();
  toStillBody(vec(Work.from), vec(Work.start), body);
  aim(vec(Work.end), body);
  if (!fenceForeseen(body)) return false;
  // One that lies on a face is sure to cross that fence.
  if (!isAtFence() && !crossedFences(1)) return isAllFenced(body);

  const support = nearestFence();
  loadCorners(body, triangleWalk().leaf(support));
  if (!slide(body)) return false;
  const end = vec(Work.goal);
  aim(end, body);
  if (!isClearOfPlanes(end) || !isOnlyBody(body, end) || !isAllFenced(body)) return false;
  if (crossedFences(1) & ~((<u64>1) << support)) return false;
  answer(Outcome.moved, end, vec(Work.goalVelocity), particle.span);
  return true;
}

/** Ends the piece at this point of the world. @inline */
function aim(end: Vec, body: Body): void {
  toStillBody(vec(Work.to), end, body);
  vec(Work.way).difference(vec(Work.to), vec(Work.from));
}

/** @inline */
function isOnlyBody(body: Body, end: Vec): bool {
  const walk = bodyWalk();
  if (walkBodies(vec(Work.start), end)) return true;
  for (let slot = walk.next(); slot >= 0; slot = walk.next()) if (bodyAt(slot) !== body) return false;
  return true;
}

/** If the particle starts on the loaded triangle's face, and is pressed to it, sets the goal along that face. @inline */
function slide(body: Body): bool {
  const from = vec(Work.from);
  if (batch().surface(0).stops || !findFace() || !isOverFace(from)) return false;
  const normal = vec(Work.face);
  const height = heightOverFace(from);
  normal.scale(copysign<f64>(1, height));
  const gap = abs(height) - trace.reach;
  const closing = -normal.dot(vec(Work.way));
  if (!(abs(gap) <= trace.slack && closing > 0 && gap < closing)) return false;

  const point = vec(Work.first);
  point.along(from, normal, -gap);
  body.turn(point, 1);
  point.add(body.end.position, 1);
  body.turn(normal, 1);
  // Its speed could only add to the allowance.
  if (isBeyondHop(normal, -normal.dot(vec(Work.approach)), 0)) return false;

  const end = vec(Work.goal);
  const velocity = vec(Work.goalVelocity);
  const still = vec(Work.second);
  end.copy(vec(Work.end));
  velocity.copy(vec(Work.endVelocity));
  still.set(0, 0, 0);
  rub(batch().surface(0), normal, still, still, 1);
  const depth = normal.dot(point) - normal.dot(end);
  if (!(depth > trace.slack / 256)) return false;
  end.add(normal, depth);
  const inward = -normal.dot(velocity);
  if (inward > 1e-12 * velocity.magnitude) velocity.add(normal, inward);
  return true;
}
