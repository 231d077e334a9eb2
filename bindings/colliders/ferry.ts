// Carries a batch of particles from an arena to a level that has a memory of its own, and the answers back.
import type { Arena } from '../core/memory/arena.js';
import {
  ANSWERS,
  AnswerAt,
  BATCH_BYTES,
  BatchAt,
  HIT_CAPACITY,
  HitRowAt,
} from '../core/memory/generated/level-layout.js';
import type { Space } from './space.js';

/** Copies are rounded up to this, so that few views serve them all. Making one for each copy would be garbage. */
const GRAIN = 512;

/** A batch, and then the providers' hits. */
export const LANDING_BYTES = BATCH_BYTES + HIT_CAPACITY * HitRowAt.BYTES;

/** Views from one address, by length. */
class Views {
  #views: (Uint8Array | undefined)[] = [];
  #memory: Uint8Array | undefined;

  of(memory: Uint8Array, address: number, bytes: number): Uint8Array {
    if (memory !== this.#memory) this.#views = [];
    this.#memory = memory;
    const grains = Math.ceil(bytes / GRAIN);
    this.#views[grains] ??= memory.subarray(address, address + grains * GRAIN);
    return this.#views[grains];
  }
}

export class Ferry {
  readonly #space: Space;
  readonly #landing: number;
  readonly #answers = new Views();
  readonly #arenas = new WeakMap<Arena, { batch: Views; hits: Views }>();

  constructor(space: Space, landing: number) {
    this.#space = space;
    this.#landing = landing;
  }

  /** With no `bytes`, the batch only asks about a box. */
  carry(arena: Arena, batch: number, bytes: number): void {
    const { u8, i32, kernels } = this.#space;
    const landing = this.#landing;
    if (bytes === 0) {
      for (let at = 0; at < BatchAt.acceleration; at += 4) i32[(landing + at) >> 2] = arena.i32[(batch + at) >> 2];
      i32[(landing + BatchAt.layerMask) >> 2] = arena.i32[(batch + BatchAt.layerMask) >> 2];
      i32[(landing + BatchAt.count) >> 2] = 0;
    } else {
      this.#send(arena, batch, bytes);
    }
    kernels.meetBatch();
    const count = i32[(landing + BatchAt.answerCount) >> 2];
    arena.i32[(batch + BatchAt.answerCount) >> 2] = count;
    arena.i32[(batch + BatchAt.next) >> 2] = i32[(landing + BatchAt.next) >> 2];
    if (bytes > 0 && count > 0)
      arena.u8.set(this.#answers.of(u8, landing + ANSWERS, count * AnswerAt.BYTES), batch + ANSWERS);
  }

  #send(arena: Arena, batch: number, bytes: number): void {
    const { u8, i32 } = this.#space;
    const landing = this.#landing;
    let views = this.#arenas.get(arena);
    if (!views) {
      views = { batch: new Views(), hits: new Views() };
      this.#arenas.set(arena, views);
    }
    u8.set(views.batch.of(arena.u8, batch, bytes), landing);
    const hitBytes = i32[(landing + BatchAt.hitCount) >> 2] * HitRowAt.BYTES;
    if (hitBytes === 0) return;
    u8.set(views.hits.of(arena.u8, i32[(landing + BatchAt.hits) >> 2], hitBytes), landing + BATCH_BYTES);
    i32[(landing + BatchAt.hits) >> 2] = landing + BATCH_BYTES;
  }
}
