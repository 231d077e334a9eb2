// One 3D vector in a v128, as (x, y, z, 0): for the per-emitter arithmetic around the particle loops.
import { add, mul, reciprocal, splat, sub } from './lanes';

/** @inline */
export function splatX(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 0, 0, 0, 0);
}

/** @inline */
export function splatY(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 1, 1, 1, 1);
}

/** @inline */
export function splatZ(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 2, 2, 2, 2);
}

/** @inline */
export function splatW(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 3, 3, 3, 3);
}

/** @inline */
export function firstLane(vector: v128): f32 {
  return f32x4.extract_lane(vector, 0);
}

/** @inline */
export function withoutZ(vector: v128): v128 {
  return f32x4.replace_lane(vector, 2, 0);
}

/** The dot product, in every lane. */
export function inner(a: v128, b: v128): v128 {
  return sumOfAxes(mul(a, b));
}

/** In every lane. @inline */
export function sumOfAxes(terms: v128): v128 {
  return add(add(splatX(terms), splatY(terms)), splatZ(terms));
}

/** The length, in every lane. */
export function norm(vector: v128): v128 {
  return f32x4.sqrt(inner(vector, vector));
}

/** A zero vector stays zero. */
export function normalize(vector: v128): v128 {
  return mul(vector, reciprocal(norm(vector)));
}

export function cross(a: v128, b: v128): v128 {
  const shifted = sub(mul(a, v128.shuffle<f32>(b, b, 1, 2, 0, 3)), mul(b, v128.shuffle<f32>(a, a, 1, 2, 0, 3)));
  return v128.shuffle<f32>(shifted, shifted, 1, 2, 0, 3);
}

/** @inline */
export function scaled(vector: v128, factor: f32): v128 {
  return mul(vector, splat(factor));
}
