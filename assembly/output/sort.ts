// A stable radix sort, least significant digit first, that borrows the instance arrays for its keys.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { planesAddress, tick } from '../abi/workspace';
import { dot, fill, laneNumbers, splat, sub, VECTOR } from '../simd/lanes';
import { splatX, splatY, splatZ } from '../simd/vector';

/** Which particles are drawn last, and so in front. */
export enum Order {
  none,
  nearest,
  oldest,
  newest,
}

/** Below this, clearing and summing wide counters costs more than a fourth pass. */
const WIDE_DIGITS_FROM: i32 = 2048;

/** Leaves each instance's particle in the index column, and each particle's instance in the spare one. */
export function sort(emitter: Emitter, order: Order): void {
  const bytes = (<usize>emitter.count) << 3;
  const digitBits: u32 = emitter.count < WIDE_DIGITS_FROM ? 8 : 11;
  // Entries are (key, index) pairs, so a pass moves each with one store.
  let from = emitter.column(Column.instancePositionSize);
  let to = from + 2 * emitter.stride;
  writeEntries(emitter, order, from);
  for (let shift: u32 = 0; shift < 32; shift += digitBits) {
    if (!distribute(to, from, bytes, shift, digitBits)) continue;
    const filled = to;
    to = from;
    from = filled;
  }

  const indices = emitter.column(Column.instanceIndex);
  const ranks = emitter.column(Column.spare);
  for (let rank: usize = 0; rank < <usize>emitter.count; rank++) {
    const index = load<usize>(from + (rank << 3), 4);
    store<usize>(indices + (rank << 2), index);
    store<usize>(ranks + (index << 2), rank);
  }
}

function writeEntries(emitter: Emitter, order: Order, entries: usize): void {
  const bytes = (<usize>emitter.count) << 2;
  const positions = emitter.columns;
  const stride = emitter.stride;
  const ids = emitter.column(Column.id);
  const eye = tick().low;
  let indices = laneNumbers();
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    let keys: v128;
    if (order === Order.nearest) {
      const x = sub(v128.load(positions + i), splatX(eye));
      const y = sub(v128.load(positions + stride + i), splatY(eye));
      const z = sub(v128.load(positions + 2 * stride + i), splatZ(eye));
      // Positive floats order as their bits do. Every NaN becomes infinity, whatever its bits.
      keys = v128.not(f32x4.pmin(splat(Infinity), dot(x, y, z, x, y, z)));
    } else {
      const birthsSince = i32x4.sub(i32x4.splat(emitter.nextId), v128.load(ids + i));
      keys = order === Order.oldest ? birthsSince : v128.not(birthsSince);
    }
    v128.store(entries + 2 * i, v128.shuffle<i32>(keys, indices, 0, 4, 1, 5));
    v128.store(entries + 2 * i, v128.shuffle<i32>(keys, indices, 2, 6, 3, 7), VECTOR);
    indices = i32x4.add(indices, i32x4.splat(4));
  }
}

/** One pass. Returns false, having moved nothing, when all the keys share the digit. */
function distribute(to: usize, from: usize, bytes: usize, shift: u32, digitBits: u32): bool {
  const counters = planesAddress();
  const mask: u32 = (1 << digitBits) - 1;
  const counterBytes = (<usize>4) << digitBits;
  const end = from + bytes;
  fill(counters, counterBytes, splat(0));
  for (let entry = from; entry < end; entry += 8) {
    const counter = counters + (((load<u32>(entry) >> shift) & mask) << 2);
    store<usize>(counter, load<usize>(counter) + 8);
  }

  let next = to;
  for (let counter = counters; counter < counters + counterBytes; counter += 4) {
    const size = load<usize>(counter);
    if (size === bytes) return false;
    store<usize>(counter, next);
    next += size;
  }

  for (let entry = from; entry < end; entry += 8) {
    const pair = load<u64>(entry);
    const counter = counters + (((<u32>pair >> shift) & mask) << 2);
    const place = load<usize>(counter);
    store<u64>(place, pair);
    store<usize>(counter, place + 8);
  }
  return true;
}
