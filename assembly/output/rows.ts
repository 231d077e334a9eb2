// Turns a tile's columns into the rows and bytes that a renderer reads.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Program } from '../abi/program';
import { tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { loadPoint } from '../motion/events';
import { markedList, rewindsOf } from '../motion/interpolation';
import { markedLanes, previousRows, sharesAt } from '../motion/previous';
import { retraceFactor, retraceShift } from '../motion/retrace';
import { birthplace, contactAt, findContact, newbornShare, offsetOfContact } from '../motion/unmarked';
import { entryAddresses, TABLE_CELLS } from '../simd/curves';
import {
  add,
  addAt,
  clampUnit,
  gatherTo,
  lerp,
  mul,
  mulAdd,
  PAIR,
  roundToLowBits,
  splat,
  storePair,
  storeWhere,
  transposed,
  VECTOR,
} from '../simd/lanes';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';

/** A share of a step. It keeps rounding from hiding a particle that was born at the very moment shown. */
const UNBORN_MARGIN: f32 = 1e-5;

/** With one starting colour and one gradient by age, every colour is one of 256, so pack those once. */
export function bakePalette(program: Program): void {
  if (!program.palette) return;
  for (let entry: usize = 0; entry < <usize>TABLE_CELLS; entry++) {
    const color = mul(program.colorLow, v128.load(program.soleGradient + entry * VECTOR));
    v128.store32_lane(program.palette + 4 * entry, pack(splatX(color), splatY(color), splatZ(color), splatW(color)), 0);
  }
}

/** Where the positions that are shown come from. */
enum Moment {
  latest,
  retraced,
  blended,
}

export function interleave(tile: Tile, out: usize): void {
  writeRowsAtMoment(tile, out, 0, false);
}

export function interleaveWithPalette(tile: Tile, out: usize, colors: usize): void {
  writeRowsAtMoment(tile, out, colors, true);
}

/** @inline */
function writeRowsAtMoment(tile: Tile, out: usize, colors: usize, withPalette: bool): void {
  if (!(tile.lag > 0)) writeRows(tile, out, colors, withPalette, Moment.latest);
  else if (tile.emitter.retraces) writeRows(tile, out, colors, withPalette, Moment.retraced);
  else writeRows(tile, out, colors, withPalette, Moment.blended);
}

/** Writes (x, y, z, size) rows and, in the same loop so that their work overlaps, any palette colours. @inline */
function writeRows(tile: Tile, out: usize, colors: usize, withPalette: bool, moment: Moment): void {
  const emitter = tile.emitter;
  const x = tile.base;
  const y = x + tile.stride;
  const z = y + tile.stride;
  const before = moment === Moment.blended ? previousRows(tile, 0) : 0;
  const vx = z + tile.stride;
  const vy = vx + tile.stride;
  const vz = vy + tile.stride;
  const lag = splat(tile.lag);
  const share = moment === Moment.retraced ? mul(retraceFactor(emitter), lag) : f32x4.replace_lane(lag, 3, 0);
  const shift = moment === Moment.retraced ? splatY(mul(retraceShift(emitter), lag)) : lag;
  const ages = tile.ages;
  const bytes = tile.bytes;
  const palette = i32x4.splat(<i32>emitter.program.palette);
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  const factors = tempAddress(Shared.sizeFactors);
  const factorMask = tile.sizeFactors ? usize.MAX_VALUE : 0;
  if (!tile.sizeFactors) storePair(factors, splat(1), splat(1));
  for (let i: usize = 0; i < bytes; i += PAIR) {
    const rows = out + (i << 2);
    const size = sizes + (i & sizeMask);
    const factor = factors + (i & factorMask);
    storeShown(
      rows,
      before + (i << 2),
      share,
      moment,
      shown(x + i, vx + i, false, share, moment),
      lifted(shown(y + i, vy + i, false, share, moment), shift, moment),
      shown(z + i, vz + i, false, share, moment),
      mul(v128.load(size), v128.load(factor)),
    );
    storeShown(
      rows + 4 * VECTOR,
      before + (i << 2) + 4 * VECTOR,
      share,
      moment,
      shown(x + i, vx + i, true, share, moment),
      lifted(shown(y + i, vy + i, true, share, moment), shift, moment),
      shown(z + i, vz + i, true, share, moment),
      mul(v128.load(size, VECTOR), v128.load(factor, VECTOR)),
    );
    if (withPalette) {
      gatherTo(colors + i, entryAddresses(palette, v128.load(ages + i), 2));
      gatherTo(colors + i + VECTOR, entryAddresses(palette, v128.load(ages + i, VECTOR), 2));
    }
  }
}

/** One coordinate of a pair's first or second vector. It takes addresses, since even a load that is not used is made. @inline */
function shown(positions: usize, velocities: usize, isSecond: bool, factor: v128, moment: Moment): v128 {
  const position = isSecond ? v128.load(positions, VECTOR) : v128.load(positions);
  if (moment !== Moment.retraced) return position;
  return mulAdd(isSecond ? v128.load(velocities, VECTOR) : v128.load(velocities), factor, position);
}

/** @inline */
function lifted(height: v128, shift: v128, moment: Moment): v128 {
  return moment === Moment.retraced ? add(height, shift) : height;
}

/** A blend takes each row a `share` of the way to the one at `before`. @inline */
function storeShown(
  rows: usize,
  before: usize,
  share: v128,
  moment: Moment,
  x: v128,
  y: v128,
  z: v128,
  size: v128,
): void {
  if (moment !== Moment.blended) {
    storeRows(rows, x, y, z, size);
    return;
  }
  v128.store(rows, lerp(transposed(x, y, z, size, 0), v128.load(before), share));
  v128.store(rows, lerp(transposed(x, y, z, size, 1), v128.load(before, VECTOR), share), VECTOR);
  v128.store(rows, lerp(transposed(x, y, z, size, 2), v128.load(before, 2 * VECTOR), share), 2 * VECTOR);
  v128.store(rows, lerp(transposed(x, y, z, size, 3), v128.load(before, 3 * VECTOR), share), 3 * VECTOR);
}

/** What the loops over all rows leave undone, with a lag. */
export function finishRewinding(tile: Tile, out: usize): void {
  if (tile.emitter.retraces) shiftRowsSideways(tile, out);
  if (tile.emitter.isUnmarked) rewindUnmarkedRows(tile, out);
  for (let entry = markedList(); entry < tile.markedEnd; entry += 4) {
    const i = load<usize>(entry);
    rewindRows(tile, i, out, sharesAt(tile, i), tile.sizeFactors ? v128.load(tile.sizeFactors + i) : splat(1));
  }
}

/** Writes the rows of one vector's marked particles again, each at its own moment. The unborn get a size of 0. @inline */
function rewindRows(tile: Tile, offset: usize, out: usize, shares: v128, sizeFactors: v128): void {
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

/** @inline */
export function storeRows(rows: usize, x: v128, y: v128, z: v128, size: v128): void {
  v128.store(rows, transposed(x, y, z, size, 0));
  v128.store(rows, transposed(x, y, z, size, 1), VECTOR);
  v128.store(rows, transposed(x, y, z, size, 2), 2 * VECTOR);
  v128.store(rows, transposed(x, y, z, size, 3), 3 * VECTOR);
}

export function packColors(out: usize, red: usize, stride: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const at = red + i;
    v128.store(
      out + i,
      pack(v128.load(at), v128.load(at + stride), v128.load(at + 2 * stride), v128.load(at + 3 * stride)),
    );
  }
}

/** Multiplies packed colours by the effect's tint and opacity. */
export function tintPacked(emitter: Emitter, colors: usize, bytes: usize): void {
  const tint = v128.load64_splat(changetype<usize>(emitter), offsetof<Emitter>('tintRedGreen'));
  for (let at = colors; at < colors + bytes; at += VECTOR) {
    const four = v128.load(at);
    const low = i16x8.q15mulr_sat_s(i16x8.extend_low_i8x16_u(four), tint);
    v128.store(at, i8x16.narrow_i16x8_u(low, i16x8.q15mulr_sat_s(i16x8.extend_high_i8x16_u(four), tint)));
  }
}

/** @inline */
function pack(red: v128, green: v128, blue: v128, alpha: v128): v128 {
  // Shifting pushes out the float's exponent; only red, which stays put, needs a mask.
  const low = v128.or(v128.and(toByte(red), i32x4.splat(255)), i32x4.shl(toByte(green), 8));
  return v128.or(low, v128.or(i32x4.shl(toByte(blue), 16), i32x4.shl(toByte(alpha), 24)));
}

/** @inline */
function toByte(channel: v128): v128 {
  return roundToLowBits(mul(clampUnit(channel), splat(255)));
}
