// Keeps the contacts that providers report, and hands them to the kernels in the order of the particles.
import { badArgument } from '../checks/arguments.js';
import { withRoom } from './arrays.js';
import { EVENT_CAPACITY, HIT_CAPACITY, HITS, HitRowAt } from './generated/layout.js';
import type { Segment } from './segment.js';

/** What a provider was shown. */
type Seen = { readonly count: number } & Readonly<Record<'positionX' | 'positionY' | 'positionZ', Float32Array>>;

const HIT_WORDS = HitRowAt.BYTES >> 2;
const INDEX = HitRowAt.index >> 2;
const COLLIDER = HitRowAt.collider >> 2;
const NORMAL = HitRowAt.normalX >> 2;

export class HitList {
  count = 0;
  /** Float64, so that an index that is out of range or not whole can still be told. */
  #hits = new Float64Array(256 * HIT_WORDS);
  /** The hits on each vector of four particles, as linked lists. A link is a hit's number plus 1. */
  #firstHit = new Int32Array(256);
  #nextHit = new Int32Array(256);
  /** A bit for each vector that has any, so that those without are passed over 32 at a time. */
  #hasHits = new Int32Array(8);

  /** Kept small, so that it is inlined and its arguments are never boxed. Hits are checked later. */
  readonly add = (
    i: number,
    x: number,
    y: number,
    z: number,
    normalX: number,
    normalY: number,
    normalZ: number,
    collider = 0,
    speed = 0,
  ): void => {
    const at = this.count++ * HIT_WORDS;
    if (at === this.#hits.length) this.#hits = withRoom(this.#hits, at + 1);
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
  };

  /** Returns the fault in the first hit that is the provider's own, rather than a particle's NaN. */
  discardBad(first: number, context: Seen): Error | undefined {
    const hits = this.#hits;
    const { count } = context;
    let fault: Error | undefined;
    for (let at = first * HIT_WORDS; at < this.count * HIT_WORDS; at += HIT_WORDS) {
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

  /** Has the kernels resolve these hits, and the grounds'. */
  resolve(segment: Segment): void {
    const { count, address } = segment;
    const { i32, f32, kernels } = segment.arena;
    segment.admit();
    this.#link(count);
    const hits = this.#hits;
    const firstHit = this.#firstHit;
    const nextHit = this.#nextHit;
    const longestRun = segment.recording !== 0 ? EVENT_CAPACITY : count;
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
      kernels.settleContacts(address, start, end, rows);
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
    this.#hasHits = withRoom(this.#hasHits, (count >> 7) + 1);
    this.#hasHits.fill(0, 0, (count >> 7) + 1);
    this.#firstHit = withRoom(this.#firstHit, (count >> 2) + 1);
    this.#nextHit = withRoom(this.#nextHit, this.count);
    // Backwards, so that each list is in the order reported, which settles ties.
    for (let hit = this.count - 1; hit >= 0; hit--) {
      const vector = this.#hits[hit * HIT_WORDS + INDEX] >> 2;
      if (vector < 0) continue;
      this.#nextHit[hit] = this.#firstHit[vector];
      this.#firstHit[vector] = hit + 1;
      this.#hasHits[vector >> 5] |= 1 << vector;
    }
  }
}
