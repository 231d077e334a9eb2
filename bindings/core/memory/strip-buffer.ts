// The instances of one draw of strips. As with sprites, those from another arena go through its transit area.
import { type Arena, alignToLine, type Block, TRANSIT } from './arena.js';
import { BLOCK_ITEMS, copyOut } from './blocks.js';
import {
  ROSTER,
  ROSTER_CAPACITY,
  RosterRowAt,
  type Strip,
  TRACED_INSTANCES,
  TRACING,
  TracingAt,
} from './generated/layout.js';
import type { Lineup } from './lineup.js';
import type { Machine } from './machine.js';
import { bytesOf, bytesOfAll, STREAMS, type StreamArrays, type StreamName } from './streams.js';

/** As many of the widest instances as fit in transit. */
const IN_TRANSIT = 512;

const ROW = (TRACING + TracingAt.row) >> 2;

export class StripBuffer {
  readonly arrays: StreamArrays = {};
  readonly capacity: number;
  readonly #machine: Machine;
  readonly #block: Block | undefined;
  readonly #parts: readonly { readonly bytes: Uint8Array; readonly bytesEach: number; readonly inTransit: number }[];

  /** @param names - Points, colours, u and then the sides, as the kernel takes them. */
  constructor(machine: Machine, home: Arena, names: readonly StreamName[], capacity: number) {
    const room = alignToLine(capacity + BLOCK_ITEMS);
    this.capacity = capacity;
    this.#machine = machine;
    this.#block = machine.heap.borrow(home, room * bytesOfAll(names));
    const buffer = this.#block ? home.buffer : new ArrayBuffer(room * bytesOfAll(names));
    this.#parts = names.map((name, index) => {
      const { type, width } = STREAMS[name];
      const before = bytesOfAll(names.slice(0, index));
      const start = (this.#block?.address ?? 0) + room * before;
      Object.assign(this.arrays, {
        [name]: new (type === 'float32' ? Float32Array : Uint8Array)(buffer, start, capacity * width),
      });
      const bytes = new Uint8Array(buffer, start, room * bytesOf(name));
      return { bytes, bytesEach: bytesOf(name), inTransit: TRANSIT + IN_TRANSIT * before };
    });
  }

  free(): void {
    this.#block?.arena.free(this.#block);
  }

  /** Packs a lineup's first `size` in this `order`, and returns the number of instances: no more than its `total`. */
  pack({ slots }: Lineup, order: Int32Array, size: number, strip: Strip): number {
    const { addresses, arenas } = this.#machine.directory;
    let at = 0;
    for (let i = 0; i < size; ) {
      const arena = arenas[slots[order[i]]] as Arena;
      const { i32 } = arena;
      let rows = 0;
      for (; i < size && rows < ROSTER_CAPACITY && arenas[slots[order[i]]] === arena; i++)
        i32[(ROSTER + rows++ * RosterRowAt.BYTES + RosterRowAt.emitter) >> 2] = addresses[slots[order[i]]];
      i32[ROW] = i32[(TRACING + TracingAt.next) >> 2] = 0;
      while (i32[ROW] < rows) at += this.#packSome(arena, rows, strip, at);
    }
    return at;
  }

  #packSome(arena: Arena, rows: number, strip: Strip, at: number): number {
    const isHome = arena === this.#block?.arena;
    const count = arena.kernels.packStrips(
      strip,
      rows,
      isHome ? this.capacity + TRACED_INSTANCES : IN_TRANSIT,
      this.#addressOf(0, isHome, at),
      this.#addressOf(1, isHome, at),
      this.#addressOf(2, isHome, at),
      this.#addressOf(3, isHome, at),
    );
    for (let i = 0; i < this.#parts.length && !isHome; i++) {
      const { bytes, bytesEach, inTransit } = this.#parts[i];
      copyOut(arena, inTransit, bytesEach, count, bytes, at);
    }
    return count;
  }

  #addressOf(part: number, isHome: boolean, at: number): number {
    const { bytes, bytesEach, inTransit } = this.#parts[part];
    return isHome ? bytes.byteOffset + at * bytesEach : inTransit;
  }
}
