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
  /** The numbers of the good hits, by their vectors of four particles. */
  #order = new Int32Array(256);
  /** For sorting them: where each vector's hits go. */
  #starts = new Int32Array(256);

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
    const total = this.#arrange(count);
    const hits = this.#hits;
    const order = this.#order;
    const longestRun = segment.recording !== 0 ? EVENT_CAPACITY : count;
    for (let start = 0, next = 0; start < count; ) {
      let end = Math.min(start + longestRun, count);
      let rows = 0;
      for (let vector = -1; next < total; next++) {
        const from = order[next] * HIT_WORDS;
        const particle = hits[from + INDEX] | 0;
        if (particle >= end) break;
        // Half of the rows are always free for the next vector: 64 hits a particle.
        if (particle >> 2 !== vector && rows > HIT_CAPACITY / 2) {
          end = particle & ~3;
          break;
        }
        vector = particle >> 2;
        if (rows === HIT_CAPACITY) continue;
        const to = (HITS >> 2) + rows++ * HIT_WORDS;
        // Written out, which is quicker than a loop.
        f32[to] = hits[from];
        f32[to + 1] = hits[from + 1];
        f32[to + 2] = hits[from + 2];
        f32[to + 3] = hits[from + 3];
        f32[to + 4] = hits[from + 4];
        f32[to + 5] = hits[from + 5];
        f32[to + 6] = hits[from + 6];
        i32[to + INDEX] = particle;
        i32[to + COLLIDER] = hits[from + COLLIDER];
      }
      kernels.settleContacts(address, start, end, rows);
      start = end;
    }
  }

  /** Fills `#order`, and returns its length. A lone provider's hits are mostly in order already. */
  #arrange(particles: number): number {
    this.#order = withRoom(this.#order, this.count);
    const hits = this.#hits;
    const order = this.#order;
    let total = 0;
    let isInOrder = true;
    for (let hit = 0, last = 0; hit < this.count; hit++) {
      const vector = hits[hit * HIT_WORDS + INDEX] >> 2;
      if (vector < 0) continue;
      if (vector < last) isInOrder = false;
      last = vector;
      order[total++] = hit;
    }
    if (!isInOrder) this.#sort((particles >> 2) + 1);
    return total;
  }

  /** By counting, which keeps a vector's hits in the order reported. That settles ties. */
  #sort(vectors: number): void {
    this.#starts = withRoom(this.#starts, vectors + 1);
    const hits = this.#hits;
    const starts = this.#starts.fill(0, 0, vectors + 1);
    for (let hit = 0; hit < this.count; hit++) {
      const vector = hits[hit * HIT_WORDS + INDEX] >> 2;
      if (vector >= 0) starts[vector + 1]++;
    }
    for (let vector = 1; vector < vectors; vector++) starts[vector] += starts[vector - 1];
    for (let hit = 0; hit < this.count; hit++) {
      const vector = hits[hit * HIT_WORDS + INDEX] >> 2;
      if (vector >= 0) this.#order[starts[vector]++] = hit;
    }
  }
}
