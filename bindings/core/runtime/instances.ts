import { badArgument, checkOptions, type Point, readPoint } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { Column, EVENTS, Order, Stage, TICK, TickAt, VELOCITY_BATCH } from '../memory/generated/layout.js';
import type { Storage } from '../memory/storage.js';
import type { EmitterState } from './emitter-state.js';
import { runKernels } from './stages.js';

/**
 * What to draw, in the emitter's space, with the appearance modules applied. The first `count`
 * instances are in use. The arrays are for reading. A live edit may replace them.
 */
export interface Instances {
  readonly count: number;
  /** x, y, z and size for each instance. */
  readonly positionSize: Float32Array;
  /** r, g, b and a for each instance: sRGB with straight alpha. */
  readonly color: Uint8Array;
  /** Radians, from +X towards +Y. */
  readonly rotation: Float32Array;
  /** A whole number that counts through the cells of the first texture, then those of the next. */
  readonly frame: Float32Array;
  /** Each instance's particle, after a sorted call. Unsorted, instance i is particle i. */
  readonly index: Uint32Array;
  /** x, y, z and 0 for each instance, after a call with `velocity`. Empty before the first. */
  readonly velocity: Float32Array;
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

export class InstanceBuffers {
  readonly result = { count: 0 } as { -readonly [Key in keyof Instances]: Instances[Key] };
  #velocityBatch: Float32Array | undefined;

  constructor(storage: Storage) {
    this.attach(storage);
  }

  attach(storage: Storage): void {
    const { result } = this;
    result.count = 0;
    result.positionSize = storage.floats(Column.instancePositionSize, 4);
    result.color = storage.bytes(Column.instanceColor);
    result.rotation = storage.floats(Column.instanceRotation);
    result.frame = storage.floats(Column.instanceFrame);
    result.index = storage.words(Column.instanceIndex);
    result.velocity = NO_VELOCITIES;
    this.#velocityBatch = undefined;
  }

  fill(emitter: EmitterState, options: InstanceOptions | undefined): Instances {
    const { storage, world } = emitter;
    const { kernels, address, count } = storage;
    const order = options === undefined ? Order.none : readOrder(emitter, options);
    const profiler = world.calls.simulating ? undefined : world.profiler;
    profiler?.start();
    if (order !== Order.none) kernels.sort(address, order);
    kernels.prefill(address);
    runKernels(emitter, order === Order.none ? Stage.instances : Stage.rankedInstances, 0, count);
    if (options?.velocity) this.#fillVelocities(storage, order !== Order.none);
    profiler?.lap('instances');
    this.result.count = count;
    return this.result;
  }

  #fillVelocities(storage: Storage, sorted: boolean): void {
    if (!this.#velocityBatch) {
      this.#velocityBatch = new Float32Array(
        storage.arena.buffer,
        EVENTS,
        4 * Math.min(VELOCITY_BATCH, storage.capacity),
      );
      this.result.velocity = new Float32Array(
        Math.ceil(storage.capacity / VELOCITY_BATCH) * this.#velocityBatch.length,
      );
    }
    for (let first = 0; first < storage.count; first += VELOCITY_BATCH) {
      storage.kernels.exportVelocities(storage.address, first, sorted ? 1 : 0);
      this.result.velocity.set(this.#velocityBatch, 4 * first);
    }
  }
}

const NO_VELOCITIES = new Float32Array(0);

/** Also leaves the point to sort from where the kernels look for it. */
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
  readPoint(emitter.storage.arena.f32, (TICK + TickAt.low) >> 2, sortFrom, 'sortFrom');
  return Order.nearest;
}
