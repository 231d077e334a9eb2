import { badArgument, checkOptions, type Point, readPoint } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { Order } from '../memory/generated/layout.js';
import type { StreamArrays, StreamName } from '../memory/streams.js';
import type { EmitterState } from './emitter-state.js';

/**
 * What to draw, in the emitter's space, with the appearance modules applied. The first `count`
 * instances are in use. The arrays are for reading. A live edit may replace them.
 *
 * A renderer that keeps buffers can notice an edit by identity: `effect.emitters`, `emitter.settings` and these arrays
 * are replaced when they change. With threads, they are views of a `SharedArrayBuffer`.
 */
export interface Instances {
  /** How many instances are in use. */
  readonly count: number;
  /** x, y, z and size for each instance. */
  readonly positionSize: Float32Array;
  /** r, g, b and a for each instance: sRGB with straight alpha. */
  readonly color: Uint8Array;
  /** Radians, from +X towards +Y. */
  readonly rotation: Float32Array;
  /**
   * A whole number that counts the cells row by row from the top left of the first texture, then through the next. With
   * `render.frameBlend`, its fraction is how far it has faded into the next frame.
   */
  readonly frame: Float32Array;
  /** Each instance's particle, after a sorted call. Unsorted, instance i is particle i. */
  readonly index: Uint32Array;
  /** x, y, z and 0 for each instance, after a call with `velocity`. Empty before the first. */
  readonly velocity: Float32Array;
  /** What multiplies the size along X, Y and Z, for each instance. Empty unless the emitter scales an axis. */
  readonly scale: Float32Array;
  /**
   * A quaternion (x, y, z, w) for each instance, `rotation` included. Empty unless the emitter sets `rotation3d` or
   * `angularVelocity3d`, or its mode is `"oriented"` or `"mesh"`. `faceVelocity` and `alignToNormal` take the place of
   * an inherited turn, and keep +Y as near up as they can.
   */
  readonly orientation: Float32Array;
}

/** Options for `instances()`. Reuse the object, and a frame allocates nothing. */
export interface InstanceOptions {
  /** Order the instances far to near, as seen from this point in the emitter's space. */
  readonly sortFrom?: Point;
  /** Or order them by birth, with the oldest or the newest last, and so drawn in front. */
  readonly inFront?: 'oldest' | 'newest';
  /** Also fill `velocity`, for stretched sprites. */
  readonly velocity?: boolean;
}

const OPTION_KEYS = ['sortFrom', 'inFront', 'velocity'];

const NONE = new Float32Array(0);
const eye = new Float64Array(3);

/** The one object that an emitter's `instances()` returns. */
export class InstanceResult {
  readonly #result = { count: 0 } as { -readonly [Key in keyof Instances]: Instances[Key] };
  #arrays: StreamArrays | undefined;
  #poseStreams: readonly StreamName[] | undefined;

  fill(emitter: EmitterState, options: InstanceOptions | undefined): Instances {
    const { world, instances } = emitter;
    const order = options === undefined ? Order.none : readOrder(emitter, options);
    const profiler = world.calls.simulating ? undefined : world.profiler;
    profiler?.start();
    emitter.segment.finishMove();
    instances.fill(order, eye);
    if (options?.velocity) instances.fillAlso('velocity');
    const { poseStreams } = emitter.plan;
    for (let i = 0; i < poseStreams.length; i++) instances.fillAlso(poseStreams[i]);
    profiler?.lap('instances');
    if (instances.arrays !== this.#arrays || poseStreams !== this.#poseStreams) {
      this.#poseStreams = poseStreams;
      this.#arrays = instances.arrays;
      const { positionSize, color, rotation, frame, velocity = NONE } = instances.arrays;
      Object.assign(this.#result, { positionSize, color, rotation, frame, index: instances.indices, velocity });
      for (const name of ['scale', 'orientation'] as const)
        this.#result[name] = (poseStreams.includes(name) && instances.arrays[name]) || NONE;
    }
    this.#result.count = emitter.segment.count;
    return this.#result;
  }
}

/** Also leaves the point to sort from in `eye`. */
function readOrder(emitter: EmitterState, options: InstanceOptions): Order {
  checkOptions(options, OPTION_KEYS);
  const { sortFrom, inFront } = options;
  if (sortFrom === undefined && inFront === undefined) return Order.none;
  if (emitter.stepping)
    throw new MotesError('reentrant', 'an emitter cannot be sorted from inside its own hooks or providers.');
  if (sortFrom === undefined) {
    if (inFront !== 'oldest' && inFront !== 'newest') throw badArgument('"oldest" or "newest"', inFront, 'inFront');
    return inFront === 'oldest' ? Order.oldest : Order.newest;
  }
  if (inFront !== undefined) throw badArgument('nothing, since sortFrom is given', inFront, 'inFront');
  readPoint(eye, 0, sortFrom, 'sortFrom');
  return Order.nearest;
}
