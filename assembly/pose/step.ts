// What changes a pose from step to step. Both run after the rotation modules.

import { Column } from '../abi/columns';
import { Operation } from '../abi/program';
import { Tile } from '../abi/tile';
import { dragSpins } from '../motion/kinematics';
import { movementOf, movementStride } from '../motion/movement';
import { dot, mulAdd, splat, storeWhere, VECTOR } from '../simd/lanes';
import { wrapRadians } from '../simd/math';
import { STILL } from './facing';

@unmanaged
export class Tumble extends Operation {}

export function tumble(tile: Tile): void {
  const spans = tile.spans();
  const bytes = tile.bytes;
  for (let axis: usize = 0; axis < 3; axis++) {
    const angles = tile.optional(Column.rotation3d) + axis * tile.emitter.optionalStride;
    const rates = tile.optional(Column.angularVelocity3d) + axis * tile.emitter.optionalStride;
    for (let i: usize = 0; i < bytes; i += VECTOR)
      v128.store(angles + i, wrapRadians(mulAdd(v128.load(rates + i), v128.load(spans + i), v128.load(angles + i))));
    if (tile.emitter.program.angularDrag !== 0) dragSpins(tile, rates);
  }
}

@unmanaged
export class KeepHeading extends Operation {}

export function keepHeading(tile: Tile): void {
  if (!tile.emitter.has(Column.heading)) return;
  const velocities = movementOf(tile);
  const stride = movementStride(tile);
  const headings = tile.optional(Column.heading);
  const headingStride = tile.emitter.optionalStride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = v128.load(velocities + i);
    const y = v128.load(velocities + stride + i);
    const z = v128.load(velocities + 2 * stride + i);
    const moving = f32x4.gt(dot(x, y, z, x, y, z), splat(STILL));
    storeWhere(headings + i, moving, x);
    storeWhere(headings + headingStride + i, moving, y);
    storeWhere(headings + 2 * headingStride + i, moving, z);
  }
}
