// Short names for the f32x4 operations, so that formulas read as formulas.

/** Bytes in a vector of four particles. Kernels walk columns by byte offset. */
export const VECTOR: usize = 16;

/**
 * Bytes in two vectors. The hottest loops take both in a round, which halves their address arithmetic. Columns end
 * on a cache line, so that is safe in a tile that starts on one: any but a tile of newborns.
 */
export const PAIR: usize = 2 * VECTOR;

/** @inline */
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** @inline */
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

/** @inline */
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

/** @inline */
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** @inline */
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** a·b + c, rounded twice: a fused operation would differ between processors. @inline */
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return add(mul(a, b), c);
}

/** @inline */
export function lerp(from: v128, to: v128, share: v128): v128 {
  return mulAdd(sub(to, from), share, from);
}

/** A NaN becomes `low`. @inline */
export function atLeast(value: v128, low: v128): v128 {
  return f32x4.pmax(low, value);
}

/** A NaN becomes `high`. @inline */
export function atMost(value: v128, high: v128): v128 {
  return f32x4.pmin(high, value);
}

/** A NaN becomes `low`, which is what keeps table look-ups in bounds. @inline */
export function clamp(value: v128, low: v128, high: v128): v128 {
  return atMost(atLeast(value, low), high);
}

/** @inline */
export function clampUnit(value: v128): v128 {
  return clamp(value, splat(0), splat(1));
}

/** @inline */
export function fraction(value: v128): v128 {
  return sub(value, f32x4.floor(value));
}

/** @inline */
export function pick(mask: v128, whereSet: v128, elsewhere: v128): v128 {
  return v128.bitselect(whereSet, elsewhere, mask);
}

/** Flips the sign wherever the top bit of `bits` is set. @inline */
export function flipSign(value: v128, bits: v128): v128 {
  return v128.xor(value, v128.and(bits, i32x4.splat(0x80000000)));
}

/** Puts the nearest whole number, from 0 to 2²², in the low bits of each lane. @inline */
export function roundToLowBits(value: v128): v128 {
  return add(value, splat(8388608));
}

/** @inline */
export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}

/** @inline */
export function magnitude(x: v128, y: v128, z: v128): v128 {
  return f32x4.sqrt(dot(x, y, z, x, y, z));
}

/** 1 / value, or 0 where a length is too small to have a direction. @inline */
export function reciprocal(length: v128): v128 {
  return v128.and(div(splat(1), length), f32x4.gt(length, splat(1e-18)));
}

/** @inline */
export function laneNumbers(): v128 {
  return i32x4(0, 1, 2, 3);
}

/** @inline */
export function addAt(address: usize, value: v128): void {
  v128.store(address, add(v128.load(address), value));
}

/** @inline */
export function multiplyAt(address: usize, value: v128): void {
  v128.store(address, mul(v128.load(address), value));
}

/** @inline */
export function storePair(address: usize, first: v128, second: v128): void {
  v128.store(address, first);
  v128.store(address, second, VECTOR);
}

/** @inline */
export function storeWhere(address: usize, mask: v128, value: v128): void {
  v128.store(address, pick(mask, value, v128.load(address)));
}

export function fill(address: usize, bytes: usize, value: v128): void {
  const end = address + bytes;
  let at = address;
  for (; at + 3 * VECTOR < end; at += 4 * VECTOR) {
    v128.store(at, value);
    v128.store(at, value, VECTOR);
    v128.store(at, value, 2 * VECTOR);
    v128.store(at, value, 3 * VECTOR);
  }
  for (; at < end; at += VECTOR) v128.store(at, value);
}

export function copy(to: usize, from: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(to + i, v128.load(from + i));
}

export function multiply(target: usize, factors: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) multiplyAt(target + i, v128.load(factors + i));
}

/** Lane n of each of four vectors. `n` is a constant, and the engine shares the shuffles between calls. @inline */
export function transposed(a: v128, b: v128, c: v128, d: v128, n: i32): v128 {
  const ab = n < 2 ? v128.shuffle<f32>(a, b, 0, 4, 1, 5) : v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cd = n < 2 ? v128.shuffle<f32>(c, d, 0, 4, 1, 5) : v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  return n & 1 ? v128.shuffle<f64>(ab, cd, 1, 3) : v128.shuffle<f64>(ab, cd, 0, 2);
}

/** Stores four columns as four rows: (a0 b0 c0 d0) at `row`, (a1 b1 c1 d1) a stride later, and so on. @inline */
export function storeTransposed(row: usize, stride: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(row, transposed(a, b, c, d, 0));
  v128.store(row + stride, transposed(a, b, c, d, 1));
  v128.store(row + 2 * stride, transposed(a, b, c, d, 2));
  v128.store(row + 3 * stride, transposed(a, b, c, d, 3));
}

/** Copies the 32 bits at each lane's address to four consecutive words: quicker than gathering a vector to store. @inline */
export function gatherTo(words: usize, addresses: v128): void {
  const low = <u64>i64x2.extract_lane(addresses, 0);
  const high = <u64>i64x2.extract_lane(addresses, 1);
  store<u32>(words, load<u32>(<usize>low));
  store<u32>(words, load<u32>(<usize>(low >> 32)), 4);
  store<u32>(words, load<u32>(<usize>high), 8);
  store<u32>(words, load<u32>(<usize>(high >> 32)), 12);
}

/** Loads the word at `offset` in each lane's record. */
export function gatherField(records: v128, offset: usize): v128 {
  let lanes = v128.load32_zero(offset + i32x4.extract_lane(records, 0));
  lanes = v128.load32_lane(offset + i32x4.extract_lane(records, 1), lanes, 1);
  lanes = v128.load32_lane(offset + i32x4.extract_lane(records, 2), lanes, 2);
  return v128.load32_lane(offset + i32x4.extract_lane(records, 3), lanes, 3);
}
