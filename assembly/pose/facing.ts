// The `facing` quaternion, which turns a particle after its own angles have. It never rolls, so +Y stays as near up as it can.
import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { add, dot, mul, mulAdd, splat, storeWhere, sub, VECTOR } from '../simd/lanes';
import { atan2Turns, cosine, sine } from '../simd/math';

/** A squared speed below this has no direction to speak of. A crawl is above it. */
export const STILL: f32 = 2.5e-19;

/** Points +X along three columns of directions, and then adds `turns` about Z. One that is still stays as it is. */
export function faceAlong(tile: Tile, directions: usize, stride: usize, turns: f32): void {
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const x = v128.load(directions + i);
    const y = v128.load(directions + stride + i);
    const z = v128.load(directions + 2 * stride + i);
    const moving = f32x4.gt(dot(x, y, z, x, y, z), splat(STILL));
    const isFlat = tile.emitter.program.flat;
    const yaw = isFlat ? splat(0) : atan2Turns(f32x4.neg(z), x);
    storeFacing(tile, i, moving, yaw, add(atan2Turns(y, isFlat ? x : level(x, z)), splat(turns)), true);
  }
}

/** Lays one vector of quads on a surface: +Z is along its normal or, in two dimensions, +Y is. */
export function faceOutOf(tile: Tile, offset: usize, x: v128, y: v128, z: v128): void {
  const all = i32x4.splat(-1);
  if (tile.emitter.program.flat) storeFacing(tile, offset, all, splat(0), sub(atan2Turns(y, x), splat(0.25)), true);
  else storeFacing(tile, offset, all, atan2Turns(x, z), f32x4.neg(atan2Turns(y, level(x, z))), false);
}

/** @inline */
function level(x: v128, z: v128): v128 {
  return f32x4.sqrt(mulAdd(x, x, mul(z, z)));
}

/** Ry(yaw) · Rz(tilt), or Ry(yaw) · Rx(tilt), in turns. */
function storeFacing(tile: Tile, offset: usize, where: v128, yaw: v128, tilt: v128, aboutZ: bool): void {
  const sinYaw = sine(mul(yaw, splat(0.5)));
  const cosYaw = cosine(mul(yaw, splat(0.5)));
  const sinTilt = sine(mul(tilt, splat(0.5)));
  const cosTilt = cosine(mul(tilt, splat(0.5)));
  const at = tile.optional(Column.facing) + offset;
  const stride = tile.emitter.optionalStride;
  storeWhere(at, where, mul(aboutZ ? sinYaw : cosYaw, sinTilt));
  storeWhere(at + stride, where, mul(sinYaw, cosTilt));
  storeWhere(at + 2 * stride, where, mul(aboutZ ? cosYaw : f32x4.neg(sinYaw), sinTilt));
  storeWhere(at + 3 * stride, where, mul(cosYaw, cosTilt));
}
