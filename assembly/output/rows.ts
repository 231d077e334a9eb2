// Turns a tile's columns into the rows and bytes that a renderer reads.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Program } from '../abi/program';
import { tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { previousRows } from '../motion/previous';
import { retraceFactor, retraceShift } from '../motion/retrace';
import { entryAddresses, TABLE_CELLS } from '../simd/curves';
import {
  add,
  clampUnit,
  gatherTo,
  lerp,
  mul,
  mulAdd,
  PAIR,
  roundToLowBits,
  splat,
  storePair,
  transposed,
  VECTOR,
} from '../simd/lanes';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';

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
