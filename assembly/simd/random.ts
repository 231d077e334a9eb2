// A random number is a hash of (particle key, purpose), so it depends on no order, tiling or thread.
import { mul, mulAdd, splat } from './lanes';

/** The golden ratio in 32 bits: its multiples spread evenly. */
export const GOLDEN: u32 = 0x9e3779b9;

const PER_TOP_BITS: f32 = 1.0 / 16777216.0;

/** Two multiply-and-shift rounds. The top 24 bits are well mixed, the low ones are not. @inline */
export function scramble(bits: v128): v128 {
  let x = v128.xor(bits, i32x4.shr_u(bits, 16));
  x = i32x4.mul(x, i32x4.splat(0x7feb352d));
  x = v128.xor(x, i32x4.shr_u(x, 15));
  return i32x4.mul(x, i32x4.splat(0x846ca68b));
}

/** Mixes all 32 bits. @inline */
export function hash(bits: v128): v128 {
  const x = scramble(bits);
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** The top 24 bits as a number in [0, 1). @inline */
export function toUnit(bits: v128): v128 {
  return mul(topBits(bits), splat(PER_TOP_BITS));
}

/** @inline */
function topBits(bits: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shr_u(bits, 8));
}

/** The salt of a module's nth independent draw. @inline */
export function purpose(salt: u32, draw: u32): v128 {
  return i32x4.splat(salt + draw * GOLDEN);
}

/** Uniform in [0, 1). @inline */
export function random(keys: v128, salt: v128): v128 {
  return toUnit(scramble(i32x4.add(keys, salt)));
}

/** `randomFrom` would round a narrower width, as a subnormal. */
export const NARROWEST: f32 = 1e-30;

/** from + width·`random`, with one multiplication fewer in a loop whose width is fixed. @inline */
export function randomFrom(keys: v128, salt: v128, from: v128, width: v128): v128 {
  return mulAdd(topBits(scramble(i32x4.add(keys, salt))), mul(width, splat(PER_TOP_BITS)), from);
}

/** `random` as a call, for code where size matters more than speed. */
export function draw(keys: v128, salt: u32, index: u32): v128 {
  return random(keys, purpose(salt, index));
}
