// Follows the edits of a geometry that particles hit, and leaves it untouched.
import type { Geometry as BabylonGeometry } from '@babylonjs/core/Meshes/geometry.js';
import type { Geometry } from '../../colliders/survey.js';

class Followed implements Geometry {
  version = 0;
  layout = 0;
  readonly #geometry: BabylonGeometry;
  #data: unknown;
  #indices: unknown;
  #corners = 0;

  constructor(geometry: BabylonGeometry) {
    this.#geometry = geometry;
  }

  /** Returns whether it has a triangle. */
  update(): boolean {
    const geometry = this.#geometry;
    const data = geometry.getVertexBuffer('position')?.getData();
    const indices = geometry.getIndices();
    const corners = 3 * Math.floor((indices?.length || geometry.getTotalVertices()) / 3);
    if (indices !== this.#indices || corners !== this.#corners) this.layout++;
    if (data !== this.#data) this.version++;
    this.#data = data;
    this.#indices = indices;
    this.#corners = corners;
    return Boolean(data) && corners > 0;
  }

  read(): { positions: Float32Array; indices: Uint32Array } {
    const geometry = this.#geometry;
    const positions = Float32Array.from(geometry.getVerticesData('position') ?? []);
    const given = geometry.getIndices();
    const indices = new Uint32Array(this.#corners).map((_, i) => (given?.length ? given[i] : i));
    // Babylon.js's own meshes wind clockwise, and imported ones often do not. The normals tell which side is the front.
    const normals = geometry.getVerticesData('normal');
    return { positions, indices: normals && windsWith(normals, positions, indices) ? indices : indices.reverse() };
  }
}

function windsWith(normals: ArrayLike<number>, positions: Float32Array, indices: Uint32Array): boolean {
  let agreement = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const area =
        (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      agreement += area * normals[a + axis] || 0;
    }
  }
  return agreement > 0;
}

const followed = /* @__PURE__ */ new WeakMap<BabylonGeometry, Followed>();

/** Undefined if it has no triangles. */
export function geometryOf(geometry: BabylonGeometry): Geometry | undefined {
  let entry = followed.get(geometry);
  if (!entry) {
    entry = new Followed(geometry);
    followed.set(geometry, entry);
  }
  return entry.update() ? entry : undefined;
}

export function noteEdit(geometry: BabylonGeometry): void {
  const entry = followed.get(geometry);
  if (entry) entry.version++;
}
