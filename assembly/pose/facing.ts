// The `facing` quaternion, which turns a particle after its own angles have. It never rolls, so +Y stays as near up as it can.
import { Column } from '../abi/columns';
import { Frame } from '../abi/frame';
import { Tile } from '../abi/tile';
import { add, div, dot, mul, mulAdd, splat, storeWhere, sub, VECTOR } from '../simd/lanes';
import { atan2Turns, cosine, sine } from '../simd/math';
import { cross, firstLane, inner, normalize, splatW } from '../simd/vector';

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

/** Turns those that no surface has turned as a frame is, after its X has been multiplied by `side`. */
export function faceLike(tile: Tile, frame: Frame, side: v128): void {
  const x = normalize(mul(frame.x, side));
  const z = normalize(cross(x, frame.y));
  const y = cross(z, x);
  // Each row of this symmetric matrix is a multiple of the quaternion. The longest has the least rounding.
  const xy = f32x4.extract_lane(x, 1);
  const xz = f32x4.extract_lane(x, 2);
  const yz = f32x4.extract_lane(y, 2);
  const yx = firstLane(y);
  const zx = firstLane(z);
  const zy = f32x4.extract_lane(z, 1);
  const xx = firstLane(x);
  const yy = f32x4.extract_lane(y, 1);
  const zz = f32x4.extract_lane(z, 2);
  let row = f32x4(yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz);
  row = longer(row, f32x4(1 + xx - yy - zz, xy + yx, zx + xz, yz - zy));
  row = longer(row, f32x4(xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz));
  row = longer(row, f32x4(zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx));
  v128.store(tile.temp(0), div(row, f32x4.sqrt(squareOf(row))));
  const stride = tile.emitter.optionalStride;
  for (let at = tile.optional(Column.facing); at < tile.optional(Column.facing) + tile.bytes; at += VECTOR) {
    let bits = splat(0);
    for (let part: usize = 0; part < 4; part++) bits = v128.or(bits, v128.load(at + part * stride));
    for (let part: usize = 0; part < 4; part++)
      storeWhere(at + part * stride, i32x4.eq(bits, splat(0)), v128.load32_splat(tile.temp(0) + 4 * part));
  }
}

function squareOf(quaternion: v128): v128 {
  return mulAdd(splatW(quaternion), splatW(quaternion), inner(quaternion, quaternion));
}

function longer(a: v128, b: v128): v128 {
  return firstLane(squareOf(a)) >= firstLane(squareOf(b)) ? a : b;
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
