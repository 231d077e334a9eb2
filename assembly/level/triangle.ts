// How a path meets one triangle, which has two sides and no inside.
import { heightOverFace, probe, Solid } from './probe';
import { Mesh, Shape } from './records';
import { vec, Work } from './scratch';
import { isHeld, meetProbed, offer, Seeking, trace } from './trace';

/** The corners are loaded. @inline */
export function meetTriangle(part: i32): void {
  if (findFace()) meetFace(part);
}

/** Returns whether the corners have one. @inline */
export function findFace(): bool {
  const a = vec(Work.cornerA);
  const b = vec(Work.cornerB);
  const c = vec(Work.cornerC);
  const bx = b.x - a.x;
  const by = b.y - a.y;
  const bz = b.z - a.z;
  const cx = c.x - a.x;
  const cy = c.y - a.y;
  const cz = c.z - a.z;
  const x = by * cz - bz * cy;
  const y = bz * cx - bx * cz;
  const z = bx * cy - by * cx;
  const area = sqrt(x * x + y * y + z * z);
  const factor = 1 / area;
  vec(Work.face).set(x * factor, y * factor, z * factor);
  return area > 0;
}

function meetFace(part: i32): void {
  const before = heightOverFace(vec(Work.from));
  const after = heightOverFace(vec(Work.to));
  if (trace.seeking !== Seeking.solids) {
    pierce(before, after, part);
    return;
  }
  const side = copysign<f64>(1, before);
  const isClear = trace.held
    ? side * before >= trace.reach - trace.give && side * after >= trace.reach - trace.slack / 4
    : side * before >= trace.reach - trace.slack && side * after > trace.reach + trace.slack;
  if (isClear) return;
  const distance = probe(Solid.triangle, vec(Work.from));
  if (distance < trace.slack / 2) leaveFace(before, part);
  else if (!(trace.isSunk && rises(before, after))) meetProbed(Solid.triangle, part, distance - trace.reach);
}

/** One that is lifted out of a floor must not trip on the next triangle of it. */
function rises(before: f64, after: f64): bool {
  return abs(after) >= trace.reach - trace.slack / 4 && copysign<f64>(1, after) * before > -trace.slack / 2;
}

/** One that is born in a triangle belongs in front of it, unless it is at rest and would lie on the back. */
function leaveFace(height: f64, part: i32): void {
  if (isHeld(trace.body, part)) return;
  const face = vec(Work.face);
  const normal = vec(Work.normal);
  const closing = -face.dot(vec(Work.way));
  // The path that it had before any contact tells what presses it.
  normal.difference(vec(trace.held ? Work.goal : Work.end), vec(Work.start));
  trace.body.turn(normal, -1);
  const pressing = -face.dot(normal);
  const rests = trace.body.shape === Shape.mesh && vec(Work.approach).magnitude === 0 && pressing !== 0;
  const side = copysign<f64>(1, rests ? pressing : trace.body.end.scaleZ);
  normal.copy(face);
  normal.scale(side);
  const gap = side * height - trace.reach;
  if (gap - side * closing < 0) offer(0, gap, part);
}

/** Where a line crosses the triangle. Only the way in counts for terrain, and for a trigger that is closed. */
function pierce(before: f64, after: f64, part: i32): void {
  if (before === 0 || (before > 0 ? after > 0 : after < 0)) return;
  const body = trace.body;
  let outward: f64 = 1;
  if (body.shape === Shape.mesh) outward = trace.seeking === Seeking.entries ? changetype<Mesh>(body.data).outward : 0;
  if (outward * body.end.scaleZ * before < 0) return;
  const share = before / (before - after);
  const point = vec(Work.sweepA);
  point.along(vec(Work.from), vec(Work.way), share);
  if (probe(Solid.triangle, point) > 1e-12 * (point.magnitude + vec(Work.from).magnitude + 1)) return;
  vec(Work.normal).copy(vec(Work.face));
  if (before < 0) vec(Work.normal).scale(-1);
  offer(share, 0, part);
}
