// Finds the earliest contact of a path with the bodies near it. Each sees the path in its own frame, so neither a
// fast particle nor a fast body can tunnel.
import { meetCells } from './cells';
import { toBody } from './frames';
import { meetMesh } from './leaves';
import { Solid } from './probe';
import { Body, bodyAt, level, Shape } from './records';
import { vec, Work } from './scratch';
import { earliest, meet, Seeking, skinnedRadius, trace } from './trace';
import { Vec } from './vec';
import { bodyWalk } from './walk';

/** Radii from a particle's centre to the corner of the cube that boxes take it for. */
export const CORNER: f64 = 1.75;

/** Starts the walk of the bodies near a path. Returns whether they are the last walk's. @inline */
export function walkBodies(from: Vec, to: Vec): bool {
  const margin = CORNER * skinnedRadius() + 2 * trace.slack;
  return bodyWalk().follow(level.nodes, from, to, f32x4.splat(<f32>margin), level.nodeSize, 0);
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
  trace.reach = hasSkin ? skinnedRadius() : trace.radius;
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
    meetMesh(body);
  } else if (shape >= Shape.tileGrid) {
    meetCells(body);
  } else {
    vec(Work.halves).copy(body.fitted);
    vec(Work.center).set(0, 0, 0);
    meet(shape === Shape.box ? Solid.box : shape === Shape.plane ? Solid.plane : Solid.capsule, 0);
  }
}
