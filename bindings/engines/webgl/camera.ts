import type { Matrix } from '../../index.js';
import { Viewpoint } from '../../render/draw.js';
import { Surroundings } from '../../render/shaders/surroundings.js';

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Turns a pair of matrices into all that culling, sorting and the shaders need. */
export class Camera {
  readonly viewpoint = new Viewpoint();
  readonly surroundings = new Surroundings();
  /** The projection as shaders shape instances by it, and the one that takes them to clip space. On a screen, they differ. */
  readonly projection = new Float32Array(IDENTITY);
  readonly toClip = new Float32Array(16);
  forwardZ = 1;
  readonly #toView = new Float32Array(16);

  constructor(isScreen: boolean) {
    this.viewpoint.hasDepth = !isScreen;
    this.surroundings.ambient.fill(1);
  }

  set(projection: Matrix, view: Matrix): void {
    const { viewpoint, surroundings } = this;
    this.toClip.set(projection);
    surroundings.toView.set(view);
    viewpoint.setPlanes(projection, false, view);
    const isFlat = projection[11] === 0;
    if (viewpoint.hasDepth) {
      this.projection.set(projection);
      this.forwardZ = (isFlat ? projection[10] : projection[11]) > 0 ? 1 : -1;
    } else viewpoint.planes.fill(0, 16);

    // The view's rows are its axes, each as long as its scale. On a screen, greater z is in front.
    const scale = Math.sqrt(view[2] ** 2 + view[6] ** 2 + view[10] ** 2) || 1;
    const x = (isFlat ? -projection[12] / projection[0] : 0) - view[12];
    const y = (isFlat ? -projection[13] / projection[5] : 0) - view[13];
    const across = view[0] ** 2 + view[4] ** 2 + view[8] ** 2;
    const up = view[1] ** 2 + view[5] ** 2 + view[9] ** 2;
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      viewpoint.position[axis] =
        (view[at] * x) / across + (view[at + 1] * y) / up - (view[at + 2] * view[14]) / scale ** 2 || 0;
      viewpoint.forward[axis] = ((viewpoint.hasDepth ? this.forwardZ : -1) * view[at + 2]) / scale;
    }
    viewpoint.setback = isFlat ? 2000 / Math.abs(projection[5] * Math.sqrt(up) || 1) : 0;
  }

  /** The view matrix, after a local-space emitter's own. */
  toViewFrom(transform: Matrix = IDENTITY): Float32Array {
    const view = this.surroundings.toView;
    for (let at = 0; at < 16; at++) {
      let sum = 0;
      for (let i = 0; i < 4; i++) sum += view[4 * i + (at & 3)] * transform[(at & 12) + i];
      this.#toView[at] = sum;
    }
    return this.#toView;
  }
}
