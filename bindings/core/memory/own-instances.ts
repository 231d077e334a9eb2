import { CAMERA, CameraAt, Order } from './generated/layout.js';
import { InstanceBuffer } from './instance-buffer.js';
import type { Machine } from './machine.js';
import type { Segment } from './segment.js';
import type { StreamArrays, StreamName } from './streams.js';

/** One emitter's instances in arrays of its own: for `instances()`, and for a draw that it has to itself. */
export class OwnInstances {
  /** Replaced when a stream is added. */
  arrays: StreamArrays;
  readonly indices: Uint32Array;
  readonly #machine: Machine;
  readonly #segment: Segment;
  readonly #common: InstanceBuffer;
  /** Few emitters want the other streams, so none keeps room for them. */
  readonly #others: Partial<Record<StreamName, InstanceBuffer>> = {};
  #ranked = false;

  constructor(machine: Machine, segment: Segment) {
    this.#machine = machine;
    this.#segment = segment;
    this.#common = InstanceBuffer.within(segment);
    this.arrays = this.#common.arrays;
    this.indices = segment.indices();
  }

  /** Fills the common streams. For `Order.nearest`, `eye` is in the emitter's space. */
  fill(order: Order, eye: ArrayLike<number>): void {
    const { arena, address } = this.#segment;
    this.#ranked = order !== Order.none;
    if (this.#ranked) {
      for (let axis = 0; axis < 3; axis++) arena.f32[((CAMERA + CameraAt.eye) >> 2) + axis] = eye[axis];
      this.#segment.admit();
      arena.kernels.sort(address, order, 0);
    }
    this.#common.fill(this.#segment, this.#ranked, 0, this.#machine.crew);
  }

  /** The same, in the order that its settings ask for, as the latest camera sees it. */
  fillForCamera(): void {
    const segment = this.#segment;
    segment.admit();
    this.#ranked = segment.arena.kernels.sortForCamera(segment.address) !== 0;
    this.#common.fill(segment, this.#ranked, 0, this.#machine.crew);
  }

  /** One more stream, in the order of the latest fill. */
  fillAlso(name: StreamName): void {
    const segment = this.#segment;
    let buffer = this.#others[name];
    if (!buffer) {
      if (this.arrays[name]) return;
      buffer = InstanceBuffer.near(segment.arena, this.#machine.heap, [name], segment.capacity);
      this.#others[name] = buffer;
      this.arrays = { ...this.arrays, ...buffer.arrays };
    }
    buffer.fill(segment, this.#ranked, 0, this.#machine.crew);
  }

  free(): void {
    for (const buffer of Object.values(this.#others)) buffer.free();
  }
}
