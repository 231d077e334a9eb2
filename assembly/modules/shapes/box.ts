import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { addAt, flipSign, mul, pick, splat, sub, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';

@unmanaged
export class Box extends Operation {
  /** Three numbers. */
  size: usize;
  /** Four running shares of the area: the faces across an axis lie between two of them. All 0 for a solid. */
  faceShares: usize;
}

export function box(shape: Box, tile: Tile): void {
  const keys = tile.column(Column.seed);
  for (let axis = 0; axis < 3; axis++) {
    const positions = tile.column(Column.positionX + axis);
    const size = v128.load32_splat(shape.size + 4 * axis);
    const faceStart = v128.load32_splat(shape.faceShares + 4 * axis);
    const faceEnd = v128.load32_splat(shape.faceShares + 4 * axis, 4);
    const hasFaces = v128.any_true(f32x4.lt(faceStart, faceEnd));
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const key = v128.load(keys + i);
      let place = sub(draw(key, shape.salt, axis), splat(0.5));
      if (hasFaces) {
        const face = draw(key, shape.salt, 3);
        place = pick(v128.and(f32x4.ge(face, faceStart), f32x4.lt(face, faceEnd)), flipSign(splat(0.5), place), place);
      }
      addAt(positions + i, mul(place, size));
    }
  }
}
