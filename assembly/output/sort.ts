// A stable sort by 32-bit keys. Two radix passes order the entries by the leading bits of the keys' range, which leaves
// very few for an insertion sort to move. Where it finds many, the radix passes are made over every bit instead.
//
// An entry is 64 bits, the key above the particle's index, so that one comparison settles ties too.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { camera, TILE_PARTICLES } from '../abi/mailboxes';
import { Order } from '../abi/program';
import { PLANE_BYTES, planesAddress, TILE_BYTES, tempAddress } from '../abi/scratch';
import { dot, fill, laneNumbers, pick, splat, sub, VECTOR } from '../simd/lanes';
import { splatX, splatY, splatZ } from '../simd/vector';

/** Up to this many, insertion alone is quicker than clearing and summing counters. */
const FEW: i32 = 40;

/** Below this, wide counters cost more than they save. */
const WIDE_DIGITS_FROM: i32 = 4096;

/** The least and the greatest key of the latest `writeEntries`. */
let leastKey: u32 = 0;
let greatestKey: u32 = 0;

/**
 * Leaves each instance's particle in `indices`, and each particle's instance in the spare column. The camera's eye is
 * in the emitter's space, unless `inWorld`.
 */
export function sort(emitter: Emitter, order: Order, inWorld: bool): void {
  const count = emitter.count;
  if (count === 0) return;
  const bytes = (<usize>count) << 3;
  const half = (bytes + 31) & ~31;
  let entries = half <= PLANE_BYTES >> 1 ? planesAddress() : emitter.sortSpace;
  const other = entries + half;
  const bits: u32 = count < WIDE_DIGITS_FROM ? 8 : 11;
  writeEntries(emitter, order, inWorld && emitter.program.local, entries);
  if (count > FEW)
    distributeTwice(entries, other, bytes, max(32 - <i32>clz(greatestKey - leastKey) - 2 * bits, 0), bits);
  if (!finishByInsertion(entries, bytes, <usize>(count > FEW ? 4 * count : FEW * FEW))) {
    writeEntries(emitter, order, inWorld && emitter.program.local, entries);
    distributeTwice(entries, other, bytes, 0, 8);
    distributeTwice(entries, other, bytes, 16, 8);
  }

  const indices = emitter.indices;
  const ranks = emitter.column(Column.spare);
  for (let rank: usize = 0; rank < <usize>count; rank++, entries += 8) {
    const index = load<usize>(entries);
    store<usize>(indices + (rank << 2), index);
    store<usize>(ranks + (index << 2), rank);
  }
}

/** The ranks of a sort that moves nothing. */
export function rankInOrder(emitter: Emitter): void {
  let ranks = laneNumbers();
  for (let i: usize = 0; i < (<usize>emitter.count) << 2; i += VECTOR) {
    v128.store(emitter.indices + i, ranks);
    v128.store(emitter.column(Column.spare) + i, ranks);
    ranks = i32x4.add(ranks, i32x4.splat(4));
  }
}

function writeEntries(emitter: Emitter, order: Order, mapsToWorld: bool, entries: usize): void {
  const eye = camera().eye;
  const count = i32x4.splat(emitter.count);
  const nextId = i32x4.splat(emitter.nextId);
  let indices = laneNumbers();
  let least = i32x4.splat(-1);
  let greatest = i32x4.splat(0);
  for (let first = 0; first < emitter.count; first += TILE_PARTICLES) {
    const offset = (<usize>first) << 2;
    const bytes = (<usize>min(emitter.count - first, TILE_PARTICLES)) << 2;
    const ids = emitter.column(Column.id) + offset;
    const positions = mapsToWorld ? tempAddress(0) : emitter.columns + offset;
    const stride = mapsToWorld ? TILE_BYTES : emitter.stride;
    if (mapsToWorld)
      emitter.target.mapColumns(
        positions,
        stride,
        emitter.columns + offset,
        emitter.stride,
        bytes,
        emitter.target.origin,
      );
    const out = entries + 2 * offset;
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      let keys: v128;
      if (order === Order.nearest) {
        const x = sub(v128.load(positions + i), splatX(eye));
        const y = sub(v128.load(positions + stride + i), splatY(eye));
        const z = sub(v128.load(positions + 2 * stride + i), splatZ(eye));
        // Positive floats order as their bits do. Every NaN becomes infinity, whatever its bits.
        keys = v128.not(f32x4.pmin(splat(Infinity), dot(x, y, z, x, y, z)));
      } else {
        const birthsSince = i32x4.sub(nextId, v128.load(ids + i));
        keys = order === Order.oldest ? birthsSince : v128.not(birthsSince);
      }
      keys = pick(i32x4.lt_s(indices, count), keys, splatX(keys));
      least = i32x4.min_u(least, keys);
      greatest = i32x4.max_u(greatest, keys);
      v128.store(out + 2 * i, v128.shuffle<i32>(indices, keys, 0, 4, 1, 5));
      v128.store(out + 2 * i, v128.shuffle<i32>(indices, keys, 2, 6, 3, 7), VECTOR);
      indices = i32x4.add(indices, i32x4.splat(4));
    }
  }
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  greatest = i32x4.max_u(greatest, v128.shuffle<i32>(greatest, greatest, 2, 3, 0, 1));
  leastKey = i32x4.extract_lane(i32x4.min_u(least, splatY(least)), 0);
  greatestKey = i32x4.extract_lane(i32x4.max_u(greatest, splatY(greatest)), 0);
}

/** Two passes, to `other` and back, by the two digits from bit `shift` of each key's distance from the least. */
function distributeTwice(entries: usize, other: usize, bytes: usize, shift: u32, bits: u32): void {
  const counterBytes = (<usize>4) << bits;
  const mask: u32 = (1 << bits) - 1;
  const lows = tempAddress(0);
  const highs = lows + counterBytes;
  const least = leastKey;
  const end = entries + bytes;
  fill(lows, 2 * counterBytes, splat(0));
  for (let entry = entries; entry < end; entry += 8) {
    const digits = (load<u32>(entry, 4) - least) >> shift;
    const low = lows + ((digits & mask) << 2);
    const high = highs + (((digits >> bits) & mask) << 2);
    store<usize>(low, load<usize>(low) + 8);
    store<usize>(high, load<usize>(high) + 8);
  }
  distribute(other, entries, bytes, lows, shift, mask);
  distribute(entries, other, bytes, highs, shift + bits, mask);
}

function distribute(to: usize, from: usize, bytes: usize, counters: usize, shift: u32, mask: u32): void {
  const zero = i32x4.splat(0);
  let next = i32x4.splat(<i32>to);
  for (let at = counters; at <= counters + (mask << 2); at += VECTOR) {
    const sizes = v128.load(at);
    let sums = i32x4.add(sizes, v128.shuffle<i32>(zero, sizes, 3, 4, 5, 6));
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5));
    v128.store(at, i32x4.add(next, i32x4.sub(sums, sizes)));
    next = i32x4.add(next, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
  }
  const least = leastKey;
  for (let entry = from; entry < from + bytes; entry += 8) {
    const counter = counters + ((((load<u32>(entry, 4) - least) >> shift) & mask) << 2);
    const place = load<usize>(counter);
    store<u64>(place, load<u64>(entry));
    store<usize>(counter, place + 8);
  }
}

/** Gives up, and returns false, once it has made more than this many moves. */
function finishByInsertion(entries: usize, bytes: usize, mostMoves: usize): bool {
  let moves: usize = 0;
  for (let entry = entries + 8; entry < entries + bytes; entry += 8) {
    const held = load<u64>(entry);
    if (load<u64>(entry - 8) > held) {
      let place = entry;
      for (; place > entries && load<u64>(place - 8) > held; place -= 8) store<u64>(place, load<u64>(place - 8));
      store<u64>(place, held);
      moves += (entry - place) >> 3;
      if (moves > mostMoves) return false;
    }
  }
  return true;
}
