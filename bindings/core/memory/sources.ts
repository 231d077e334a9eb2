// What the kernels need for births on demand: an order, and source rows.
import type { Arena } from './arena.js';
import { ROW_WORDS } from './event-rows.js';
import { BIRTH_ORDER, BirthOrderAt, EventRowAt, SOURCES } from './generated/layout.js';

export interface BirthOrder {
  /** Births for each source row. */
  readonly count: number;
  /** The share of the row's velocity that they add to their own. */
  readonly inheritVelocity: number;
}

export function placeOrder({ f32, f64 }: Arena, order: BirthOrder): void {
  f64[(BIRTH_ORDER + BirthOrderAt.births) >> 3] = order.count;
  f32[(BIRTH_ORDER + BirthOrderAt.inheritedShare) >> 2] = order.inheritVelocity;
}

/** One source row, to be filled in by name. */
export class SourceRow {
  readonly #words = new Int32Array(ROW_WORDS);
  readonly position = new Float32Array(this.#words.buffer, EventRowAt.position, 3);
  readonly direction = new Float32Array(this.#words.buffer, EventRowAt.normal, 3);
  readonly velocity = new Float32Array(this.#words.buffer, EventRowAt.velocity, 3);
  readonly tag = new Uint32Array(this.#words.buffer, EventRowAt.tag, 1);

  /** As the arena's first. */
  copyTo({ i32 }: Arena): void {
    i32.set(this.#words, SOURCES >> 2);
  }
}
