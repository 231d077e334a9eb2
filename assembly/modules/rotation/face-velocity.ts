import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { movementOf, movementStride } from '../../motion/movement';
import { faceAlong } from '../../pose/facing';
import { add, addAt, fraction, mul, splat, storeWhere, VECTOR } from '../../simd/lanes';
import { atan2Column, TAU } from '../../simd/math';

@unmanaged
export class FaceVelocity extends Operation {
  /** In turns. */
  angle: f32;
  secondAxis: Column;
}

export function faceVelocity(module: FaceVelocity, tile: Tile): void {
  const first = movementOf(tile);
  const second = first + <usize>(module.secondAxis - Column.velocityX) * movementStride(tile);
  if (tile.emitter.has(Column.facing)) {
    faceAlong(tile, first, movementStride(tile), module.angle);
    return;
  }
  const rotations = tile.column(Column.rotation);
  const headings = tile.temp(0);
  const offset = splat(module.angle);
  const bytes = tile.bytes;
  atan2Column(headings, second, first, bytes);
  if (tile.emitter.has(Column.handedness)) {
    // A mirrored sprite's +X points backwards, and its angle counts the other way.
    const sides = tile.optional(Column.handedness);
    for (let i: usize = 0; i < bytes; i += VECTOR)
      addAt(headings + i, v128.and(splat(0.5 - 2 * module.angle), f32x4.lt(v128.load(sides + i), splat(0))));
  }
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = v128.load(first + i);
    const y = v128.load(second + i);
    const turns = fraction(add(v128.load(headings + i), offset));
    // Just below zero rounds up to a whole turn, which must read as 0.
    const angle = v128.and(mul(turns, splat(TAU)), f32x4.lt(turns, splat(0.9999999)));
    storeWhere(rotations + i, v128.or(f32x4.ne(x, splat(0)), f32x4.ne(y, splat(0))), angle);
  }
}
