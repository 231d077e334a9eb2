// Event rows on their way out of the kernels: to listeners as columns, and to sub-emitters as they are.
import type { Arena } from './arena.js';
import { withRoom } from './arrays.js';
import { EVENTS, EventRowAt, SOURCE_CAPACITY, SOURCES, TICK, TickAt } from './generated/layout.js';

export const ROW_WORDS = EventRowAt.BYTES >> 2;

const FIRST_LENGTH = 16;

export interface EventTaker {
  /** `row` is for `copyToBatch` and `KeptRows.add`. `kinds` are `Recording` bits. */
  takeEvent(slot: number, kinds: number, arena: Arena, row: number): void;
}

/** Empties an arena's event rows. */
export function takeEvents(arena: Arena, taker: EventTaker): void {
  const { i32 } = arena;
  const end = (EVENTS >> 2) + i32[(TICK + TickAt.eventCount) >> 2] * ROW_WORDS;
  i32[(TICK + TickAt.eventCount) >> 2] = 0;
  for (let row = EVENTS >> 2; row < end; row += ROW_WORDS)
    taker.takeEvent(i32[row + (EventRowAt.slot >> 2)], i32[row + (EventRowAt.kinds >> 2)], arena, row);
}

/** What a listener is given. */
export function createBatch() {
  const floats = () => new Float32Array(FIRST_LENGTH);
  return {
    count: 0,
    id: new Uint32Array(FIRST_LENGTH),
    tag: new Uint32Array(FIRST_LENGTH),
    time: new Float64Array(FIRST_LENGTH),
    positionX: floats(),
    positionY: floats(),
    positionZ: floats(),
    velocityX: floats(),
    velocityY: floats(),
    velocityZ: floats(),
    normalX: floats(),
    normalY: floats(),
    normalZ: floats(),
    collider: new Int32Array(FIRST_LENGTH),
    cause: new Int32Array(FIRST_LENGTH),
  };
}

export function copyToBatch(
  batch: ReturnType<typeof createBatch>,
  i: number,
  { i32, f32, f64 }: Arena,
  row: number,
): void {
  if (i === batch.id.length) {
    for (const [key, array] of Object.entries(batch))
      if (typeof array === 'object') Object.assign(batch, { [key]: withRoom(array, 4 * i) });
  }
  const position = row + (EventRowAt.position >> 2);
  const velocity = row + (EventRowAt.velocity >> 2);
  const normal = row + (EventRowAt.normal >> 2);
  batch.id[i] = i32[row + (EventRowAt.id >> 2)];
  batch.tag[i] = i32[row + (EventRowAt.tag >> 2)];
  batch.collider[i] = i32[row + (EventRowAt.collider >> 2)];
  batch.cause[i] = i32[row + (EventRowAt.cause >> 2)];
  batch.time[i] = f64[(row >> 1) + (EventRowAt.time >> 3)];
  batch.positionX[i] = f32[position];
  batch.positionY[i] = f32[position + 1];
  batch.positionZ[i] = f32[position + 2];
  batch.velocityX[i] = f32[velocity];
  batch.velocityY[i] = f32[velocity + 1];
  batch.velocityZ[i] = f32[velocity + 2];
  batch.normalX[i] = f32[normal];
  batch.normalY[i] = f32[normal + 1];
  batch.normalZ[i] = f32[normal + 2];
}

/** A parent's events, kept until its children can be born, perhaps in another arena. */
export class KeptRows {
  count = 0;
  /** The next row for `copyToSources` to look at. */
  next = 0;
  #words = new Int32Array(FIRST_LENGTH * ROW_WORDS);

  add({ i32 }: Arena, row: number): void {
    const to = this.count++ * ROW_WORDS;
    this.#words = withRoom(this.#words, to + ROW_WORDS);
    for (let word = 0; word < ROW_WORDS; word++) this.#words[to + word] = i32[row + word];
  }

  /** Fills an arena's source rows with the next rows of these kinds, and returns their number. */
  copyToSources({ i32 }: Arena, kinds: number): number {
    const words = this.#words;
    let copied = 0;
    for (; this.next < this.count && copied < SOURCE_CAPACITY; this.next++) {
      const from = this.next * ROW_WORDS;
      if (!(words[from + (EventRowAt.kinds >> 2)] & kinds)) continue;
      const to = (SOURCES >> 2) + copied++ * ROW_WORDS;
      for (let word = 0; word < ROW_WORDS; word++) i32[to + word] = words[from + word];
    }
    return copied;
  }
}
