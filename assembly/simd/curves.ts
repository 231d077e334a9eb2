import {
  add,
  clamp,
  clampUnit,
  fill,
  lerp,
  mul,
  mulAdd,
  roundToLowBits,
  splat,
  storeTransposed,
  sub,
  VECTOR,
} from './lanes';
import { NARROWEST, random, randomFrom } from './random';

/** Cells in a curve's table, and entries in a gradient's. */
export const TABLE_CELLS: i32 = 256;

/**
 * SIMD has no gather, so a curve of up to two straight segments is a sum of clamped ramps:
 *
 *   base + rise·clamp(t, start, knee) + fall·clamp(t, knee, end)
 *
 * Any other is a table of (value, change to the next cell) pairs.
 */
@unmanaged
export class Curve {
  table: usize;
  base: f32;
  rise: f32;
  fall: f32;
  start: f32;
  knee: f32;
  end: f32;

  /** @inline */
  get isConstant(): bool {
    return this.table === 0 && this.rise === 0 && this.fall === 0;
  }

  /** For one with no table. @inline */
  at(t: v128): v128 {
    const base = splat(this.base);
    return ramps(t, base, splat(this.rise), splat(this.fall), splat(this.start), splat(this.knee), splat(this.end));
  }
}

/** A curve, or a uniform blend between two. */
@unmanaged
export class Value {
  low: Curve;
  high: Curve | null;

  /** @inline */
  get isConstant(): bool {
    return this.high === null && this.low.isConstant;
  }

  /** From one number to another, for `randomFrom`. For any other value, 0. @inline */
  get width(): f32 {
    const high = this.high;
    const width: f32 = high && high.isConstant && this.low.isConstant ? high.base - this.low.base : 0;
    return abs(width) > NARROWEST ? width : 0;
  }
}

export function sampleCurve(out: usize, curve: Curve, times: usize, bytes: usize): usize {
  if (curve.table) sampleTable(out, curve.table, times, bytes);
  else if (curve.isConstant) fill(out, bytes, splat(curve.base));
  else sampleRamps(out, curve, times, bytes);
  return out;
}

/** `temp` holds the upper curve meanwhile. */
export function sampleBlend(
  out: usize,
  value: Value,
  times: usize,
  keys: usize,
  salt: u32,
  temp: usize,
  bytes: usize,
): usize {
  const high = value.high;
  if (!high) return sampleCurve(out, value.low, times, bytes);
  const salts = i32x4.splat(salt);
  const width = splat(value.width);
  if (v128.any_true(width)) {
    const from = splat(value.low.base);
    for (let i: usize = 0; i < bytes; i += VECTOR)
      v128.store(out + i, randomFrom(v128.load(keys + i), salts, from, width));
  } else {
    sampleCurve(temp, high, times, bytes);
    sampleCurve(out, value.low, times, bytes);
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      v128.store(out + i, lerp(v128.load(out + i), v128.load(temp + i), random(v128.load(keys + i), salts)));
    }
  }
  return out;
}

/** The address of the nearest entry in a table whose entries are 2^shift bytes. @inline */
export function entryAddresses(table: v128, times: v128, shift: i32): v128 {
  const nearest = roundToLowBits(mul(clampUnit(times), splat(<f32>(TABLE_CELLS - 1))));
  // Taking the float's exponent off the table's address saves masking it off each entry.
  return i32x4.add(i32x4.shl(nearest, shift), i32x4.sub(table, i32x4.shl(roundToLowBits(splat(0)), shift)));
}

/** Writes a gradient's colours at four times to four consecutive columns. @inline */
export function storeGradientColors(red: usize, stride: usize, table: usize, times: v128): void {
  const entries = entryAddresses(i32x4.splat(<i32>table), times, 4);
  storeTransposed(
    red,
    stride,
    v128.load(<usize>i32x4.extract_lane(entries, 0)),
    v128.load(<usize>i32x4.extract_lane(entries, 1)),
    v128.load(<usize>i32x4.extract_lane(entries, 2)),
    v128.load(<usize>i32x4.extract_lane(entries, 3)),
  );
}

function sampleRamps(out: usize, curve: Curve, times: usize, bytes: usize): void {
  const base = splat(curve.base);
  const rise = splat(curve.rise);
  const fall = splat(curve.fall);
  const start = splat(curve.start);
  const knee = splat(curve.knee);
  const end = splat(curve.end);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(out + i, ramps(v128.load(times + i), base, rise, fall, start, knee, end));
  }
}

/** The formula of a `Curve` with no table. @inline */
export function ramps(t: v128, base: v128, rise: v128, fall: v128, start: v128, knee: v128, end: v128): v128 {
  return add(mulAdd(rise, clamp(t, start, knee), base), mul(fall, clamp(t, knee, end)));
}

function sampleTable(out: usize, table: usize, times: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const place = mul(clampUnit(v128.load(times + i)), splat(<f32>TABLE_CELLS));
    const cell = f32x4.floor(place);
    const offsets = i32x4.shr_u(i32x4.shl(roundToLowBits(cell), 16), 13);
    const first = loadPairs(table + i32x4.extract_lane(offsets, 0), table + i32x4.extract_lane(offsets, 1));
    const second = loadPairs(table + i32x4.extract_lane(offsets, 2), table + i32x4.extract_lane(offsets, 3));
    const values = v128.shuffle<f32>(first, second, 0, 2, 4, 6);
    const changes = v128.shuffle<f32>(first, second, 1, 3, 5, 7);
    v128.store(out + i, mulAdd(changes, sub(place, cell), values));
  }
}

/** @inline */
function loadPairs(low: usize, high: usize): v128 {
  return v128.load64_lane(high, v128.load64_zero(low), 1);
}
