// Takes event rows from the kernels, and keeps them for sub-emitters and listeners.
import type { Arena } from '../memory/arena.js';
import { copyToBatch, createBatch, KeptRows } from '../memory/event-rows.js';
import { Recording } from '../memory/generated/layout.js';
import type { EmitterState } from './emitter-state.js';
import { Listeners } from './listeners.js';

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

class Channel {
  readonly listeners = new Listeners<CollisionEvents>();
  readonly batch = createBatch();
  /** Gathered and not yet delivered. */
  pending = 0;

  add(arena: Arena, row: number): void {
    copyToBatch(this.batch, this.pending++, arena, row);
  }

  deliver(emitter: EmitterState, event: string): void {
    if (this.pending === 0) return;
    this.batch.count = this.pending;
    this.pending = 0;
    this.listeners.notify(this.batch, emitter.world.calls, event);
  }
}

export class EventLog {
  /** For sub-emitters. */
  kept: KeptRows | undefined;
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

  /** Takes one event row. */
  take(kinds: number, arena: Arena, row: number): void {
    const { world, effect, plan } = this.#emitter;
    const heard = world.replaying ? 0 : kinds & this.heard;
    if (heard) world.withNews.add(effect);
    if (heard & Recording.collision) this.#collisions?.add(arena, row);
    if (heard & Recording.death) this.#deaths?.add(arena, row);
    if (!(kinds & plan.linkedEvents)) return;
    this.kept ??= new KeptRows();
    this.kept.add(arena, row);
    world.withChildrenDue.add(effect);
  }

  deliver(): void {
    const emitter = this.#emitter;
    if (!emitter.disposed) this.#collisions?.deliver(emitter, 'collision');
    if (!emitter.disposed) this.#deaths?.deliver(emitter, 'death');
  }
}
