// Packs the instances of many small emitters end to end, with block copies only.
import { STREAMS, type StreamArrays } from '../core/memory/streams.js';
import type { Instances } from '../index.js';
import type { Look } from './look.js';

export type InstanceArrays = StreamArrays & Pick<Instances, 'positionSize' | 'color' | 'rotation' | 'frame'>;

const SMALLEST = 64;

/**
 * `set` copies the whole of its source, and a `subarray` for each frame would be garbage. So each emitter keeps
 * views of its first 1, 2, 4, … instances. The copy overshoots, and the next emitter's overwrites the excess.
 */
const prefixes = new WeakMap<Float32Array, InstanceArrays[]>();

export class Packer {
  arrays: InstanceArrays;
  count = 0;
  readonly #look: Look;

  constructor(look: Look) {
    this.#look = look;
    this.arrays = allocate(look, SMALLEST);
  }

  /** Empties it, and makes room for this many instances, overshoot included. It shrinks only when far too large. */
  begin(room: number): void {
    this.count = 0;
    const capacity = this.arrays.rotation.length;
    if (room > capacity || (capacity > 16_384 && room < capacity / 16))
      this.arrays = allocate(this.#look, Math.max(2 ** log2Ceil(room), SMALLEST));
  }

  add(instances: Instances, matrix: readonly number[]): void {
    const { arrays, count: at } = this;
    const from = prefixOf(instances, arrays.velocity !== undefined);
    arrays.positionSize.set(from.positionSize, at * STREAMS.positionSize.width);
    arrays.color.set(from.color, at * STREAMS.color.width);
    arrays.rotation.set(from.rotation, at);
    arrays.frame.set(from.frame, at);
    arrays.velocity?.set(from.velocity as Float32Array, at * STREAMS.velocity.width);
    this.count += instances.count;
    if (arrays.transform)
      repeatRows(arrays.transform, at * STREAMS.transform.width, this.count * STREAMS.transform.width, matrix);
  }
}

function log2Ceil(count: number): number {
  return count > 1 ? 32 - Math.clz32(count - 1) : 0;
}

function allocate(look: Look, capacity: number): InstanceArrays {
  return {
    positionSize: new Float32Array(capacity * STREAMS.positionSize.width),
    color: new Uint8Array(capacity * STREAMS.color.width),
    rotation: new Float32Array(capacity),
    frame: new Float32Array(capacity),
    velocity: look.mode === 'stretched' ? new Float32Array(capacity * STREAMS.velocity.width) : undefined,
    transform: look.instanceTransforms ? new Float32Array(capacity * STREAMS.transform.width) : undefined,
  };
}

function prefixOf(instances: Instances, withVelocity: boolean): InstanceArrays {
  let views = prefixes.get(instances.positionSize);
  if (!views) {
    views = [];
    prefixes.set(instances.positionSize, views);
  }
  const power = log2Ceil(instances.count);
  if (!views[power] || (withVelocity && !views[power].velocity)) {
    const length = 1 << power;
    views[power] = {
      positionSize: instances.positionSize.subarray(0, length * STREAMS.positionSize.width),
      color: instances.color.subarray(0, length * STREAMS.color.width),
      rotation: instances.rotation.subarray(0, length),
      frame: instances.frame.subarray(0, length),
      velocity: withVelocity ? instances.velocity.subarray(0, length * STREAMS.velocity.width) : undefined,
      transform: undefined,
    };
  }
  return views[power];
}

/** Writes the matrix once, then doubles it until the range is full. */
function repeatRows(out: Float32Array, start: number, end: number, matrix: readonly number[]): void {
  for (let i = 0; i < STREAMS.transform.width; i++) out[start + i] = matrix[4 * (i & 3) + (i >> 2)];
  for (let done = STREAMS.transform.width; start + done < end; done *= 2)
    out.copyWithin(start + done, start, start + Math.min(done, end - start - done));
}
