// Lays out the segments of a line, or the triangles of a mesh, for the one kernel that samples both.
import type { Vector3 } from '../checks/types.js';
import { magnitude } from '../math/portable.js';
import { Mesh } from '../memory/generated/layout.js';
import { PIECE_FLOATS } from '../memory/mesh-pose.js';
import { type Packed, packed } from '../memory/struct.js';
import { unit } from './parameters.js';

export function packSegments(points: readonly Vector3[]): Packed {
  return packPieces(points.length - 1, false, false, (piece) => [points[piece], points[piece + 1], points[piece]]);
}

export function packTriangles(
  positions: readonly number[],
  indices: readonly number[] | undefined,
  posable = false,
): Packed {
  const corner = (at: number): Vector3 => {
    const start = 3 * (indices ? indices[at] : at);
    return [positions[start], positions[start + 1], positions[start + 2]];
  };
  const count = indices ? indices.length / 3 : positions.length / 9;
  return packPieces(count, true, posable, (piece) => [corner(3 * piece), corner(3 * piece + 1), corner(3 * piece + 2)]);
}

function packPieces(
  count: number,
  triangles: boolean,
  posable: boolean,
  cornersOf: (piece: number) => Vector3[],
): Packed {
  const pieces = new Float32Array(count * PIECE_FLOATS);
  const before = new Float64Array(count + 1);
  for (let piece = 0; piece < count; piece++) {
    const [a, b, c] = cornersOf(piece);
    const u: Vector3 = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
    const v: Vector3 = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
    const normal: Vector3 = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    before[piece + 1] = before[piece] + magnitude(...(triangles ? normal : u));
    pieces.set([...a, ...u, ...v, ...unit(normal)], piece * PIECE_FLOATS + 1);
  }
  // With no length or area at all, every piece is as likely as another.
  const total = before[count];
  for (let piece = 0; piece < count; piece++)
    pieces[piece * PIECE_FLOATS] = total > 0 ? before[piece] / total : piece / count;
  return packed(Mesh, { pieces, count, triangles, posable });
}
