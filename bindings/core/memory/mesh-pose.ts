// The vertices that one emitter's mesh shape has been moved to. They lie in the bytes of its `meshPose` columns:
//
//   | the pieces that the kernel samples | three vertex numbers for each | the vertices |
import { type ColumnNeed, optionalColumn } from './columns.js';
import { Column } from './generated/layout.js';
import { optionalStrideFor } from './optional-columns.js';
import type { Segment } from './segment.js';

export interface Triangles {
  readonly positions: readonly number[];
  readonly indices: readonly number[] | undefined;
}

export const PIECE_FLOATS = 13;

function cornersOf({ positions, indices }: Triangles): number {
  return indices?.length ?? positions.length / 3;
}

export function meshPoseColumn(mesh: Triangles, capacity: number): ColumnNeed {
  // The kernel loads four numbers for the last vertex.
  const words = (cornersOf(mesh) / 3) * (PIECE_FLOATS + 3) + mesh.positions.length + 1;
  return optionalColumn(Column.meshPose, Math.ceil((4 * words) / optionalStrideFor(capacity)));
}

export class MeshPose {
  /** A view of the arena. */
  readonly vertices: Float32Array;
  readonly #segment: Segment;
  readonly #triangles: number;

  /** The segment must have the column that `meshPoseColumn` asks for. */
  constructor(segment: Segment, mesh: Triangles) {
    const corners = cornersOf(mesh);
    const indices = (segment.floats(Column.meshPose).byteOffset >> 2) + (corners / 3) * PIECE_FLOATS;
    for (let i = 0; i < corners; i++) segment.arena.i32[indices + i] = mesh.indices?.[i] ?? i;
    this.vertices = new Float32Array(segment.arena.buffer, 4 * (indices + corners), mesh.positions.length);
    this.#segment = segment;
    this.#triangles = corners / 3;
  }

  set(positions: ArrayLike<number>): void {
    this.vertices.set(positions);
    this.#segment.arena.kernels.poseMesh(this.#segment.address, this.#triangles);
  }
}
