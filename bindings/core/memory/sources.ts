// What the kernels need for births on demand: an order, and source rows.
import type { Arena } from './arena.js';
import { withRoom } from './arrays.js';
import { ROW_WORDS } from './event-rows.js';
import { BIRTH_ORDER, BirthOrderAt, EmitterAt, EventRowAt, Recording, SOURCES } from './generated/layout.js';
import type { EmitterRecord } from './record.js';

export interface BirthOrder {
  /** Births for each source row. */
  readonly count: number;
  /** The share of the row's velocity that they add to their own. */
  readonly inheritVelocity: number;
}

/** A sub-emitter's order. */
export interface ChildOrder extends BirthOrder {
  readonly on: Recording;
  readonly probability: number;
  /** Its number among its parent's sub-emitters. */
  readonly part: number;
  readonly salt: number;
}

export function placeOrder({ f32, f64 }: Arena, order: BirthOrder): void {
  f64[(BIRTH_ORDER + BirthOrderAt.births) >> 3] = order.count;
  f32[(BIRTH_ORDER + BirthOrderAt.inheritedShare) >> 2] = order.inheritVelocity;
}

export function placeChildOrder(arena: Arena, order: ChildOrder, parent: EmitterRecord): void {
  const { u8, i32, f32, f64 } = arena;
  placeOrder(arena, order);
  f64[(BIRTH_ORDER + BirthOrderAt.parentTime) >> 3] = parent.arena.f64[(parent.address + EmitterAt.time) >> 3];
  f64[(BIRTH_ORDER + BirthOrderAt.parentTimeScale) >> 3] =
    parent.arena.f64[(parent.address + EmitterAt.timeScale) >> 3];
  f32[(BIRTH_ORDER + BirthOrderAt.probability) >> 2] = order.probability;
  i32[(BIRTH_ORDER + BirthOrderAt.part) >> 2] = order.part;
  i32[(BIRTH_ORDER + BirthOrderAt.salt) >> 2] = order.salt;
  u8[BIRTH_ORDER + BirthOrderAt.drawsByMoment] = Number(order.on === Recording.collision);
}

/** A field of the source rows, with an entry for each birth. */
class SourceColumn {
  readonly width: number;
  /** Bytes into a row. */
  readonly offset: number;
  isGiven = false;
  words = new Int32Array(0);
  floats = new Float32Array(0);

  constructor(offset: number, width: number) {
    this.offset = offset;
    this.width = width;
  }

  open(count: number): void {
    this.isGiven = true;
    if (count * this.width <= this.words.length) return;
    this.words = withRoom(this.words, count * this.width);
    this.floats = new Float32Array(this.words.buffer);
  }
}

export type { SourceColumn };

/** Longer columns are given up after use, so that one great emission does not hold its memory for good. */
const MOST_KEPT = 1 << 18;

/** One source row, to be filled in by name, and the columns that replace its fields. */
export class SourceRow {
  readonly #words = new Int32Array(ROW_WORDS);
  readonly position = new Float32Array(this.#words.buffer, EventRowAt.position, 3);
  readonly direction = new Float32Array(this.#words.buffer, EventRowAt.normal, 3);
  readonly velocity = new Float32Array(this.#words.buffer, EventRowAt.velocity, 3);
  readonly color = new Float32Array(this.#words.buffer, EventRowAt.color, 4);
  readonly size = new Float32Array(this.#words.buffer, EventRowAt.size, 1);
  readonly lifetime = new Float32Array(this.#words.buffer, EventRowAt.lifetime, 1);
  readonly tag = new Uint32Array(this.#words.buffer, EventRowAt.tag, 1);
  readonly positions = new SourceColumn(EventRowAt.position, 3);
  readonly velocities = new SourceColumn(EventRowAt.velocity, 3);
  readonly colors = new SourceColumn(EventRowAt.color, 4);
  readonly sizes = new SourceColumn(EventRowAt.size, 1);
  readonly lifetimes = new SourceColumn(EventRowAt.lifetime, 1);
  readonly tags = new SourceColumn(EventRowAt.tag, 1);
  readonly #columns = [this.positions, this.velocities, this.colors, this.sizes, this.lifetimes, this.tags];

  /** As the arena's first. */
  copyTo({ i32 }: Arena): void {
    i32.set(this.#words, SOURCES >> 2);
  }

  /** Writes the entries from `first` on into the arena's first `count` rows. */
  fill({ i32 }: Arena, first: number, count: number): void {
    for (let at = 0; at < this.#columns.length; at++) {
      const { isGiven, words, width, offset } = this.#columns[at];
      for (let part = 0; isGiven && part < width; part++) {
        const to = ((SOURCES + offset) >> 2) + part;
        for (let i = 0; i < count; i++) i32[to + i * ROW_WORDS] = words[(first + i) * width + part];
      }
    }
  }

  closeColumns(): void {
    for (let at = 0; at < this.#columns.length; at++) {
      const column = this.#columns[at];
      column.isGiven = false;
      if (column.words.length <= MOST_KEPT) continue;
      column.words = new Int32Array(0);
      column.floats = new Float32Array(0);
    }
  }
}
