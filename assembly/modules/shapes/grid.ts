import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { addAt, mul, mulAdd, splat, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';

@unmanaged
export class Grid extends Operation {
  /** Three numbers each. */
  counts: usize;
  spacing: usize;
}

export function grid(shape: Grid, tile: Tile): void {
  for (let axis = 0; axis < 3; axis++) {
    const count = v128.load32_splat(shape.counts + 4 * axis);
    const spacing = v128.load32_splat(shape.spacing + 4 * axis);
    const first = mulAdd(count, splat(-0.5), splat(0.5));
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const index = f32x4.floor(mul(draw(v128.load(tile.column(Column.seed) + i), shape.salt, axis), count));
      addAt(tile.column(Column.positionX + axis) + i, mul(f32x4.add(first, index), spacing));
    }
  }
}
