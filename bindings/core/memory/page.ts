import { type Arena, alignToLine, type Block } from './arena.js';
import { EMITTER_BYTES, FIRST_OPTIONAL } from './generated/layout.js';
import { bytesOfAll, COMMON_STREAMS } from './streams.js';

/** A bit each in one word. */
export const MOST_SEATS = 32;

/** The streams that `instances()` fills, and its `index`. */
const INSTANCE_WORDS = /* @__PURE__ */ bytesOfAll(COMMON_STREAMS) / 4 + 1;

/** The bytes of a column that one emitter has. Kernels run whole vectors from any index, and pairs of them from the start. */
export function spanFor(capacity: number): number {
  return 32 * Math.ceil((capacity + 3) / 8);
}

/** An odd number of cache lines keeps columns out of each other's cache sets. */
export function strideFor(bytes: number): number {
  const lines = Math.ceil(bytes / 64);
  return 64 * (lines < 1024 ? lines | 1 : lines + ((69 - (lines % 64)) % 64));
}

/**
 * Shared columns, with a seat for each of a few emitters of about one capacity. A page never moves or grows.
 *
 *   | records | positionX: seat 0, seat 1, … | positionY: … | … | instances of seat 0 | instances of seat 1 | … |
 */
export class Page {
  readonly arena: Arena;
  readonly span: number;
  readonly stride: number;
  readonly block: Block;
  readonly #seats: number;
  #taken = 0;
  /** The records of this seat and those after it have never been used. */
  #firstUnused = 0;

  constructor(block: Block, span: number, seats: number) {
    this.arena = block.arena;
    this.block = block;
    this.span = span;
    this.stride = strideFor(seats * span);
    this.#seats = seats;
    // Memory that has never been touched is cheaper to take in one run than a little at a time.
    this.arena.u8.fill(0, this.record(0), this.record(seats));
  }

  static bytesFor(span: number, seats: number): number {
    return alignToLine(seats * (EMITTER_BYTES + INSTANCE_WORDS * span) + FIRST_OPTIONAL * strideFor(seats * span));
  }

  get isEmpty(): boolean {
    return this.#taken === 0;
  }

  get isFull(): boolean {
    return this.#firstFree() >= this.#seats;
  }

  /** A seat whose record is all zeros. */
  take(): number {
    const seat = this.#firstFree();
    this.#taken |= 1 << seat;
    if (seat < this.#firstUnused) this.arena.u8.fill(0, this.record(seat), this.record(seat + 1));
    else this.#firstUnused = seat + 1;
    return seat;
  }

  giveBack(seat: number): void {
    this.#taken &= ~(1 << seat);
  }

  record(seat: number): number {
    return this.block.address + seat * EMITTER_BYTES;
  }

  columns(seat: number): number {
    return this.record(this.#seats) + seat * this.span;
  }

  instances(seat: number): number {
    return this.columns(0) + FIRST_OPTIONAL * this.stride + seat * INSTANCE_WORDS * this.span;
  }

  #firstFree(): number {
    const free = ~this.#taken;
    return free === 0 ? MOST_SEATS : 31 - Math.clz32(free & -free);
  }
}
