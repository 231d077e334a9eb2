// What an engine adapter sees of the shared layer.
import type { Look } from './look.js';

/** Per-instance attributes. They may be views of WebAssembly memory, which may be a SharedArrayBuffer. */
export interface InstanceArrays {
  readonly positionSize: Float32Array;
  readonly color: Uint8Array;
  readonly rotation: Float32Array;
  readonly frame: Float32Array;
  /** Only when the look is stretched. */
  readonly velocity: Float32Array | undefined;
  /** Only when the look has `instanceTransforms`: the top three rows of the effect's matrix, row by row. */
  readonly transform: Float32Array | undefined;
}

/** Numbers for each instance in each array. */
export const WIDTHS = { positionSize: 4, color: 4, rotation: 1, frame: 1, velocity: 4, transform: 12 } as const;

/** One instanced draw call, as it stands in this frame. */
export interface Draw {
  /** The instances in use. With 0, draw nothing. */
  readonly count: number;
  /** Takes the instances to the world, column-major, when the draw holds one local-space emitter. */
  readonly transform: readonly number[] | undefined;
  /** Drawing lower layers first keeps each effect's emitters in order. For engines with no depth. */
  readonly layer: number;
  /**
   * A point on the line of sight, for the engine's own far-to-near sorting of transparent objects. It is as deep
   * as the draw's effects, or as much nearer as keeps each effect's emitters in order. Set only with a viewpoint.
   */
  readonly sortPoint: readonly [x: number, y: number, z: number];
}

/** The engine's side of a draw: a mesh with its buffers. */
export interface Drawable {
  /** Uploads the first `draw.count` instances, and places the mesh. Called in each refresh; must not allocate. */
  update(draw: Draw): void;
  dispose(): void;
}

/** Look and arrays are fixed for a drawable's life. When either changes, a new one is made, and then the old disposed of. */
export type CreateDrawable = (look: Look, arrays: InstanceArrays) => Drawable;

/** A camera, in the particle world's coordinates. */
export class Viewpoint {
  readonly position: [x: number, y: number, z: number] = [0, 0, 0];
  /** The unit vector that it looks along. */
  readonly forward: [x: number, y: number, z: number] = [0, 0, -1];
  /** 0 in perspective. An orthographic camera sorts as if from far behind: give about 1,000 heights of its view. */
  setback = 0;
}
