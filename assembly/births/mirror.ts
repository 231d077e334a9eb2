// What world-space births take from a frame that is mirrored or turned, besides their places and directions.
import { Column } from '../abi/columns';
import { Frame } from '../abi/frame';
import { Tile } from '../abi/tile';
import { faceLike } from '../pose/facing';
import { add, clampUnit, div, fill, lerp, mul, mulAdd, multiply, splat, sub, VECTOR } from '../simd/lanes';
import { atan2Turns, TAU, wrapRadians } from '../simd/math';
import { cross, firstLane, inner, splatX, splatY } from '../simd/vector';

/**
 * Under a mirrored frame, negates the directions along the axis that it has flipped. Doing so before the spread and again
 * after it makes each particle the image of the one that the plain frame would launch.
 * @inline
 */
export function unmirror(frame: Frame, directions: usize, stride: usize, bytes: usize): void {
  if (frame.mirroredAxis) negate(directions + <usize>(frame.mirroredAxis - 1) * stride, bytes);
}

function negate(column: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(column + i, sub(splat(0), v128.load(column + i)));
}

/** For `inheritRotation`. A frame counts as a turn after any mirroring of its X: in XY, unless the particle stands in space. */
export function inheritRotation(tile: Tile, frame: Frame): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  const sides = tile.optional(Column.handedness);
  const pose = emitter.program.pose;
  const inSpace = pose !== null && pose.isFreestanding && !emitter.program.flat;
  const side = splat(firstLane(inner(cross(frame.x, frame.y), inSpace ? frame.z : f32x4(0, 0, 1, 0))) < 0 ? -1 : 1);
  if (inSpace) faceLike(tile, frame, side);
  const last = inSpace ? splat(0) : turnsOf(frame);
  const change = emitter.moving && !inSpace ? sub(turnsOf(emitter.start), last) : splat(0);
  const first = add(last, sub(change, f32x4.nearest(change)));
  const rotations = tile.column(Column.rotation);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const early = clampUnit(div(v128.load(tile.column(Column.spare) + i), splat(emitter.seconds)));
    const angle = mul(lerp(last, first, early), splat(TAU));
    v128.store(rotations + i, wrapRadians(mulAdd(v128.load(rotations + i), side, angle)));
  }
  fill(sides, bytes, side);
  multiply(tile.column(Column.angularVelocity), sides, bytes);
  multiply(tile.optional(Column.scale), sides, bytes);
  if (!emitter.has(Column.rotation3d)) return;
  // A mirror along X reverses the turns about the other two axes.
  for (let axis: usize = 1; axis < 3; axis++) {
    multiply(tile.optional(Column.rotation3d) + axis * emitter.optionalStride, sides, bytes);
    if (emitter.has(Column.angularVelocity3d))
      multiply(tile.optional(Column.angularVelocity3d) + axis * emitter.optionalStride, sides, bytes);
  }
}

function turnsOf(frame: Frame): v128 {
  return atan2Turns(f32x4.neg(splatX(frame.y)), splatY(frame.y));
}
