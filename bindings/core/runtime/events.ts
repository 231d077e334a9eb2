// Takes event rows from the kernels, and keeps them for sub-emitters and listeners.
import type { Arena } from '../memory/arena.js';
import { copyToBatch, createBatch, KeptRows } from '../memory/event-rows.js';
import type { DeathCause as Cause } from '../memory/generated/layout.js';
import type { EmitterState } from './emitter-state.js';
import { Listeners } from './listeners.js';

/**
 * One step's births, or other events, in world space. The first `count` entries of each array are in use. The batch
 * is reused, and its arrays are replaced when they need to grow, so read them inside the listener.
 *
 * In local space, a velocity is turned and scaled to the world's axes, but leaves out the effect's own motion. So does
 * what a sub-emitter inherits.
 */
export interface BirthEvents {
  /** How many events there are. None is ever dropped. */
  readonly count: number;
  /** The particle's birth number. */
  readonly id: Uint32Array;
  /** The number that you gave to `emit`. */
  readonly tag: Uint32Array;
  /** The moment, in seconds since the emitter started. */
  readonly time: Float64Array;
  /** The particle's centre at that moment. */
  readonly positionX: Float32Array;
  /** As `positionX`, along Y. */
  readonly positionY: Float32Array;
  /** As `positionX`, along Z. */
  readonly positionZ: Float32Array;
  /** Its velocity: for a collision, on the way in. */
  readonly velocityX: Float32Array;
  /** As `velocityX`, along Y. */
  readonly velocityY: Float32Array;
  /** As `velocityX`, along Z. */
  readonly velocityZ: Float32Array;
}

/** Why a particle died. */
export const DeathCause = {
  /** Its lifetime ran out. */
  age: 0,
  /** A collision killed it, or took the last of its life. */
  collision: 1,
  /** It came within the `killRadius` of a `homing` or an `attractor`. */
  arrival: 2,
  /** A `killZone` killed it. */
  killZone: 3,
  /** The program killed it, by `particles.kill` or by writing its age. */
  kill: 4,
} as const satisfies { [Name in keyof typeof Cause]: (typeof Cause)[Name] };
export type DeathCause = (typeof DeathCause)[keyof typeof DeathCause];

/** One step's deaths. */
export interface DeathEvents extends BirthEvents {
  /** Each is a {@link DeathCause}. In a batch of collisions it is always `collision`. */
  readonly cause: Int32Array;
}

/** One step's collisions. */
export interface CollisionEvents extends DeathEvents {
  /** The surface's unit normal, towards where the particle came from. */
  readonly normalX: Float32Array;
  /** As `normalX`, along Y. */
  readonly normalY: Float32Array;
  /** As `normalX`, along Z. */
  readonly normalZ: Float32Array;
  /** The number that the provider gave with the hit (0 if it gave none), or −1 for a ground. */
  readonly collider: Int32Array;
}

/** In the order of their `Recording` bits, which is also the order of delivery. */
export const EVENT_NAMES = ['birth', 'collision', 'death'] as const;

export type EventName = (typeof EVENT_NAMES)[number];

class Channel {
  readonly listeners = new Listeners<CollisionEvents>();
  batch = createBatch();
  /** Gathered and not yet delivered. */
  pending = 0;
  #isBeingRead = false;
  #spare: ReturnType<typeof createBatch> | undefined;

  add(arena: Arena, row: number): void {
    // A listener has called `emit`, and must not see its own batch change.
    if (this.#isBeingRead) {
      const read = this.batch;
      this.batch = this.#spare ?? createBatch();
      this.#spare = read;
      this.#isBeingRead = false;
    }
    copyToBatch(this.batch, this.pending++, arena, row);
  }

  deliver(emitter: EmitterState, event: string): void {
    if (this.pending === 0) return;
    this.batch.count = this.pending;
    this.pending = 0;
    this.#isBeingRead = true;
    this.listeners.notify(this.batch, emitter.world.calls, event);
    this.#isBeingRead = false;
  }
}

export class EventLog {
  /** For sub-emitters. */
  kept: KeptRows | undefined;
  readonly #emitter: EmitterState;
  readonly #channels: (Channel | undefined)[] = [undefined, undefined, undefined];

  constructor(emitter: EmitterState) {
    this.#emitter = emitter;
  }

  /** The events that have listeners, a bit each. */
  get heard(): number {
    let bits = 0;
    for (let i = 0; i < EVENT_NAMES.length; i++) if (this.#channels[i]?.listeners.entries.length) bits |= 1 << i;
    return bits;
  }

  listeners(event: EventName): Channel['listeners'] {
    const index = EVENT_NAMES.indexOf(event);
    this.#channels[index] ??= new Channel();
    return this.#channels[index].listeners;
  }

  /** Takes one event row. */
  take(kinds: number, arena: Arena, row: number): void {
    const { world, effect, plan } = this.#emitter;
    const heard = world.replaying ? 0 : kinds & this.heard;
    if (heard) world.withNews.add(effect);
    for (let i = 0; heard >> i; i++) if (heard & (1 << i)) this.#channels[i]?.add(arena, row);
    if (!(kinds & plan.linkedEvents)) return;
    this.kept ??= new KeptRows();
    this.kept.add(arena, row);
    world.withChildrenDue.add(effect);
  }

  deliver(): void {
    const emitter = this.#emitter;
    for (let i = 0; i < EVENT_NAMES.length && !emitter.disposed; i++)
      this.#channels[i]?.deliver(emitter, EVENT_NAMES[i]);
  }
}
