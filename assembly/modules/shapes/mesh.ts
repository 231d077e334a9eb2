import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { add, addAt, gatherField, mul, mulAdd, pick, splat, sub, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';

/**
 * Triangles, or the segments of a line. Each piece is 13 numbers:
 *
 *   | share of the whole before it | corner xyz | first edge xyz | second edge xyz | normal xyz |
 */
@unmanaged
export class Mesh extends Operation {
  pieces: usize;
  count: i32;
  triangles: bool;
}

const PIECE_BYTES: i32 = 13 * 4;

export function mesh(shape: Mesh, tile: Tile): void {
  const one = splat(1);
  const keys = tile.column(Column.seed);
  // In two dimensions nothing would clear them, and a particle with no speed would drift along z.
  const writesNormals = shape.triangles && tile.emitter.program.shapeNormals;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const key = v128.load(keys + i);
    const pieces = choosePieces(shape, draw(key, shape.salt, 0));
    let u = draw(key, shape.salt, 1);
    let v = shape.triangles ? draw(key, shape.salt, 2) : splat(0);
    // Fold the far half of the parallelogram back onto the triangle.
    const outside = f32x4.gt(add(u, v), one);
    u = pick(outside, sub(one, u), u);
    v = pick(outside, sub(one, v), v);
    for (let axis = 0; axis < 3; axis++) {
      const field: usize = 4 + 4 * axis;
      const along = mulAdd(gatherField(pieces, field + 12), u, mul(gatherField(pieces, field + 24), v));
      addAt(tile.column(Column.positionX + axis) + i, add(gatherField(pieces, field), along));
      if (writesNormals) addAt(tile.column(Column.velocityX + axis) + i, gatherField(pieces, field + 36));
    }
  }
}

/** Four binary searches in step. Returns the pieces' addresses. */
function choosePieces(shape: Mesh, shares: v128): v128 {
  let pieces = i32x4.splat(<i32>shape.pieces);
  for (let left = shape.count; left > 1; left -= left >> 1) {
    const middle = i32x4.add(pieces, i32x4.splat((left >> 1) * PIECE_BYTES));
    pieces = pick(f32x4.le(gatherField(middle, 0), shares), middle, pieces);
  }
  return pieces;
}
