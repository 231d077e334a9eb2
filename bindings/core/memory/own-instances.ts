import { type Block, TRANSIT_INSTANCES } from './arena.js';
import { type ColumnNeed, optionalColumn } from './columns.js';
import { CAMERA, CameraAt, Column, Order } from './generated/layout.js';
import { InstanceBuffer } from './instance-buffer.js';
import type { Machine } from './machine.js';
import type { OptionalColumns } from './optional-columns.js';
import type { Segment } from './segment.js';
import { bytesOfAll, MODEL_STREAMS, type StreamArrays, type StreamName } from './streams.js';

/** A large emitter keeps room beside itself for its pose's streams, so that they never have to pass through transit. */
export function roomForStreams(names: readonly StreamName[], isModel: boolean, capacity: number): ColumnNeed[] {
  if (names.length === 0 || capacity <= TRANSIT_INSTANCES) return [];
  return [optionalColumn(Column.streamRoom, bytesOfAll(isModel ? [...names, ...MODEL_STREAMS] : names) / 4)];
}

/** One emitter's instances in arrays of its own: for `instances()`, and for a draw that it has to itself. */
export class OwnInstances {
  /** Replaced when a stream is added. */
  arrays: StreamArrays;
  readonly indices: Uint32Array;
  readonly #machine: Machine;
  readonly #segment: Segment;
  readonly #common: InstanceBuffer;
  /** Made when they are first wanted, each under the name of its first stream. */
  #others: Partial<Record<StreamName, InstanceBuffer>> = {};
  #columns: OptionalColumns | undefined;
  #room: Block | undefined;
  #roomUsed = 0;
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
    this.#sortForCamera();
    this.#common.fill(this.#segment, this.#ranked, 0, this.#machine.crew);
  }

  /** Fills the streams of an engine's own mesh, in that order. They are apart from `arrays`. */
  fillModel(): StreamArrays {
    this.#sortForCamera();
    return this.#fillOther('matrix').arrays;
  }

  /** One more stream, in the order of the latest fill. */
  fillAlso(name: StreamName): void {
    if (this.#common.arrays[name]) return;
    const { arrays } = this.#fillOther(name);
    if (this.arrays[name] !== arrays[name]) this.arrays = { ...this.arrays, ...arrays };
  }

  free(): void {
    for (const buffer of Object.values(this.#others)) buffer.free();
  }

  #sortForCamera(): void {
    const segment = this.#segment;
    segment.admit();
    this.#ranked = segment.arena.kernels.sortForCamera(segment.address) !== 0;
  }

  #fillOther(name: StreamName): InstanceBuffer {
    if (this.#segment.optional !== this.#columns) this.#findRoom();
    this.#others[name] ??= this.#createBuffer(name === 'matrix' ? MODEL_STREAMS : [name]);
    this.#others[name].fill(this.#segment, this.#ranked, 0, this.#machine.crew);
    return this.#others[name];
  }

  /** An edit may have given it other room, and freed the old. */
  #findRoom(): void {
    this.#columns = this.#segment.optional;
    const room = this.#columns.inUse.find(({ row }) => row?.id === Column.streamRoom)?.block;
    if (room === this.#room) return;
    this.free();
    this.#others = {};
    this.arrays = this.#common.arrays;
    this.#room = room;
    this.#roomUsed = 0;
  }

  #createBuffer(names: readonly StreamName[]): InstanceBuffer {
    const segment = this.#segment;
    const bytes = (bytesOfAll(names) * segment.span) / 4;
    const isPose = names[0] !== 'velocity';
    if (!(isPose && this.#room && this.#roomUsed + bytes <= this.#room.bytes))
      return InstanceBuffer.near(segment.arena, this.#machine.heap, names, segment.capacity);
    this.#roomUsed += bytes;
    return InstanceBuffer.within(segment, names, this.#room.address + this.#roomUsed - bytes);
  }
}
