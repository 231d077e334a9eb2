// Arrays that the kernels fill and a renderer uploads. A kernel can write only to its own arena, so instances from any
// other go through that arena's transit area, and are copied from there in blocks.
import { type Arena, alignToLine, type Block, TRANSIT, TRANSIT_INSTANCES, TRANSIT_ROOM } from './arena.js';
import { type Crew, Job } from './crew.js';
import { MOST_STREAMS, OUTLETS, OutletAt } from './generated/layout.js';
import type { Heap } from './heap.js';
import type { Segment } from './segment.js';
import { bytesOf, bytesOfAll, COMMON_STREAMS, STREAMS, type StreamArrays, type StreamName } from './streams.js';

/** Copies out of transit are whole multiples of this many instances, so a buffer has as many to spare. */
const COPY_UNIT = 16;

interface Part {
  readonly stream: number;
  readonly bytesEach: number;
  readonly bytes: Uint8Array;
  readonly inTransit: number;
  /** It began as zeros. While it has been given nothing else, zeros need not be written or copied. */
  readonly wasBlank: boolean;
  inked: boolean;
}

/** Most emitters give these nothing but zeros. */
const OFTEN_BLANK: readonly StreamName[] = ['rotation', 'frame'];

export class InstanceBuffer {
  readonly arrays: StreamArrays = {};
  readonly capacity: number;
  /** Undefined when it is in JavaScript's memory. */
  readonly arena: Arena | undefined;
  readonly #parts: readonly Part[];
  #block: Block | undefined;

  /** The streams lie one after another from `address`, each with `room` for that many instances. */
  private constructor(
    names: readonly StreamName[],
    capacity: number,
    room: number,
    arena: Arena | undefined,
    address: number,
  ) {
    const buffer = arena?.buffer ?? new ArrayBuffer(room * bytesOfAll(names));
    const all = Object.keys(STREAMS) as StreamName[];
    this.capacity = capacity;
    this.arena = arena;
    this.#parts = names.map((name, index) => {
      const { id, type, width } = STREAMS[name];
      const start = address + room * bytesOfAll(names.slice(0, index));
      const bytes = new Uint8Array(buffer, start, room * bytesOf(name));
      const wasBlank = OFTEN_BLANK.includes(name);
      if (wasBlank && arena) bytes.fill(0);
      Object.assign(this.arrays, {
        [name]: new (type === 'float32' ? Float32Array : Uint8Array)(buffer, start, capacity * width),
      });
      const inTransit = TRANSIT + TRANSIT_ROOM * bytesOfAll(all.slice(0, id));
      return { stream: id, bytesEach: bytesOf(name), bytes, inTransit, wasBlank, inked: false };
    });
  }

  /** The common streams, in the room that every emitter keeps for them. */
  static within(segment: Segment): InstanceBuffer {
    return new InstanceBuffer(
      COMMON_STREAMS,
      segment.capacity,
      segment.span / 4,
      segment.arena,
      segment.instancesAddress,
    );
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
    for (let stream = 0; stream < MOST_STREAMS; stream++)
      i32[(OUTLETS + stream * OutletAt.BYTES + OutletAt.address) >> 2] = 0;
    for (let i = 0; i < this.#parts.length; i++) {
      const { stream, bytes, inTransit, wasBlank, inked } = this.#parts[i];
      const outlet = OUTLETS + stream * OutletAt.BYTES;
      i32[(outlet + OutletAt.address) >> 2] = isHome ? bytes.byteOffset : inTransit;
      u8[outlet + OutletAt.inked] = Number(inked);
      u8[outlet + OutletAt.wasBlank] = Number(isHome && wasBlank);
    }
  }

  /** After the kernels have written `count` instances, which belong from instance `at` on. */
  collect(arena: Arena, at: number, count: number): void {
    const units = Math.ceil(count / COPY_UNIT);
    for (let i = 0; i < this.#parts.length; i++) {
      const part = this.#parts[i];
      const { stream, bytesEach, inTransit } = part;
      part.inked = arena.u8[OUTLETS + stream * OutletAt.BYTES + OutletAt.inked] !== 0;
      if (arena === this.arena || (part.wasBlank && !part.inked)) continue;
      arena.transitViews[stream] ??= new Array(TRANSIT_INSTANCES / COPY_UNIT + 1).fill(undefined);
      const views = arena.transitViews[stream];
      views[units] ??= arena.u8.subarray(inTransit, inTransit + units * COPY_UNIT * bytesEach);
      part.bytes.set(views[units], at * bytesEach);
    }
  }

  /** Writes all of one emitter's instances, from instance `at` on. `ranked` says that it has just been sorted. */
  fill(segment: Segment, ranked: boolean, at: number, crew: Crew): void {
    const { arena, address, count } = segment;
    segment.admit();
    this.open(arena);
    if (arena === this.arena) {
      if (ranked || at > 0) arena.kernels.writeInstances(address, 0, count, at, Number(ranked));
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
