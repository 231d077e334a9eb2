// Which of a mesh's triangles a piece of a path must be tried against.
import { crossedFences, nearestFence, raiseFences } from './fences';
import { recall } from './foresight';
import { stretch, unitReach, unstretch } from './frames';
import { Body, Mesh, TRIANGLE_BYTES } from './records';
import { vec, Work } from './scratch';
import { earliest, isHeld, Seeking, trace } from './trace';
import { meetTriangle } from './triangle';
import { Vec } from './vec';
import { triangleWalk } from './walk';

/** The body whose triangles the fences stand before. */
let fencedBody: Body | null = null;

/** Before each particle, whose fences are its own. @inline */
export function dropFences(): void {
  fencedBody = null;
}

/** Sets the triangles' walk on the piece. Returns whether it has found all that are near, each with a fence. @inline */
function fenceLeaves(body: Body): bool {
  const mesh = changetype<Mesh>(body.data);
  const from = inMesh(vec(Work.from), body, Work.sweepA);
  const to = inMesh(vec(Work.to), body, Work.sweepB);
  const margin = marginIn(body);
  const walk = triangleWalk();
  recall(body);
  if (!walk.follow(mesh.nodes, from, to, margin, 2 * mesh.edge, 0.5) || trace.pieceLength < 1) dropFences();
  if (fencedBody === body) return true;
  walk.refill();
  if (!walk.isWhole) return false;
  raiseFences(body, walk, from);
  if (trace.pieceLength === 1) fencedBody = body;
  return true;
}

/** Fences the triangles that were foreseen for the particle in hand, if any were. @inline */
export function fenceForeseen(body: Body): bool {
  if (!recall(body)) return false;
  raiseFences(body, triangleWalk(), inMesh(vec(Work.from), body, Work.sweepA));
  fencedBody = body;
  return true;
}

/** Whether no triangle but those with fences is near the piece. @inline */
export function isAllFenced(body: Body): bool {
  const from = inMesh(vec(Work.from), body, Work.sweepA);
  return triangleWalk().holds(from, inMesh(vec(Work.to), body, Work.sweepB), marginIn(body));
}

/** A point of the body's frame, in the coordinates that its mesh was given in. @inline */
function inMesh(point: Vec, body: Body, spare: Work): Vec {
  if (!body.isStretched) return point;
  unstretch(vec(spare), point, body);
  return vec(spare);
}

/** @inline */
function marginIn(body: Body): v128 {
  const margin = f32x4.splat(<f32>(trace.reach + 2 * trace.slack));
  return body.isStretched ? f32x4.mul(margin, unitReach(body)) : margin;
}

export function meetMesh(body: Body): void {
  const walk = triangleWalk();
  if (!fenceLeaves(body)) {
    for (let index = walk.next(); index >= 0; index = walk.next()) {
      meetLeaf(body, index);
      if (walk.isLong) walk.limit = <f32>(wantedShare() + 1e-30);
    }
    return;
  }
  let crossed = crossedFences(1);
  const nearest = (<u64>1) << nearestFence();
  // A contact with the nearest mostly leaves the others out of reach.
  if (crossed & nearest) {
    meetLeaf(body, walk.leaf(nearestFence()));
    crossed &= ~nearest;
    if (crossed) crossed &= crossedFences(wantedShare());
  }
  for (; crossed; crossed &= crossed - 1) meetLeaf(body, walk.leaf(<i32>ctz(crossed)));
}

/** The share of the piece past which no contact could be the earliest. @inline */
function wantedShare(): f64 {
  return min<f64>((earliest().share - trace.pieceStart) / trace.pieceLength, 1);
}

function meetLeaf(body: Body, index: i32): void {
  if (trace.seeking === Seeking.solids && isHeld(body, index)) return;
  loadCorners(body, index);
  meetTriangle(index);
}

/** @inline */
export function loadCorners(body: Body, index: i32): void {
  const corners = changetype<Mesh>(body.data).triangles + <usize>index * TRIANGLE_BYTES;
  vec(Work.cornerA).read(corners, 4);
  vec(Work.cornerB).read(corners + 12, 4);
  vec(Work.cornerC).read(corners + 24, 4);
  if (body.isStretched) for (let corner = Work.cornerA; corner <= Work.cornerC; corner++) stretch(vec(corner), body);
}
