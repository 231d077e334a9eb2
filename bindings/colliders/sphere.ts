import type { Pose } from './pose.js';
import type { Shape, Tracer } from './tracer.js';

export class SphereShape implements Shape {
  /** As given, and as scaled. */
  readonly #radii: Float64Array;

  constructor(radius: number) {
    this.#radii = Float64Array.of(radius, radius);
  }

  fit({ scale }: Pose, reach: Float64Array): void {
    this.#radii[1] = this.#radii[0] * Math.max(scale[0], scale[1], scale[2]);
    reach[0] = reach[1] = reach[2] = this.#radii[1];
  }

  /** Reports the tangent plane where the path first comes within both radii of the centre. */
  trace(tracer: Tracer): void {
    const { start, move, normal } = tracer;
    const radius = this.#radii[1] + tracer.radius;
    const outside = start[0] * start[0] + start[1] * start[1] + start[2] * start[2] - radius * radius;
    let share = 0;
    if (outside > 0) {
      const closing = -(start[0] * move[0] + start[1] * move[1] + start[2] * move[2]);
      const discriminant = closing * closing - outside * (move[0] * move[0] + move[1] * move[1] + move[2] * move[2]);
      if (closing <= 0 || discriminant < 0) return;
      share = outside / (closing + Math.sqrt(discriminant));
      if (share > 1) return;
    }
    const x = start[0] + move[0] * share;
    const y = start[1] + move[1] * share;
    const z = start[2] + move[2] * share;
    const length = Math.sqrt(x * x + y * y + z * z);
    tracer.height = this.#radii[1];
    if (length > 1e-30) {
      normal[0] = x / length;
      normal[1] = y / length;
      normal[2] = z / length;
      tracer.report();
    } else {
      // From the very centre, every way out is as short.
      tracer.reportFace(1, 1);
    }
  }
}
