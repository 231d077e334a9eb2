import type { Pose } from './pose.js';
import { ROUNDING, type Shape, type Tracer } from './tracer.js';

/** A particle's radius pushes out each face, so the corners stay square and a normal is always a face's. */
export class BoxShape implements Shape {
  readonly #size: Float64Array;
  /** Half the size along each axis, then the distance within which a particle counts as on a face. */
  readonly #halves = new Float64Array(4);

  constructor(size: Float64Array) {
    this.#size = size;
  }

  fit({ axes, scale, end }: Pose, reach: Float64Array): void {
    const halves = this.#halves;
    let magnitude = 1;
    for (let axis = 0; axis < 3; axis++) {
      halves[axis] = (this.#size[axis] * scale[axis]) / 2;
      magnitude += Math.abs(end[axis]) + (halves[axis] < Infinity ? halves[axis] : 0);
    }
    halves[3] = ROUNDING * magnitude;
    reach[0] = reach[1] = reach[2] = 0;
    for (let axis = 0; axis < 3; axis++) {
      // Any thinner, and rounding could leave a resting point on the far side.
      halves[axis] = Math.max(halves[axis], 2 * halves[3]);
      for (let along = 0; along < 3; along++) {
        if (axes[3 * axis + along] !== 0) reach[along] += Math.abs(axes[3 * axis + along]) * halves[axis];
      }
    }
  }

  trace(tracer: Tracer): void {
    const { start, move, radius } = tracer;
    const halves = this.#halves;
    let enters = 0;
    let leaves = 1;
    let entry = -1;
    let nearest = 0;
    let nearestGap = -Infinity;
    let resting = -1;
    for (let axis = 0; axis < 3; axis++) {
      const half = halves[axis] + radius;
      const gap = Math.abs(start[axis]) - half;
      const inward = start[axis] < 0 ? move[axis] : -move[axis];
      if (gap > 0 && gap > inward) return;
      if (gap > 0 && gap / inward >= enters) {
        enters = gap / inward;
        entry = axis;
      }
      if (inward > 0) leaves = Math.min(leaves, (gap + 2 * half) / inward);
      else if (inward < 0) leaves = Math.min(leaves, gap / inward);
      if (gap > nearestGap) {
        nearestGap = gap;
        nearest = axis;
      }
      if (Math.abs(gap) <= halves[3] && inward >= 0) resting = axis;
    }
    if (enters > leaves) return;
    // One that slides onto this box from a neighbour meets its top, and must not trip on its side.
    const face = resting >= 0 ? resting : entry >= 0 ? entry : nearest;
    tracer.height = halves[face];
    tracer.reportFace(face, start[face] < 0 ? -1 : 1);
  }
}
