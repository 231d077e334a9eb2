// What an engine adapter sees of the shared layer.
import type { StreamArrays } from '../core/memory/streams.js';
import type { Look } from './look.js';

/** One instanced draw call, as it stands in this frame. */
export interface Draw {
  /** The instances in use. With 0, draw nothing. */
  readonly count: number;
  /** Takes the instances to the world, column-major, when the draw holds one local-space emitter. */
  readonly transform: readonly number[] | undefined;
  /** Drawing lower layers first keeps to `render.order`, and each effect's emitters in order. For engines with no depth. */
  readonly layer: number;
  /**
   * A point on the line of sight, for the engine's own far-to-near sorting of transparent objects. It is as deep
   * as the draw's effects, or as much nearer as keeps the draws in order. Set only with a viewpoint.
   */
  readonly sortPoint: readonly [x: number, y: number, z: number];
  /** Writes the least and then the greatest corner of a box that holds all that it draws. It visits every particle. */
  measure(box: Float32Array): void;
}

/** The engine's side of a draw: a mesh with its buffers. */
export interface Drawable {
  /** Uploads the first `draw.count` instances, and places the mesh. Called in each refresh; must not allocate. */
  update(draw: Draw): void;
  /** For culling: how many times further a model reaches than a cube of side 1, or a tall image than a square. */
  readonly oversize?: number;
  /** Its shadow may show while it does not, so it is never culled. */
  readonly castsShadow?: boolean;
  /** Frees its mesh and buffers. */
  dispose(): void;
}

/**
 * Look and arrays are fixed for a drawable's life. When either changes, a new one is made, and then the old disposed of.
 * There is an array for each of the look's streams. They may be views of WebAssembly memory, which may be shared.
 */
export type CreateDrawable = (look: Look, arrays: StreamArrays) => Drawable;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const product = /* @__PURE__ */ new Float64Array(16);

/** A camera, in the particle world's coordinates. */
export class Viewpoint {
  /** Where it stands. */
  readonly position: [x: number, y: number, z: number] = [0, 0, 0];
  /** The unit vector that it looks along. */
  readonly forward: [x: number, y: number, z: number] = [0, 0, -1];
  /** 0 in perspective. An orthographic camera sorts as if from far behind: give about 1,000 heights of its view. */
  setback = 0;
  /**
   * False on a flat screen, where draws go in the order of their updates and `sortPoint` is not read. `position` is
   * then the middle of the screen, and `sort: "depth"` still puts greater z in front.
   */
  hasDepth = true;
  /**
   * What it can see: six of (nx, ny, nz, d), with unit normals that point inwards. A point is inside when
   * n · p + d ≥ 0 for all six, so a plane of zeros is no limit.
   */
  readonly planes = new Float32Array(24);

  /**
   * Sets the planes from a column-major matrix to clip space.
   *
   * @param depthFromZero - Whether clip depth spans 0 to 1, as in WebGPU or when reversed, and not −1 to 1.
   * @param first - A matrix to apply before `clip`. A product rounded to 32 bits would tilt a distant far plane.
   */
  setPlanes(clip: ArrayLike<number>, depthFromZero = false, first: ArrayLike<number> = IDENTITY): void {
    const matrix = product;
    for (let row = 0; row < 4; row++) {
      const a = clip[row];
      const b = clip[row + 4];
      const c = clip[row + 8];
      const d = clip[row + 12];
      for (let at = 0; at < 16; at += 4)
        matrix[at + row] = a * first[at] + b * first[at + 1] + c * first[at + 2] + d * first[at + 3];
    }
    const { planes } = this;
    for (let side = 0; side < 6; side++) {
      const axis = side >> 1;
      const sign = side & 1 ? -1 : 1;
      const w = side === 4 && depthFromZero ? 0 : 1;
      const x = w * matrix[3] + sign * matrix[axis];
      const y = w * matrix[7] + sign * matrix[4 + axis];
      const z = w * matrix[11] + sign * matrix[8 + axis];
      const distance = w * matrix[15] + sign * matrix[12 + axis];
      const length = Math.sqrt(x * x + y * y + z * z);
      // A far plane at infinity has no normal.
      if (length < Number.POSITIVE_INFINITY && Math.abs(distance) < 1e30 * length) {
        planes[4 * side] = x / length;
        planes[4 * side + 1] = y / length;
        planes[4 * side + 2] = z / length;
        planes[4 * side + 3] = distance / length;
      } else {
        planes.fill(0, 4 * side, 4 * side + 4);
      }
    }
  }

  /** Lets it see everything. */
  clearPlanes(): void {
    this.planes.fill(0);
  }
}
