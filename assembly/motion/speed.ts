import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { magnitude, multiply, VECTOR } from '../simd/lanes';

export function measureSpeeds(out: usize, tile: Tile): usize {
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(
      out + i,
      magnitude(v128.load(velocities + i), v128.load(velocities + stride + i), v128.load(velocities + 2 * stride + i)),
    );
  }
  return out;
}

export function scaleVelocities(tile: Tile, factors: usize): void {
  for (let axis = 0; axis < 3; axis++) multiply(tile.column(Column.velocityX + axis), factors, tile.bytes);
}

/** Too slow to see, but it keeps the direction through a stop. */
export const CRAWL: f32 = 1e-9;
