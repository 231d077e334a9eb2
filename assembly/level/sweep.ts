// Finds the earliest contact of a path with the bodies near it. Each sees the path in its own frame, so neither a
// fast particle nor a fast body can tunnel.
import { meetCells } from './cells';
import { stretch, toBody, unstretch } from './frames';
import { Solid } from './probe';
import { Body, bodyAt, level, Mesh, Shape, TRIANGLE_BYTES } from './records';
import { vec, Work } from './scratch';
import { earliest, meet, meetTriangle, Seeking, SKIN, trace } from './trace';
import { Vec } from './vec';
import { bodyWalk, triangleWalk } from './walk';

/** Radii from a particle's centre to the corner of the cube that boxes take it for. */
export const CORNER: f64 = 1.75;

/** Starts the walk of the bodies near a path. */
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
  const pieces = body.pieces > 1 && span > 0 ? <i32>ceil(span * body.pieces) : 1;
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

function meetMesh(body: Body, mesh: Mesh): void {
  const from = vec(Work.sweepA);
  const to = vec(Work.sweepB);
  unstretch(from, vec(Work.from), body);
  unstretch(to, vec(Work.to), body);
  const margin = trace.reach + 2 * trace.slack;
  const z = margin / abs(body.end.scaleZ);
  const y = margin / body.end.scaleY + abs(body.shearYZ) * z;
  const x = margin / body.end.scaleX + abs(body.shearXY) * y + abs(body.shearXZ) * z;
  const walk = triangleWalk();
  walk.follow(mesh.nodes, from, to, f32x4(<f32>x, <f32>y, <f32>z, 0), 2 * mesh.edge, 0.5);
  for (let index = walk.next(); index >= 0; index = walk.next()) {
    const corners = mesh.triangles + <usize>index * TRIANGLE_BYTES;
    loadCorner(vec(Work.cornerA), corners, body);
    loadCorner(vec(Work.cornerB), corners + 12, body);
    loadCorner(vec(Work.cornerC), corners + 24, body);
    meetTriangle(index);
    if (walk.isLong) walk.limit = <f32>min<f64>((earliest().share - trace.pieceStart) / trace.pieceLength + 1e-30, 1);
  }
}

/** @inline */
function loadCorner(corner: Vec, address: usize, body: Body): void {
  corner.read(address, 4);
  stretch(corner, body);
}
