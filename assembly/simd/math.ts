// Polynomials made of plain IEEE operations, so every engine computes the same bits.
import { add, atLeast, clamp, div, flipSign, mul, mulAdd, pick, splat, sub, VECTOR } from './lanes';

export const TAU: f32 = 6.283185307179586;

/** sin(2π·turns), to within 3e-7, and exactly 0 at whole half turns. */
export function sine(turns: v128): v128 {
  const halves = f32x4.nearest(add(turns, turns));
  return v128.xor(sineNearZero(sub(turns, mul(halves, splat(0.5)))), signOfHalfTurns(halves));
}

/** Replaces a column of turns with their sines, and writes their cosines to another. */
export function sinesAndCosines(sines: usize, cosines: usize, bytes: usize): void {
  // Two short loops overlap better than one long one.
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const turns = v128.load(sines + i);
    const halves = f32x4.nearest(add(turns, turns));
    const rest = sub(turns, mul(halves, splat(0.5)));
    const sign = signOfHalfTurns(halves);
    v128.store(sines + i, v128.xor(rest, sign));
    v128.store(cosines + i, v128.xor(sub(splat(0.25), f32x4.abs(rest)), sign));
  }
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(sines + i, sineNearZero(v128.load(sines + i)));
    v128.store(cosines + i, sineNearZero(v128.load(cosines + i)));
  }
}

/** For up to a quarter turn either way. @inline */
export function sineNearZero(turns: v128): v128 {
  const square = mul(turns, turns);
  const fourth = mul(square, square);
  // In pairs rather than by Horner's rule, so that the terms need not wait for each other.
  const low = mulAdd(square, splat(-41.341656), splat(TAU));
  const high = mulAdd(fourth, splat(39.53576), mulAdd(square, splat(-76.54965), splat(81.601)));
  return mul(mulAdd(high, fourth, low), turns);
}

/** An odd number of half turns flips the sign; adding 1.5·2²³ leaves that parity in the lowest bit. @inline */
function signOfHalfTurns(halves: v128): v128 {
  return i32x4.shl(add(halves, splat(12582912)), 31);
}

export function cosine(turns: v128): v128 {
  return sine(sub(splat(0.25), sub(turns, f32x4.nearest(turns))));
}

/** 1 − cos(2π·turns), without the cancellation that makes small turns drift. */
export function versine(turns: v128): v128 {
  const half = sine(mul(turns, splat(0.5)));
  return mul(add(half, half), half);
}

/** 2^x, saturating at 2^60 and flushing to 0 below 2^−60, so products stay normal and finite. */
export function exp2(exponent: v128): v128 {
  const x = clamp(exponent, splat(-61), splat(60));
  const whole = f32x4.nearest(x);
  const rest = sub(x, whole);
  let sum = mulAdd(rest, splat(1.5252734e-5), splat(1.540353e-4));
  sum = mulAdd(sum, rest, splat(1.3333558e-3));
  sum = mulAdd(sum, rest, splat(9.618129e-3));
  sum = mulAdd(sum, rest, splat(5.550411e-2));
  sum = mulAdd(sum, rest, splat(0.2402265));
  sum = mulAdd(sum, rest, splat(0.6931472));
  const power = i32x4.shl(add(whole, splat(8388608 + 127)), 23);
  return v128.and(mul(mulAdd(sum, rest, splat(1)), power), f32x4.ge(x, splat(-60)));
}

/** The cube root of a number in [0, 1]. */
export function cubeRoot(value: v128): v128 {
  const x = atLeast(value, splat(1e-12));
  // A third of the bit pattern is a third of the exponent: a guess that two Halley steps finish.
  const third = i32x4.trunc_sat_f32x4_s(mul(f32x4.convert_i32x4_s(x), splat(1.0 / 3.0)));
  let root = i32x4.add(third, i32x4.splat(709921077));
  for (let step = 0; step < 2; step++) {
    const cube = mul(mul(root, root), root);
    root = mul(root, div(add(cube, add(x, x)), add(add(cube, cube), x)));
  }
  return root;
}

/** atan2(y, x) in turns, from −0.5 to 0.5, to within 1e-6 radians; 0 at the origin. */
export function atan2Turns(y: v128, x: v128): v128 {
  return finishAtan2(halfTangent(y, x), y, x);
}

/** `atan2Turns` for two columns, in two short loops, since in one each step would wait for a division. */
export function atan2Column(out: usize, ys: usize, xs: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(out + i, halfTangent(v128.load(ys + i), v128.load(xs + i)));
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(out + i, finishAtan2(v128.load(out + i), v128.load(ys + i), v128.load(xs + i)));
}

/** @inline */
function halfTangent(y: v128, x: v128): v128 {
  const across = f32x4.abs(x);
  const up = f32x4.abs(y);
  const ratio = div(f32x4.pmin(across, up), atLeast(f32x4.pmax(across, up), splat(1e-37)));
  // Halving the angle brings it under π/8, where a short series is enough.
  return div(ratio, add(splat(1), f32x4.sqrt(mulAdd(ratio, ratio, splat(1)))));
}

/** @inline */
function finishAtan2(half: v128, y: v128, x: v128): v128 {
  const square = mul(half, half);
  let sum = mulAdd(square, splat(-0.0597), splat(0.1054));
  sum = mulAdd(sum, square, splat(-0.142401));
  sum = mulAdd(sum, square, splat(0.199985));
  sum = mulAdd(sum, square, splat(-0.3333332));
  let turns = mul(mul(mulAdd(sum, square, splat(1)), half), splat(2 / TAU));
  turns = pick(f32x4.gt(f32x4.abs(y), f32x4.abs(x)), sub(splat(0.25), turns), turns);
  turns = pick(f32x4.lt(x, splat(0)), sub(splat(0.5), turns), turns);
  return flipSign(turns, y);
}

/** Takes whole turns off an angle, leaving any within one turn of zero as it is. @inline */
export function wrapRadians(angle: v128): v128 {
  return sub(angle, mul(f32x4.trunc(mul(angle, splat(1 / TAU))), splat(TAU)));
}
