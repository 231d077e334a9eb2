// With a lag, the loops that write a tile's rows treat all particles alike. This puts right the few that differ.
import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { loadPoint } from '../motion/events';
import { markedList, rewindsOf } from '../motion/interpolation';
import { markedLanes, previousRows, sharesAt } from '../motion/previous';
import { retraceShift } from '../motion/retrace';
import { birthplace, contactAt, findContact, newbornShare, offsetOfContact } from '../motion/unmarked';
import { addAt, lerp, mul, splat, storeWhere, transposed, VECTOR } from '../simd/lanes';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';

/** A share of a step. It keeps rounding from hiding a particle that was born at the very moment shown. */
const UNBORN_MARGIN: f32 = 1e-5;

export function finishRewinding(tile: Tile, out: usize): void {
  if (tile.emitter.retraces) shiftRowsSideways(tile, out);
  if (tile.emitter.isUnmarked) rewindUnmarkedRows(tile, out);
  for (let entry = markedList(); entry < tile.markedEnd; entry += 4) {
    const i = load<usize>(entry);
    rewindMarkedRows(tile, i, out, sharesAt(tile, i), tile.sizeFactors ? v128.load(tile.sizeFactors + i) : splat(1));
  }
}

/** Writes the rows of one vector's marked particles again, each at its own moment. The unborn get a size of 0. @inline */
function rewindMarkedRows(tile: Tile, offset: usize, out: usize, shares: v128, sizeFactors: v128): void {
  const position = tile.base + offset;
  const before = previousRows(tile, offset);
  const a = v128.load(before);
  const b = v128.load(before, VECTOR);
  const c = v128.load(before, 2 * VECTOR);
  const d = v128.load(before, 3 * VECTOR);
  const back = rewindsOf(shares, tile.lag);
  const isUnborn = v128.and(f32x4.lt(shares, splat(tile.lag - UNBORN_MARGIN)), f32x4.gt(shares, splat(0)));
  const x = lerp(v128.load(position), transposed(a, b, c, d, 0), back);
  const y = lerp(v128.load(position + tile.stride), transposed(a, b, c, d, 1), back);
  const z = lerp(v128.load(position + 2 * tile.stride), transposed(a, b, c, d, 2), back);
  const sizes = v128.load(tile.source(Column.size) + (offset & tile.maskOf(Column.size)));
  const size = v128.andnot(mul(sizes, sizeFactors), isUnborn);
  const rows = out + (offset << 2);
  const marked = markedLanes(tile, offset);
  storeWhere(rows, splatX(marked), transposed(x, y, z, size, 0));
  storeWhere(rows + VECTOR, splatY(marked), transposed(x, y, z, size, 1));
  storeWhere(rows + 2 * VECTOR, splatZ(marked), transposed(x, y, z, size, 2));
  storeWhere(rows + 3 * VECTOR, splatW(marked), transposed(x, y, z, size, 3));
}

/** Puts right the rows of an unmarked emitter's contacts, and gives its unborn their birthplaces and a size of 0. */
function rewindUnmarkedRows(tile: Tile, out: usize): void {
  const emitter = tile.emitter;
  const first = (<usize>tile.first) << 2;
  const end = first + tile.bytes;
  const rows = out - (first << 2);
  if (emitter.contacts > 0) {
    const lag = splat(tile.lag);
    const last = contactAt(emitter, emitter.contacts);
    let contact = contactAt(emitter, findContact(emitter, tile.first));
    for (; contact < last && offsetOfContact(contact) < end; contact += VECTOR) {
      const offset = offsetOfContact(contact);
      const before = f32x4.replace_lane(v128.load(contact), 3, 0);
      const shown = lerp(loadPoint(emitter.columns + offset, tile.stride), before, lag);
      v128.store(rows + (offset << 2), v128.load32_lane(rows + (offset << 2) + 12, shown, 3));
    }
  }
  for (let offset = max(first, (<usize>emitter.firstBorn) << 2); offset < end; offset += 4) {
    const share = newbornShare(emitter, offset);
    if (share < tile.lag - UNBORN_MARGIN)
      v128.store(rows + (offset << 2), f32x4.replace_lane(birthplace(emitter, offset, share), 3, 0));
  }
}

/** The loops that retrace shift only along Y, since few emitters are pulled any other way. */
function shiftRowsSideways(tile: Tile, out: usize): void {
  const emitter = tile.emitter;
  const sideways = i32x4(-1, 0, -1, 0);
  if (!v128.any_true(v128.and(v128.or(emitter.acceleration, emitter.wind), sideways))) return;
  const shift = v128.and(mul(retraceShift(emitter), splat(tile.lag)), sideways);
  const end = out + (tile.bytes << 2);
  for (let row = out; row < end; row += VECTOR) addAt(row, shift);
}
