// Turns a tile's columns into the rows and bytes that a renderer reads.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Program } from '../abi/program';
import { tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { entryAddresses, TABLE_CELLS } from '../simd/curves';
import { clampUnit, fill, gatherTo, lerp, mul, PAIR, roundToLowBits, splat, transposed, VECTOR } from '../simd/lanes';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';

/** With one starting colour and one gradient by age, every colour is one of 256, so pack those once. */
export function bakePalette(program: Program): void {
  if (!program.palette) return;
  for (let entry: usize = 0; entry < <usize>TABLE_CELLS; entry++) {
    const color = mul(program.colorLow, v128.load(program.soleGradient + entry * VECTOR));
    v128.store32_lane(program.palette + 4 * entry, pack(splatX(color), splatY(color), splatZ(color), splatW(color)), 0);
  }
}

export function interleave(tile: Tile, out: usize): void {
  if (tile.lag > 0) writeRows(tile, out, 0, false, true);
  else writeRows(tile, out, 0, false, false);
}

export function interleaveWithPalette(tile: Tile, out: usize, colors: usize): void {
  if (tile.lag > 0) writeRows(tile, out, colors, true, true);
  else writeRows(tile, out, colors, true, false);
}

/** Writes (x, y, z, size) rows and, in the same loop so that their work overlaps, any palette colours. @inline */
function writeRows(tile: Tile, out: usize, colors: usize, withPalette: bool, lags: bool): void {
  const x = tile.base;
  const y = x + tile.stride;
  const z = y + tile.stride;
  const oldX = lags ? tile.optional(Column.previous) : 0;
  const oldY = oldX + tile.emitter.optionalStride;
  const oldZ = oldY + tile.emitter.optionalStride;
  const rewinds = tempAddress(Shared.rewinds);
  const ages = tile.ages;
  const bytes = tile.bytes;
  const palette = i32x4.splat(<i32>tile.emitter.program.palette);
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  const factors = tempAddress(Shared.sizeFactors);
  if (!tile.sizeFactors) fill(factors, bytes, splat(1));
  for (let i: usize = 0; i < bytes; i += PAIR) {
    const rows = out + (i << 2);
    const size = sizes + (i & sizeMask);
    storeRows(
      rows,
      shown(x + i, oldX + i, rewinds + i, false, lags),
      shown(y + i, oldY + i, rewinds + i, false, lags),
      shown(z + i, oldZ + i, rewinds + i, false, lags),
      mul(v128.load(size), v128.load(factors + i)),
    );
    storeRows(
      rows + 4 * VECTOR,
      shown(x + i, oldX + i, rewinds + i, true, lags),
      shown(y + i, oldY + i, rewinds + i, true, lags),
      shown(z + i, oldZ + i, rewinds + i, true, lags),
      mul(v128.load(size, VECTOR), v128.load(factors + i, VECTOR)),
    );
    if (withPalette) {
      gatherTo(colors + i, entryAddresses(palette, v128.load(ages + i), 2));
      gatherTo(colors + i + VECTOR, entryAddresses(palette, v128.load(ages + i, VECTOR), 2));
    }
  }
}

/** One coordinate of the first or the second vector of a pair, at the moment shown. @inline */
function shown(now: usize, before: usize, rewinds: usize, second: bool, lags: bool): v128 {
  if (!lags) return loadHalf(now, second);
  return lerp(loadHalf(now, second), loadHalf(before, second), loadHalf(rewinds, second));
}

/** @inline */
function loadHalf(pair: usize, second: bool): v128 {
  return second ? v128.load(pair, VECTOR) : v128.load(pair);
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
