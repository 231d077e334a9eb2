// One placed copy of a mesh, and the search for the triangles that a particle touches.
import { Box3, Matrix4, type Mesh, Plane, Triangle, Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import type { Move, Obstacle } from './move.js';
import { treeOf } from './trees.js';

/** Lets neighbouring triangles overlap by more than rounding, so that nothing slips between them. */
const SEAM = 1e-7;

const start = /* @__PURE__ */ new Vector3();
const end = /* @__PURE__ */ new Vector3();
const localStart = /* @__PURE__ */ new Vector3();
const localPath = /* @__PURE__ */ new Vector3();
const localReach = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();
const weights = /* @__PURE__ */ new Vector3();
const placed = /* @__PURE__ */ new Triangle();
const plane = /* @__PURE__ */ new Plane();

export class Solid implements Obstacle {
  readonly mesh: Mesh;
  /** Around all of its move in this step. */
  readonly bounds = new Box3();
  readonly #matrix = new Matrix4();
  readonly #inverse = new Matrix4();
  /** Where it was a step ago. A path starts in this frame, so a moving mesh pushes particles rather than swallow them. */
  readonly #lastInverse = new Matrix4();
  readonly #box = new Box3();
  /** The local extent of a ball of radius 1. */
  readonly #unitReach = new Vector3();
  #tree: MeshBVH | undefined;
  #step = Number.NaN;
  /** Particles are held this far off the surface, so that rounding never leaves their side in doubt. */
  #skin = 0.5;
  #move: Move | undefined;

  constructor(mesh: Mesh) {
    this.mesh = mesh;
  }

  /** Returns false if it has no volume in this pose. */
  place(matrix: Matrix4, step: number): boolean {
    if (!(Math.abs(matrix.determinant()) > 0)) return false;
    const box = this.#box;
    this.bounds.copy(box);
    this.#tree = treeOf(this.mesh.geometry);
    this.#tree.getBoundingBox(box).applyMatrix4(matrix);
    this.#skin = 1e-5 + 2e-6 * Math.max(box.min.length(), box.max.length());

    // A jump of more than its own size is a teleport, and pushes nothing along.
    const jump = start.setFromMatrixPosition(matrix).distanceTo(end.setFromMatrixPosition(this.#matrix));
    const glides = step === this.#step + 1 && jump < box.min.distanceTo(box.max);
    this.#step = step;
    this.#lastInverse.copy(this.#inverse);
    const e = this.#inverse.copy(this.#matrix.copy(matrix)).invert().elements;
    if (!glides) {
      this.#lastInverse.copy(this.#inverse);
      this.bounds.makeEmpty();
    }
    this.bounds.union(box).expandByScalar(2 * this.#skin);
    for (let row = 0; row < 3; row++)
      this.#unitReach.setComponent(row, Math.sqrt(e[row] ** 2 + e[4 + row] ** 2 + e[8 + row] ** 2));
    return true;
  }

  search(move: Move): void {
    localStart.copy(move.start).applyMatrix4(this.#lastInverse);
    localPath.copy(move.end).applyMatrix4(this.#inverse).sub(localStart);
    localReach.copy(this.#unitReach).multiplyScalar(move.radius + 2 * this.#skin);
    start.copy(localStart).applyMatrix4(this.#matrix);
    end.copy(move.end);
    this.#move = move;
    this.#tree?.shapecast(this.#callbacks);
  }

  readonly #callbacks = {
    intersectsBounds: passesThrough,
    intersectsTriangle: (local: Triangle) => this.#touch(local),
  };

  /** Adds the triangle's plane if the particle comes within its radius of the face, or its centre would cross it. */
  #touch(local: Triangle): void {
    const move = this.#move as Move;
    placed.a.copy(local.a).applyMatrix4(this.#matrix);
    placed.b.copy(local.b).applyMatrix4(this.#matrix);
    placed.c.copy(local.c).applyMatrix4(this.#matrix);
    if (placed.getPlane(plane).distanceToPoint(start) < 0) plane.negate();
    const before = plane.distanceToPoint(start);
    const after = plane.distanceToPoint(end);
    const reach = move.radius + 2 * this.#skin;
    if (!(after <= reach)) return;
    const touches = isOverFace(before > reach ? (before - reach) / (before - after) : 0);
    if (!touches && !isOverFace(after < 0 ? before / (before - after) : 1)) return;
    plane.constant -= this.#skin;
    move.add(plane, this.mesh.id, touches && before <= reach);
  }
}

function isOverFace(share: number): boolean {
  const found = placed.getBarycoord(point.lerpVectors(start, end, share), weights);
  return found !== null && weights.x >= -SEAM && weights.y >= -SEAM && weights.z >= -SEAM;
}

/** Whether the local path meets the box, grown by the particle's reach. False for a path with a NaN. */
function passesThrough({ min, max }: Box3): boolean {
  let enters = 0;
  let leaves = 1;
  for (let axis = 0; axis < 3 && enters <= leaves; axis++) {
    const from = localStart.getComponent(axis);
    const reach = localReach.getComponent(axis);
    const low = (min.getComponent(axis) - reach - from) / localPath.getComponent(axis);
    const high = (max.getComponent(axis) + reach - from) / localPath.getComponent(axis);
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return enters <= leaves;
}
