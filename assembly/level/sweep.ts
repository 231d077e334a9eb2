// Finds the earliest contact of a path with the bodies near it. Each sees the path in its own frame, so neither a
// fast particle nor a fast body can tunnel.
import { meetCells } from './cells';
import { recall } from './foresight';
import { isUnstretched, stretch, toBody, unitReach, unstretch } from './frames';
import { Solid } from './probe';
import { Body, bodyAt, level, Mesh, Shape, TRIANGLE_BYTES } from './records';
import { FENCES, fenceAddress, vec, Work } from './scratch';
import { earliest, isHeld, meet, Seeking, SKIN, trace } from './trace';
import { Fence, meetTriangle } from './triangle';
import { Vec } from './vec';
import { bodyWalk, triangleWalk } from './walk';

/** Radii from a particle's centre to the corner of the cube that boxes take it for. */
export const CORNER: f64 = 1.75;

/** Starts the walk of the bodies near a path. @inline */
export function walkBodies(from: Vec, to: Vec): void {
  const margin = CORNER * max(trace.radius, SKIN * trace.slack) + 2 * trace.slack;
  // A path is short if it is within a typical node of the tree.
  const short = level.nodeCount > 1 ? level.looseness / (4 * level.nodeCount) : f64.POSITIVE_INFINITY;
  bodyWalk().follow(level.nodes, from, to, f32x4.splat(<f32>margin), short, 0);
}

/** Improves on the `earliest` contact, which the caller has begun. */
export function sweepSolids(from: Vec, to: Vec): void {
  const walk = bodyWalk();
  walkBodies(from, to);
  for (let slot = walk.next(); slot >= 0; slot = walk.next()) {
    const body = bodyAt(slot);
    if (!body.isTrigger && body.layers & trace.layerMask) sweepBody(body, from, to);
    walk.limit = <f32>earliest().share;
  }
}

export function sweepBody(body: Body, start: Vec, end: Vec): void {
  const from = vec(Work.from);
  const to = vec(Work.to);
  const span = trace.closes - trace.opens;
  // A particle that a turning body holds goes round with it, and so is straight in its frame. A curve could dip
  // through the surface that holds it, which is not swept again.
  const pieces = body.pieces > max(trace.turning, 1) && span > 0 ? <i32>ceil(span * body.pieces) : 1;
  const hasSkin = trace.seeking !== Seeking.sight && body.shape !== Shape.plane;
  trace.body = body;
  trace.reach = hasSkin ? max(trace.radius, SKIN * trace.slack) : trace.radius;
  trace.pieceLength = pieces === 1 ? 1 : 1 / <f64>pieces;
  toBody(from, start, body, trace.opens);
  for (let piece = 1; ; piece++) {
    trace.pieceStart = (piece - 1) * trace.pieceLength;
    if (piece === pieces) {
      toBody(to, end, body, trace.closes);
    } else {
      to.between(start, end, piece * trace.pieceLength);
      toBody(to, to, body, trace.opens + span * piece * trace.pieceLength);
    }
    vec(Work.way).difference(to, from);
    meetShape(body);
    if (piece === pieces || earliest().share < piece * trace.pieceLength) return;
    from.copy(to);
  }
}

/** @inline */
function meetShape(body: Body): void {
  const shape = body.shape;
  if (shape === Shape.mesh) {
    meetMesh(body, changetype<Mesh>(body.data));
  } else if (shape >= Shape.tileGrid) {
    meetCells(body);
  } else {
    vec(Work.halves).copy(body.fitted);
    vec(Work.center).set(0, 0, 0);
    meet(shape === Shape.box ? Solid.box : shape === Shape.plane ? Solid.plane : Solid.capsule, 0);
  }
}

/** How many of the leaves that the triangles' walk has kept have fences, and in which body. */
let fenced: i32 = 0;
let fencedBody: Body | null = null;

function meetMesh(body: Body, mesh: Mesh): void {
  const isPlain = isUnstretched(body);
  const from = vec(isPlain ? Work.from : Work.sweepA);
  const to = vec(isPlain ? Work.to : Work.sweepB);
  let margin = f32x4.splat(<f32>(trace.reach + 2 * trace.slack));
  if (!isPlain) {
    unstretch(from, vec(Work.from), body);
    unstretch(to, vec(Work.to), body);
    margin = f32x4.mul(margin, unitReach(body));
  }
  const walk = triangleWalk();
  recall(body, mesh);
  const isSameList = walk.follow(mesh.nodes, from, to, margin, 2 * mesh.edge, 0.5);
  const holds = trace.held > 0 && trace.seeking === Seeking.solids;
  const known = holds && isSameList && body === fencedBody && trace.pieceLength === 1 ? fenced : 0;
  let count = 0;
  for (let index = walk.next(); index >= 0; index = walk.next()) {
    const fence = changetype<Fence>(fenceAddress(min(count, FENCES)));
    if (count++ < known && fence.isUncrossed) continue;
    if (holds && isHeld(body, index)) {
      fence.gap = 0;
    } else {
      const corners = mesh.triangles + <usize>index * TRIANGLE_BYTES;
      vec(Work.cornerA).read(corners, 4);
      vec(Work.cornerB).read(corners + 12, 4);
      vec(Work.cornerC).read(corners + 24, 4);
      if (!isPlain) for (let corner = Work.cornerA; corner <= Work.cornerC; corner++) stretch(vec(corner), body);
      meetTriangle(index, fence);
      if (walk.isLong) walk.limit = <f32>min<f64>((earliest().share - trace.pieceStart) / trace.pieceLength + 1e-30, 1);
    }
  }
  fenced = trace.pieceLength === 1 ? min(count, FENCES) : 0;
  fencedBody = body;
}

/** Before each particle, whose fences are its own. @inline */
export function dropFences(): void {
  fenced = 0;
}
