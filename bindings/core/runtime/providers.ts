// Asks collision providers for contacts, and hands those to the kernels in the order of the particles.

import type { Emitter } from '../api/emitter.js';
import { badArgument } from '../checks/arguments.js';
import {
  Column,
  ContactColumn,
  EmitterAt,
  EVENT_CAPACITY,
  HIT_CAPACITY,
  HITS,
  HitRowAt,
} from '../memory/generated/layout.js';
import type { EmitterState } from './emitter-state.js';
import { doubled } from './events.js';
import type { WorldState } from './world-state.js';

/** Finds where particles touch your world. It only reports contacts: the `collision` module responds to them. */
export interface CollisionProvider {
  /** For error messages. */
  readonly name?: string;
  /** Called once a step for each emitter whose `collision` module has `providers` on. */
  collide(context: CollisionContext): void;
}

/**
 * One emitter's particles, in world space, after their move. The arrays are for reading, and only
 * during the call. Their first `count` entries are in use.
 */
export interface CollisionContext {
  readonly count: number;
  readonly emitter: Emitter;
  /** The `collision` module's mask. What its bits mean is up to the providers. */
  readonly layerMask: number;
  /** The length of the emitter's step. */
  readonly deltaTime: number;
  /** `world.time` at each end of the step, whatever the time scales. In a prewarm or a seek it stands still. */
  readonly startTime: number;
  readonly endTime: number;
  readonly positionX: Float32Array;
  readonly positionY: Float32Array;
  readonly positionZ: Float32Array;
  /** Where the move began: for a newborn, its birthplace. */
  readonly previousX: Float32Array;
  readonly previousY: Float32Array;
  readonly previousZ: Float32Array;
  readonly velocityX: Float32Array;
  readonly velocityY: Float32Array;
  readonly velocityZ: Float32Array;
  readonly radius: Float32Array;
  /** The seconds that the move took: `deltaTime`, or less for a newborn. */
  readonly moveTime: Float32Array;
  readonly id: Uint32Array;
  readonly tag: Uint32Array;
  /** False for a particle that has died in this step, whose hits are ignored. */
  isAlive(i: number): boolean;
  /**
   * Reports a plane that particle `i` may have touched: a point on the surface, the normal towards
   * where the particle came from and, for events, a number for the collider (a signed 32-bit integer).
   * For a moving surface, give the point where it is at the step's end, and its speed along the normal.
   */
  hit(
    i: number,
    x: number,
    y: number,
    z: number,
    normalX: number,
    normalY: number,
    normalZ: number,
    collider?: number,
    speed?: number,
  ): void;
}

type Context = { -readonly [Key in keyof CollisionContext]: CollisionContext[Key] };

const HIT_WORDS = HitRowAt.BYTES >> 2;
const INDEX = HitRowAt.index >> 2;
const COLLIDER = HitRowAt.collider >> 2;
const NORMAL = HitRowAt.normalX >> 2;

export class ContactFinder {
  readonly #world: WorldState;
  readonly #context: Context;
  /** Float64, so that an index that is out of range or not whole can still be told. */
  #hits = new Float64Array(256 * HIT_WORDS);
  #hitCount = 0;
  /** The hits on each vector of four particles, as linked lists. A link is a hit's number plus 1. */
  #firstHit = new Int32Array(256);
  #nextHit = new Int32Array(256);
  /** A bit for each vector that has any, so that those without are passed over 32 at a time. */
  #hasHits = new Int32Array(8);
  #ages: Float32Array = new Float32Array(0);

  constructor(world: WorldState) {
    this.#world = world;
    const none = new Float32Array(0);
    const noWords = new Uint32Array(0);
    // Closures rather than methods, so that providers can destructure them.
    this.#context = {
      count: 0,
      emitter: undefined as never,
      layerMask: 0,
      deltaTime: 0.5,
      startTime: 0.5,
      endTime: 0.5,
      positionX: none,
      positionY: none,
      positionZ: none,
      previousX: none,
      previousY: none,
      previousZ: none,
      velocityX: none,
      velocityY: none,
      velocityZ: none,
      radius: none,
      moveTime: none,
      id: noWords,
      tag: noWords,
      isAlive: (i) => this.#ages[i] < 1,
      // Kept small, so that it is inlined and its arguments are never boxed. Hits are checked later.
      hit: (i, x, y, z, normalX, normalY, normalZ, collider = 0, speed = 0) => {
        const at = this.#hitCount++ * HIT_WORDS;
        if (at === this.#hits.length) this.#hits = doubled(this.#hits);
        const hits = this.#hits;
        hits[at + (HitRowAt.pointX >> 2)] = x;
        hits[at + (HitRowAt.pointY >> 2)] = y;
        hits[at + (HitRowAt.pointZ >> 2)] = z;
        hits[at + (HitRowAt.normalX >> 2)] = normalX;
        hits[at + (HitRowAt.normalY >> 2)] = normalY;
        hits[at + (HitRowAt.normalZ >> 2)] = normalZ;
        hits[at + (HitRowAt.speed >> 2)] = speed;
        hits[at + (HitRowAt.index >> 2)] = i;
        hits[at + (HitRowAt.collider >> 2)] = collider;
      },
    };
  }

  /** Finds and resolves this step's contacts, the grounds' included. */
  collide(emitter: EmitterState, substep: number, substeps: number): void {
    const { providers, replaying, tick, time } = this.#world;
    const { entries } = providers;
    const span = replaying ? 0 : tick.dt / substeps;
    this.#context.startTime = time - span * (substeps - substep);
    this.#context.endTime = time - span * (substeps - substep - 1);
    this.#hitCount = 0;
    for (let i = 0; i < entries.length; i++) {
      const { item: provider, active } = entries[i];
      if (!active) continue;
      const first = this.#hitCount;
      this.#pointAt(emitter);
      try {
        provider.collide(this.#context);
      } catch (cause) {
        this.#blame(provider, i, cause);
      }
      const fault = this.#discardBadHits(first, emitter.storage.count);
      if (fault) this.#blame(provider, i, fault);
    }
    this.#resolve(emitter);
  }

  #blame(provider: CollisionProvider, index: number, cause: unknown): void {
    this.#world.calls.fail(
      `Collision provider ${typeof provider.name === 'string' ? `"${provider.name}"` : index}`,
      cause,
    );
  }

  #pointAt(emitter: EmitterState): void {
    const { storage, plan } = emitter;
    const context = this.#context;
    emitter.contactViews ??= viewsOf(emitter);
    const views = emitter.contactViews;
    context.count = storage.count;
    context.emitter = emitter.handle;
    context.layerMask = plan.layerMask;
    context.deltaTime = storage.arena.f64[(storage.address + EmitterAt.dt) >> 3];
    context.positionX = views.position[0];
    context.positionY = views.position[1];
    context.positionZ = views.position[2];
    context.previousX = views.previous[0];
    context.previousY = views.previous[1];
    context.previousZ = views.previous[2];
    context.velocityX = views.velocity[0];
    context.velocityY = views.velocity[1];
    context.velocityZ = views.velocity[2];
    context.radius = views.radius;
    context.moveTime = views.moveTime;
    context.id = views.id;
    context.tag = views.tag;
    this.#ages = views.age;
  }

  /** Returns the fault in the first hit that is the provider's own, rather than a particle's NaN. */
  #discardBadHits(first: number, count: number): Error | undefined {
    const hits = this.#hits;
    const context = this.#context;
    let fault: Error | undefined;
    for (let at = first * HIT_WORDS; at < this.#hitCount * HIT_WORDS; at += HIT_WORDS) {
      const i = hits[at + INDEX];
      const reach = Math.abs(hits[at]) + Math.abs(hits[at + 1]) + Math.abs(hits[at + 2]);
      const length = Math.abs(hits[at + NORMAL]) + Math.abs(hits[at + NORMAL + 1]) + Math.abs(hits[at + NORMAL + 2]);
      const isParticle = Number.isInteger(i) && i >= 0 && i < count;
      if (isParticle && reach + Math.abs(hits[at + (HitRowAt.speed >> 2)]) < 1e30 && length > 1e-15 && length < 1e18)
        continue;
      hits[at + INDEX] = -1;
      if (!isParticle) fault ??= badArgument(`the index of one of the ${count} particles`, i, 'hit');
      else if (Number.isFinite(context.positionX[i] + context.positionY[i] + context.positionZ[i])) {
        fault ??= badArgument(
          'a finite point and speed, and a finite normal other than zero',
          [...hits.subarray(at, at + INDEX)].join(' '),
          'hit',
        );
      }
    }
    return fault;
  }

  #resolve(emitter: EmitterState): void {
    const { storage } = emitter;
    const { count, address } = storage;
    const { i32, f32 } = storage.arena;
    this.#link(count);
    const hits = this.#hits;
    const firstHit = this.#firstHit;
    const nextHit = this.#nextHit;
    const records = storage.word(EmitterAt.recording) !== 0;
    const longestRun = records ? EVENT_CAPACITY : count;
    for (let start = 0; start < count; ) {
      const limit = Math.min(start + longestRun, count);
      let end = this.#nextWithHits(start, limit);
      let rows = 0;
      // Half of the rows are always free for the next vector: 64 hits a particle.
      for (; end < limit && rows <= HIT_CAPACITY / 2; end = this.#nextWithHits(end + 4, limit)) {
        let link = firstHit[end >> 2];
        firstHit[end >> 2] = 0;
        for (; link > 0 && rows < HIT_CAPACITY; link = nextHit[link - 1]) {
          const from = (link - 1) * HIT_WORDS;
          const to = (HITS >> 2) + rows++ * HIT_WORDS;
          for (let word = 0; word < INDEX; word++) f32[to + word] = hits[from + word];
          i32[to + INDEX] = hits[from + INDEX];
          i32[to + COLLIDER] = hits[from + COLLIDER];
        }
      }
      storage.kernels.settleContacts(address, start, end, rows);
      if (records) emitter.log.collect();
      start = end;
    }
  }

  /** The first particle of the next vector that has hits, or `limit`. */
  #nextWithHits(from: number, limit: number): number {
    for (let at = from; at < limit; at = (at | 127) + 1) {
      const ahead = this.#hasHits[at >> 7] >> (at >> 2);
      if (ahead !== 0) return Math.min(at + 4 * (31 - Math.clz32(ahead & -ahead)), limit);
    }
    return limit;
  }

  #link(count: number): void {
    while (this.#hasHits.length <= count >> 7) this.#hasHits = doubled(this.#hasHits);
    this.#hasHits.fill(0, 0, (count >> 7) + 1);
    while (this.#firstHit.length <= count >> 2) this.#firstHit = doubled(this.#firstHit);
    while (this.#nextHit.length < this.#hitCount) this.#nextHit = doubled(this.#nextHit);
    // Backwards, so that each list is in the order reported, which settles ties.
    for (let hit = this.#hitCount - 1; hit >= 0; hit--) {
      const vector = this.#hits[hit * HIT_WORDS + INDEX] >> 2;
      if (vector < 0) continue;
      this.#nextHit[hit] = this.#firstHit[vector];
      this.#firstHit[vector] = hit + 1;
      this.#hasHits[vector >> 5] |= 1 << vector;
    }
  }
}

export type ContactViews = ReturnType<typeof viewsOf>;

function viewsOf({ storage, plan }: EmitterState) {
  const local = plan.settings.space === 'local';
  const own = (first: Column) => [0, 1, 2].map((axis) => storage.floats(first + axis));
  const kept = (first: ContactColumn) => [0, 1, 2].map((axis) => storage.contactFloats(first + axis));
  return {
    position: local ? kept(ContactColumn.worldX) : own(Column.positionX),
    velocity: local ? kept(ContactColumn.worldVelocityX) : own(Column.velocityX),
    previous: kept(local ? ContactColumn.worldPreviousX : ContactColumn.previousX),
    radius: storage.contactFloats(ContactColumn.radius),
    moveTime: storage.floats(Column.spare),
    age: storage.floats(Column.age),
    id: storage.words(Column.id),
    tag: storage.words(Column.tag),
  };
}
