import type { Pose } from './pose.js';
import type { Shape, Tracer } from './tracer.js';

/** Solid on the side away from its normal, as a ground is. */
export class PlaneShape implements Shape {
  readonly #unscaled: Float64Array;
  readonly #normal = new Float64Array(3);

  constructor(normal: Float64Array) {
    this.#unscaled = normal;
  }

  fit({ scale }: Pose, reach: Float64Array): void {
    // Stretching a slope along an axis turns its normal away from that axis.
    const x = this.#unscaled[0] / scale[0];
    const y = this.#unscaled[1] / scale[1];
    const z = this.#unscaled[2] / scale[2];
    const length = Math.sqrt(x * x + y * y + z * z);
    this.#normal[0] = x / length;
    this.#normal[1] = y / length;
    this.#normal[2] = z / length;
    reach.fill(Infinity);
  }

  trace(tracer: Tracer): void {
    const { start, move } = tracer;
    const normal = this.#normal;
    const before = start[0] * normal[0] + start[1] * normal[1] + start[2] * normal[2] - tracer.radius;
    const rise = move[0] * normal[0] + move[1] * normal[1] + move[2] * normal[2];
    if (before + rise > 0) return;
    for (let axis = 0; axis < 3; axis++) tracer.normal[axis] = normal[axis];
    tracer.height = 0;
    tracer.report();
  }
}
