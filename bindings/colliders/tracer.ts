// Runs an emitter's particles past one shape. Paths are taken relative to the collider, so shapes never see it move.
import type { CollisionContext } from '../index.js';
import { Pose } from './pose.js';

/** As a share of the coordinates' size, safely more than float32 rounds a particle's position by. */
export const ROUNDING = 1e-6;

/** A solid in its own axes, around its own origin. */
export interface Shape {
  /** Called before each run. Writes how far it reaches from its origin along each of the world's axes. */
  fit(pose: Pose, reach: Float64Array): void;
  /** Reports what the tracer's current path touches. */
  trace(tracer: Tracer): void;
}

/** Numbers travel in this object's arrays, since a double passed as an argument may be boxed on the heap. */
export class Tracer {
  /** The particle's centre goes from `start` to `start + move`, in the collider's axes. */
  readonly start = new Float64Array(3);
  readonly move = new Float64Array(3);
  radius = 0.5;
  /** For `report`: the plane of the points p with normal · p = `height`, and what to add to the collider's id. */
  readonly normal = new Float64Array(3);
  height = 0.5;
  part = 0;
  readonly #reach = new Float64Array(3);
  /** The box around all the paths: three lows, then three highs. */
  readonly #bounds = new Float64Array(6);
  #context: CollisionContext = undefined as never;
  #pose = new Pose();
  #id = 0;
  #particle = 0;

  /** With `measure`, colliders far from all the particles will be passed over whole. */
  begin(context: CollisionContext, measure: boolean): void {
    this.#context = context;
    this.#bounds.fill(-Infinity, 0, 3).fill(Infinity, 3);
    if (!measure) return;
    this.#measure(0, context.previousX, context.positionX);
    this.#measure(1, context.previousY, context.positionY);
    this.#measure(2, context.previousZ, context.positionZ);
  }

  run(shape: Shape, pose: Pose, id: number): void {
    const { count, previousX, previousY, previousZ, positionX, positionY, positionZ, radius } = this.#context;
    const reach = this.#reach;
    const { end, travel } = pose;
    pose.enter(this.#context);
    shape.fit(pose, reach);
    for (let axis = 0; axis < 3; axis++) {
      reach[axis] += Math.abs(travel[axis]) + ROUNDING * (1 + Math.abs(end[axis]) + reach[axis]);
      if (end[axis] + reach[axis] < this.#bounds[axis] || end[axis] - reach[axis] > this.#bounds[3 + axis]) return;
    }
    this.#pose = pose;
    this.#id = id;
    const lowX = end[0] - reach[0];
    const lowY = end[1] - reach[1];
    const lowZ = end[2] - reach[2];
    const highX = end[0] + reach[0];
    const highY = end[1] + reach[1];
    const highZ = end[2] + reach[2];
    for (let i = 0; i < count; i++) {
      const margin = MARGIN * radius[i];
      if (previousX[i] + margin < lowX && positionX[i] + margin < lowX) continue;
      if (previousX[i] - margin > highX && positionX[i] - margin > highX) continue;
      if (previousZ[i] + margin < lowZ && positionZ[i] + margin < lowZ) continue;
      if (previousZ[i] - margin > highZ && positionZ[i] - margin > highZ) continue;
      if (previousY[i] + margin < lowY && positionY[i] + margin < lowY) continue;
      if (previousY[i] - margin > highY && positionY[i] - margin > highY) continue;
      if (this.#load(i)) shape.trace(this);
    }
  }

  /** Reports the plane across one of the collider's axes, facing that axis's way for a `side` of 1, or away for −1. */
  reportFace(axis: number, side: number): void {
    const { normal } = this;
    normal[0] = normal[1] = normal[2] = 0;
    normal[axis] = side;
    this.report();
  }

  report(): void {
    const { normal, height } = this;
    const { axes, end, travel } = this.#pose;
    const context = this.#context;
    const x = axes[0] * normal[0] + axes[3] * normal[1] + axes[6] * normal[2];
    const y = axes[1] * normal[0] + axes[4] * normal[1] + axes[7] * normal[2];
    const z = axes[2] * normal[0] + axes[5] * normal[1] + axes[8] * normal[2];
    // The plane's point nearest the particle: a far one would lose digits in float32.
    const i = this.#particle;
    const px = context.previousX[i];
    const py = context.previousY[i];
    const pz = context.previousZ[i];
    const above = (px - end[0]) * x + (py - end[1]) * y + (pz - end[2]) * z - height;
    const speed = (travel[0] * x + travel[1] * y + travel[2] * z) / context.deltaTime;
    context.hit(i, px - above * x, py - above * y, pz - above * z, x, y, z, this.#id + this.part, speed);
  }

  /** Returns false for a particle that is dead, or has a NaN or an infinity in its path. */
  #load(i: number): boolean {
    const context = this.#context;
    if (!context.isAlive(i)) return false;
    const { axes, end, travel } = this.#pose;
    // A newborn missed the first part of the collider's move.
    const share = Math.min(context.moveTime[i] / context.deltaTime, 1);
    const x = context.previousX[i] - end[0] + travel[0] * share;
    const y = context.previousY[i] - end[1] + travel[1] * share;
    const z = context.previousZ[i] - end[2] + travel[2] * share;
    const moveX = context.positionX[i] - end[0] - x;
    const moveY = context.positionY[i] - end[1] - y;
    const moveZ = context.positionZ[i] - end[2] - z;
    for (let axis = 0, at = 0; axis < 3; axis++, at += 3) {
      this.start[axis] = axes[at] * x + axes[at + 1] * y + axes[at + 2] * z;
      this.move[axis] = axes[at] * moveX + axes[at + 1] * moveY + axes[at + 2] * moveZ;
    }
    this.radius = Math.max(context.radius[i], 0);
    this.part = 0;
    this.#particle = i;
    return (
      Math.abs(moveX) + Math.abs(moveY) + Math.abs(moveZ) + Math.abs(x) + Math.abs(y) + Math.abs(z) + this.radius < 1e29
    );
  }

  #measure(axis: number, previous: Float32Array, position: Float32Array): void {
    const { count, radius } = this.#context;
    let low = Infinity;
    let high = -Infinity;
    // Comparisons pass over a NaN, which Math.min would spread to every particle.
    for (let i = 0; i < count; i++) {
      const margin = MARGIN * radius[i];
      if (previous[i] - margin < low) low = previous[i] - margin;
      if (position[i] - margin < low) low = position[i] - margin;
      if (previous[i] + margin > high) high = previous[i] + margin;
      if (position[i] + margin > high) high = position[i] + margin;
    }
    this.#bounds[axis] = low;
    this.#bounds[3 + axis] = high;
  }
}

/** Radii from a particle's centre to the corner of the cube that boxes take it for. */
const MARGIN = 1.75;
