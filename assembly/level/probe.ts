// The distance from a point to one convex solid, and the way in which it grows. A sweep needs to know no more.
import { vec, Work } from './scratch';
import { Vec } from './vec';

export enum Solid {
  /** Its normal is in `halves`. */
  plane,
  /** Its radius, and half the line between the caps' centres, are in `halves`. A sphere has no line. */
  capsule,
  /** `center` and `halves`. */
  box,
  /** The corners, and their unit `face`. */
  triangle,
}

/** Writes the `normal`. Below 0, the point is inside. @inline */
export function probe(solid: Solid, point: Vec): f64 {
  if (solid === Solid.triangle) return probeTriangle(point);
  if (solid === Solid.capsule) return probeCapsule(point);
  if (solid === Solid.box) return probeBox(point);
  vec(Work.normal).copy(vec(Work.halves));
  return point.dot(vec(Work.halves));
}

function probeCapsule(point: Vec): f64 {
  const halves = vec(Work.halves);
  const normal = vec(Work.normal);
  const y = abs(point.y) > halves.y ? point.y - copysign(halves.y, point.y) : 0;
  const length = sqrt(point.x * point.x + y * y + point.z * point.z);
  const factor = 1 / length;
  // From the very middle, many ways out are as short.
  if (length > 1e-30) normal.set(point.x * factor, y * factor, point.z * factor);
  else normal.setAxis(halves.y > 0 ? 0 : 1, 1);
  return length - halves.x;
}

/** The distance is that from the farthest face's plane, so corners stay square and a normal is always a face's. */
function probeBox(point: Vec): f64 {
  const halves = vec(Work.halves);
  const offset = vec(Work.probeA);
  offset.difference(point, vec(Work.center));
  const x = abs(offset.x) - halves.x;
  const y = abs(offset.y) - halves.y;
  const z = abs(offset.z) - halves.z;
  const axis = y >= x && y >= z ? 1 : x >= z ? 0 : 2;
  vec(Work.normal).setAxis(axis, offset.part(axis) < 0 ? -1 : 1);
  return axis === 1 ? y : axis === 0 ? x : z;
}

function probeTriangle(point: Vec): f64 {
  const a = vec(Work.cornerA);
  const b = vec(Work.cornerB);
  const c = vec(Work.cornerC);
  const normal = vec(Work.normal);
  const face = vec(Work.face);
  let nearest = f64.POSITIVE_INFINITY;
  nearest = nearerOnEdge(point, a, b, nearest);
  nearest = nearerOnEdge(point, b, c, nearest);
  nearest = nearerOnEdge(point, c, a, nearest);
  if (nearest < f64.POSITIVE_INFINITY && nearest > 1e-60) {
    const distance = sqrt(nearest);
    normal.scale(1 / distance);
    return distance;
  }
  const height = heightOverFace(point);
  normal.copy(face);
  if (height < 0) normal.scale(-1);
  return abs(height);
}

/** @inline */
export function heightOverFace(point: Vec): f64 {
  const a = vec(Work.cornerA);
  const face = vec(Work.face);
  return (point.x - a.x) * face.x + (point.y - a.y) * face.y + (point.z - a.z) * face.z;
}

/** Whether the nearest of the triangle is straight below the point. @inline */
export function isOverFace(point: Vec): bool {
  const a = vec(Work.cornerA);
  const b = vec(Work.cornerB);
  const c = vec(Work.cornerC);
  return isInsideEdge(point, a, b) && isInsideEdge(point, b, c) && isInsideEdge(point, c, a);
}

/** @inline */
function isInsideEdge(point: Vec, from: Vec, to: Vec): bool {
  const face = vec(Work.face);
  const ex = to.x - from.x;
  const ey = to.y - from.y;
  const ez = to.z - from.z;
  const x = point.x - from.x;
  const y = point.y - from.y;
  const z = point.z - from.z;
  return (ey * z - ez * y) * face.x + (ez * x - ex * z) * face.y + (ex * y - ey * x) * face.z >= 0;
}

/** If the point is outside this edge and nearer to it than `nearest`, squared, writes the way from it. @inline */
function nearerOnEdge(point: Vec, from: Vec, to: Vec, nearest: f64): f64 {
  if (isInsideEdge(point, from, to)) return nearest;
  const ex = to.x - from.x;
  const ey = to.y - from.y;
  const ez = to.z - from.z;
  let x = point.x - from.x;
  let y = point.y - from.y;
  let z = point.z - from.z;
  const along = x * ex + y * ey + z * ez;
  const length = ex * ex + ey * ey + ez * ez;
  const share = along <= 0 ? 0 : along >= length ? 1 : along / length;
  x -= ex * share;
  y -= ey * share;
  z -= ez * share;
  const squared = x * x + y * y + z * z;
  if (squared >= nearest) return nearest;
  vec(Work.normal).set(x, y, z);
  return squared;
}
