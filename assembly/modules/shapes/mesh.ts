import { Column } from '../../abi/columns';
import { Emitter } from '../../abi/emitter';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { add, addAt, gatherField, mul, mulAdd, pick, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';
import { cross, firstLane, norm } from '../../simd/vector';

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
  /** An emitter that has a pose of its own uses that instead. */
  posable: bool;
}

const PIECE_BYTES: i32 = 13 * 4;

export function mesh(shape: Mesh, tile: Tile): void {
  const one = splat(1);
  const keys = tile.column(Column.seed);
  // In two dimensions nothing would clear them, and a particle with no speed would drift along z.
  const writesNormals = shape.triangles && tile.emitter.program.shapeNormals;
  const isPosed = shape.posable && tile.emitter.has(Column.meshPose);
  const table = isPosed ? tile.emitter.optionalColumn(Column.meshPose).address : shape.pieces;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const key = v128.load(keys + i);
    const pieces = choosePieces(table, shape.count, draw(key, shape.salt, 0));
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
function choosePieces(table: usize, count: i32, shares: v128): v128 {
  let pieces = i32x4.splat(<i32>table);
  for (let left = count; left > 1; left -= left >> 1) {
    const middle = i32x4.add(pieces, i32x4.splat((left >> 1) * PIECE_BYTES));
    pieces = pick(f32x4.le(gatherField(middle, 0), shares), middle, pieces);
  }
  return pieces;
}

/** Works out the emitter's own pieces from the vertex numbers and vertices that follow them. */
export function poseMesh(emitter: Emitter, count: i32): void {
  const pieces = emitter.optionalColumn(Column.meshPose).address;
  const end = pieces + <usize>(count * PIECE_BYTES);
  const vertices = end + <usize>count * 12;
  let total: f64 = 0;
  let corners = end;
  for (let piece = pieces; piece < end; piece += PIECE_BYTES) {
    const corner = v128.load(vertices + 12 * load<usize>(corners));
    const first = sub(v128.load(vertices + 12 * load<usize>(corners, 4)), corner);
    const second = sub(v128.load(vertices + 12 * load<usize>(corners, 8)), corner);
    const across = cross(first, second);
    const area = norm(across);
    const normal = mul(across, reciprocal(area));
    // Each fourth lane is written over by the next store.
    store<f32>(piece, <f32>total);
    v128.store(piece, corner, 4);
    v128.store(piece, first, 16);
    v128.store(piece, second, 28);
    v128.store64_lane(piece, normal, 0, 40);
    v128.store32_lane(piece, normal, 2, 48);
    total += firstLane(area);
    corners += 12;
  }
  // With no area at all, every piece is as likely as another.
  const hasArea = total > 0 && total < 1e38;
  for (let i = 0; i < count; i++) {
    const piece = pieces + <usize>(i * PIECE_BYTES);
    store<f32>(piece, hasArea ? load<f32>(piece) / <f32>total : <f32>i / <f32>count);
  }
}
