import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { magnitude, multiply, VECTOR } from '../simd/lanes';

export function measureSpeeds(out: usize, tile: Tile): usize {
  return measureLengths(out, tile.column(Column.velocityX), tile.stride, tile.bytes);
}

export function measureLengths(out: usize, vectors: usize, stride: usize, bytes: usize): usize {
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(
      out + i,
      magnitude(v128.load(vectors + i), v128.load(vectors + stride + i), v128.load(vectors + 2 * stride + i)),
    );
  }
  return out;
}

export function scaleVelocities(tile: Tile, factors: usize): void {
  for (let axis = 0; axis < 3; axis++) multiply(tile.column(Column.velocityX + axis), factors, tile.bytes);
}

/** Too slow to see, but it keeps the direction through a stop. */
export const CRAWL: f32 = 1e-9;
