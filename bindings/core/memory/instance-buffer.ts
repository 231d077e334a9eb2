// Arrays that the kernels fill and a renderer uploads. A kernel can write only to its own arena, so instances from any
// other go through that arena's transit area, and are copied from there in blocks.
import { type Arena, alignToLine, type Block, TRANSIT, TRANSIT_INSTANCES, TRANSIT_ROOM } from './arena.js';
import { type Crew, Job } from './crew.js';
import { OUTLETS, OutletAt, Stream } from './generated/layout.js';
import type { Heap } from './heap.js';
import type { Segment } from './segment.js';
import { bytesOf, bytesOfAll, COMMON_STREAMS, STREAMS, type StreamArrays, type StreamName } from './streams.js';

/** Copies out of transit are whole multiples of this many instances, so a buffer has as many to spare. */
const COPY_UNIT = 16;

/** Most emitters give these nothing but zeros. They begin as zeros, and until they are inked none is written or copied. */
const OFTEN_BLANK = (1 << Stream.rotation) | (1 << Stream.frame);

const NAMES = /* @__PURE__ */ Object.keys(STREAMS) as StreamName[];
const BYTES_EACH = /* @__PURE__ */ NAMES.map(bytesOf);
const IN_TRANSIT = /* @__PURE__ */ NAMES.map(
  (_, stream) => TRANSIT + TRANSIT_ROOM * bytesOfAll(NAMES.slice(0, stream)),
);

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** A frame opens thousands of these, so all that it needs for that is in plain fields. */
export class InstanceBuffer {
  readonly arrays: StreamArrays = {};
  readonly capacity: number;
  /** Undefined when it is in JavaScript's memory. */
  readonly arena: Arena | undefined;
  readonly #bytes: Uint8Array;
  readonly #address: number;
  readonly #room: number;
  /** A bit for each of its streams, and for each that has been given something other than zeros. */
  readonly #streams: number;
  #inked = 0;
  #block: Block | undefined;

  /** The streams lie from `address` on, in the order of the table, each with `room` for that many instances. */
  private constructor(
    names: readonly StreamName[],
    capacity: number,
    room: number,
    arena: Arena | undefined,
    address: number,
  ) {
    this.capacity = capacity;
    this.arena = arena;
    this.#bytes = arena?.u8 ?? new Uint8Array(room * bytesOfAll(names));
    this.#address = address;
    this.#room = room;
    this.#streams = names.reduce((bits, name) => bits | (1 << STREAMS[name].id), 0);
    let start = address;
    for (const name of NAMES.filter((each) => names.includes(each))) {
      const { id, type, width } = STREAMS[name];
      const Type = type === 'float32' ? Float32Array : Uint8Array;
      Object.assign(this.arrays, { [name]: new Type(this.#bytes.buffer as ArrayBuffer, start, capacity * width) });
      if (arena && OFTEN_BLANK & (1 << id)) this.#bytes.fill(0, start, start + room * BYTES_EACH[id]);
      start += room * BYTES_EACH[id];
    }
  }

  /** In room that an emitter keeps: by default, that for the common streams. */
  static within(
    segment: Segment,
    names: readonly StreamName[] = COMMON_STREAMS,
    address = segment.instancesAddress,
  ): InstanceBuffer {
    return new InstanceBuffer(names, segment.capacity, segment.span / 4, segment.arena, address);
  }

  /** In `home` if that has room to spare, and otherwise in JavaScript's memory. */
  static near(home: Arena, heap: Heap, names: readonly StreamName[], capacity: number): InstanceBuffer {
    const room = alignToLine(capacity + COPY_UNIT);
    const block = heap.borrow(home, room * bytesOfAll(names));
    const buffer = new InstanceBuffer(names, capacity, room, block?.arena, block?.address ?? 0);
    buffer.#block = block;
    return buffer;
  }

  free(): void {
    this.#block?.arena.free(this.#block);
    this.#block = undefined;
  }

  /** Points an arena's outlets at these streams or, in another arena, at the transit area. */
  open(arena: Arena): void {
    const { i32, u8 } = arena;
    const isHome = arena === this.arena;
    for (let stale = arena.openOutlets & ~this.#streams; stale !== 0; stale &= stale - 1)
      i32[(OUTLETS + lowestBit(stale) * OutletAt.BYTES + OutletAt.address) >> 2] = 0;
    arena.openOutlets = this.#streams;
    for (let left = this.#streams, start = this.#address; left !== 0; left &= left - 1) {
      const stream = lowestBit(left);
      const outlet = OUTLETS + stream * OutletAt.BYTES;
      i32[(outlet + OutletAt.address) >> 2] = isHome ? start : IN_TRANSIT[stream];
      u8[outlet + OutletAt.inked] = (this.#inked >> stream) & 1;
      u8[outlet + OutletAt.wasBlank] = isHome ? (OFTEN_BLANK >> stream) & 1 : 0;
      start += this.#room * BYTES_EACH[stream];
    }
  }

  /** After the kernels have written `count` instances, which belong from instance `at` on. */
  collect(arena: Arena, at: number, count: number): void {
    for (let left = this.#streams & OFTEN_BLANK & ~this.#inked; left !== 0; left &= left - 1) {
      const stream = lowestBit(left);
      this.#inked |= arena.u8[OUTLETS + stream * OutletAt.BYTES + OutletAt.inked] << stream;
    }
    if (arena !== this.arena) this.#copyFromTransit(arena, at, Math.ceil(count / COPY_UNIT) | 0);
  }

  #copyFromTransit({ u8, transitViews }: Arena, at: number, units: number): void {
    for (let left = this.#streams, start = this.#address; left !== 0; left &= left - 1) {
      const stream = lowestBit(left);
      const bytesEach = BYTES_EACH[stream];
      if (!(OFTEN_BLANK & ~this.#inked & (1 << stream))) {
        transitViews[stream] ??= new Array(TRANSIT_INSTANCES / COPY_UNIT + 1).fill(undefined);
        const views = transitViews[stream];
        views[units] ??= u8.subarray(IN_TRANSIT[stream], IN_TRANSIT[stream] + units * COPY_UNIT * bytesEach);
        this.#bytes.set(views[units], start + at * bytesEach);
      }
      start += this.#room * bytesEach;
    }
  }

  /** Writes all of one emitter's instances, from instance `at` on. `ranked` says that it has just been sorted. */
  fill(segment: Segment, ranked: boolean, at: number, crew: Crew): void {
    const { arena, address, count } = segment;
    segment.admit();
    this.open(arena);
    if (arena === this.arena) {
      if (ranked || at > 0 || count < crew.threshold / 2)
        arena.kernels.writeInstances(address, 0, count, at, Number(ranked));
      else crew.run(arena.kernels, Job.instances, address, 0, 0, count, count);
      this.collect(arena, at, count);
      return;
    }
    for (let first = 0; first < count; first += TRANSIT_INSTANCES) {
      const end = Math.min(first + TRANSIT_INSTANCES, count);
      arena.kernels.writeInstances(address, first, end, 0, Number(ranked));
      this.collect(arena, at + first, end - first);
    }
  }
}
