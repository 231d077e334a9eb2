// Takes event rows from the kernels, and keeps them for sub-emitters and listeners.
import { EmitterAt, EVENTS, EventRowAt, Recording, TICK, TickAt } from '../memory/generated/layout.js';
import type { EmitterState } from './emitter-state.js';
import { Listeners } from './listeners.js';

export const ROW_WORDS = EventRowAt.BYTES >> 2;

/**
 * One step's deaths, in world space. The first `count` entries of each array are in use. The batch
 * is reused, and its arrays are replaced when they need to grow, so read them inside the listener.
 */
export interface DeathEvents {
  readonly count: number;
  readonly id: Uint32Array;
  readonly tag: Uint32Array;
  /** The moment, in seconds since the emitter started. */
  readonly time: Float64Array;
  /** The particle's centre at that moment. */
  readonly positionX: Float32Array;
  readonly positionY: Float32Array;
  readonly positionZ: Float32Array;
  /** Its velocity on the way in. */
  readonly velocityX: Float32Array;
  readonly velocityY: Float32Array;
  readonly velocityZ: Float32Array;
}

/** One step's collisions. */
export interface CollisionEvents extends DeathEvents {
  /** The surface's unit normal, towards where the particle came from. */
  readonly normalX: Float32Array;
  readonly normalY: Float32Array;
  readonly normalZ: Float32Array;
  /** The number that the provider gave with the hit (0 if it gave none), or −1 for a ground. */
  readonly collider: Int32Array;
}

type Batch = { -readonly [Key in keyof CollisionEvents]: CollisionEvents[Key] };

const FIRST_LENGTH = 64;

class Channel {
  readonly listeners = new Listeners<CollisionEvents>();
  readonly batch: Batch;
  /** Gathered and not yet delivered. */
  pending = 0;

  constructor() {
    const floats = () => new Float32Array(FIRST_LENGTH);
    this.batch = {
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
    };
  }

  /** Copies the row that starts at this word of the emitter's arena. */
  add({ storage }: EmitterState, row: number): void {
    const { batch } = this;
    const { i32, f32, f64 } = storage.arena;
    const i = this.pending++;
    if (i === batch.id.length) {
      for (const [key, array] of Object.entries(batch))
        if (typeof array === 'object') Object.assign(batch, { [key]: doubled(array) });
    }
    const position = row + (EventRowAt.position >> 2);
    const velocity = row + (EventRowAt.velocity >> 2);
    const normal = row + (EventRowAt.normal >> 2);
    batch.id[i] = i32[row + (EventRowAt.id >> 2)];
    batch.tag[i] = i32[row + (EventRowAt.tag >> 2)];
    batch.collider[i] = i32[row + (EventRowAt.collider >> 2)];
    batch.time[i] = f64[(storage.address + EmitterAt.time) >> 3] - f64[(row >> 1) + (EventRowAt.remaining >> 3)];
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

  deliver(emitter: EmitterState, event: string): void {
    if (this.pending === 0) return;
    this.batch.count = this.pending;
    this.pending = 0;
    this.listeners.notify(this.batch, emitter.world.calls, event);
  }
}

export class EventLog {
  /** Whole rows, for sub-emitters. */
  rows = new Int32Array(FIRST_LENGTH * ROW_WORDS);
  rowCount = 0;
  readonly #emitter: EmitterState;
  #collisions: Channel | undefined;
  #deaths: Channel | undefined;

  constructor(emitter: EmitterState) {
    this.#emitter = emitter;
  }

  /** The events that have listeners, a bit each. */
  get heard(): number {
    return (
      (this.#collisions?.listeners.entries.length ? Recording.collision : 0) |
      (this.#deaths?.listeners.entries.length ? Recording.death : 0)
    );
  }

  listeners(event: 'collision' | 'death'): Listeners<CollisionEvents> {
    if (event === 'death') this.#deaths ??= new Channel();
    else this.#collisions ??= new Channel();
    return ((event === 'death' ? this.#deaths : this.#collisions) as Channel).listeners;
  }

  /** Empties the arena's rows. */
  collect(): void {
    const emitter = this.#emitter;
    const { i32 } = emitter.storage.arena;
    const count = i32[(TICK + TickAt.eventCount) >> 2];
    if (count === 0) return;
    i32[(TICK + TickAt.eventCount) >> 2] = 0;
    const heard = emitter.world.replaying ? 0 : this.heard;
    if (heard) emitter.world.hasNews = true;
    for (let index = 0, row = EVENTS >> 2; index < count; index++, row += ROW_WORDS) {
      const kinds = i32[row + (EventRowAt.kinds >> 2)];
      if (kinds & heard & Recording.collision) this.#collisions?.add(emitter, row);
      if (kinds & heard & Recording.death) this.#deaths?.add(emitter, row);
      if (!(kinds & emitter.plan.linkedEvents)) continue;
      const to = this.rowCount++ * ROW_WORDS;
      if (to === this.rows.length) this.rows = doubled(this.rows);
      for (let word = 0; word < ROW_WORDS; word++) this.rows[to + word] = i32[row + word];
    }
  }

  deliver(): void {
    const emitter = this.#emitter;
    if (!emitter.disposed) this.#collisions?.deliver(emitter, 'collision');
    if (!emitter.disposed) this.#deaths?.deliver(emitter, 'death');
  }
}

export function doubled<T extends Int32Array | Uint32Array | Float32Array | Float64Array>(array: T): T {
  const longer = new (array.constructor as new (length: number) => T)(2 * array.length);
  longer.set(array);
  return longer;
}
