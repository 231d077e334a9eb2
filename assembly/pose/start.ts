import { Column } from '../abi/columns';
import { Axes, Pose } from '../abi/pose';
import { Tile } from '../abi/tile';
import { fill, splat } from '../simd/lanes';
import { GOLDEN } from '../simd/random';

/** Draws the newborns' scales, angles and spins, while the age is still the emitter's place in its loop. */
export function drawPoses(tile: Tile, pose: Pose): void {
  drawAxes(tile, Column.scale, pose.scale, 1);
  drawAxes(tile, Column.rotation3d, pose.angles, 0);
  drawAxes(tile, Column.angularVelocity3d, pose.spins, 0);
}

function drawAxes(tile: Tile, column: Column, axes: Axes | null, neutral: f32): void {
  if (!axes) return;
  for (let axis: usize = 0; axis < 3; axis++) {
    const out = tile.optional(column) + axis * tile.emitter.optionalStride;
    const value = axes.on(axis);
    if (value) tile.sampleByAge(out, value, axes.salt + <u32>axis * GOLDEN);
    else fill(out, tile.bytes, splat(neutral));
  }
}
