import type { CollisionContext, Matrix, ParticleWorld } from '../index.js';

/** Where a collider is over time, and how it is turned and scaled. */
export class Pose {
  /** Its own X, Y and Z in the world: three unit vectors at right angles. */
  readonly axes = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  readonly scale = Float64Array.of(1, 1, 1);
  /** Set by `enter`: its place at the end of a step, and how far it went in that step. */
  readonly end = new Float64Array(3);
  readonly travel = new Float64Array(3);
  /** Scaled to nothing along some axis. */
  collapsed = false;
  /** How long the next `glide` takes. A field, since a double passed as an argument may be boxed. */
  nextSeconds = 0.5;
  readonly #from = new Float64Array(3);
  readonly #to = new Float64Array(3);
  /** When the glide began and when it ends, by the world's clock. */
  readonly #times = new Float64Array(2);

  /** Sets off for `to`, from wherever it has got to. */
  glide(to: Float64Array, world: ParticleWorld): void {
    const times = this.#times;
    const now = world.time;
    const share = now >= times[1] ? 1 : Math.max((now - times[0]) / (times[1] - times[0]), 0);
    for (let axis = 0; axis < 3; axis++) {
      const here = this.#from[axis] + (this.#to[axis] - this.#from[axis]) * share;
      this.#from[axis] = this.nextSeconds > 0 ? here : to[axis];
      this.#to[axis] = to[axis];
    }
    times[0] = now;
    times[1] = now + this.nextSeconds;
  }

  enter({ startTime, endTime }: CollisionContext): void {
    const start = this.#times[0];
    const end = this.#times[1];
    const before = startTime >= end ? 1 : Math.max((startTime - start) / (end - start), 0);
    const after = endTime >= end ? 1 : Math.max((endTime - start) / (end - start), 0);
    for (let axis = 0; axis < 3; axis++) {
      const way = this.#to[axis] - this.#from[axis];
      this.end[axis] = this.#from[axis] + way * after;
      this.travel[axis] = way * (after - before);
    }
  }

  /** Takes the turn and the scale of a matrix. A shear is straightened out. */
  orient(matrix: Matrix): void {
    const { axes, scale } = this;
    this.collapsed = false;
    for (let axis = 0; axis < 3; axis++) {
      let x = matrix[4 * axis];
      let y = matrix[4 * axis + 1];
      let z = matrix[4 * axis + 2];
      for (let at = 0; at < 3 * axis; at += 3) {
        const shared = x * axes[at] + y * axes[at + 1] + z * axes[at + 2];
        x -= shared * axes[at];
        y -= shared * axes[at + 1];
        z -= shared * axes[at + 2];
      }
      const length = Math.sqrt(x * x + y * y + z * z);
      if (!(length > 1e-12)) this.collapsed = true;
      scale[axis] = length;
      axes[3 * axis] = x / length;
      axes[3 * axis + 1] = y / length;
      axes[3 * axis + 2] = z / length;
    }
  }
}
