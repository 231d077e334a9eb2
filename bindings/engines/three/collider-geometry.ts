// Follows the edits of a geometry that particles hit.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Triangle } from 'three';
import type { Geometry } from '../../colliders/survey.js';

class Followed implements Geometry {
  version = 0;
  layout = 0;
  readonly #geometry: BufferGeometry;
  #positions: BufferAttribute | InterleavedBufferAttribute | undefined;
  #index: BufferAttribute | null = null;
  #indexVersion: number | undefined;
  #first = 0;
  #corners = 0;

  constructor(geometry: BufferGeometry) {
    this.#geometry = geometry;
  }

  /** Returns whether it has a triangle. */
  update(): boolean {
    const { index, attributes, drawRange } = this.#geometry;
    const positions = attributes.position;
    if (!(positions?.count >= 3)) return false;
    const first = drawRange.start;
    const corners = 3 * Math.floor(Math.min(drawRange.count, (index ?? positions).count - first) / 3);
    const isSame = positions === this.#positions && index === this.#index && index?.version === this.#indexVersion;
    if (!isSame || first !== this.#first || corners !== this.#corners) this.layout++;
    this.#positions = positions;
    this.#index = index;
    this.#indexVersion = index?.version;
    this.#first = first;
    this.#corners = corners;
    this.version = versionOf(positions);
    return corners > 0;
  }

  read(): { positions: Float32Array; indices: Uint32Array } {
    const { index, attributes } = this.#geometry;
    const { position } = attributes;
    const positions = new Float32Array(3 * position.count);
    for (let i = 0; i < position.count; i++) {
      positions[3 * i] = position.getX(i);
      positions[3 * i + 1] = position.getY(i);
      positions[3 * i + 2] = position.itemSize > 2 ? position.getZ(i) : 0;
    }
    const indices = new Uint32Array(this.#corners);
    for (let i = 0; i < indices.length; i++) indices[i] = index ? index.getX(this.#first + i) : this.#first + i;
    return { positions, indices };
  }
}

/** What is needed of a `MeshBVH` of three-mesh-bvh. */
interface Tree {
  readonly geometry: BufferGeometry;
  shapecast(callbacks: { intersectsBounds(): boolean; intersectsTriangle(triangle: Triangle): void }): void;
  refit(...nodes: unknown[]): unknown;
}

/** A `boundsTree` says what is hit: it may hold a part of the geometry, or a simpler one. */
class FollowedTree implements Geometry {
  readonly layout = 0;
  readonly #tree: Tree;
  #refits = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
    // A refit leaves no other trace, and a geometry that is never drawn need not be marked for an update.
    const { refit } = tree;
    const counted: Tree['refit'] = (...nodes) => {
      this.#refits++;
      return refit.apply(tree, nodes);
    };
    Object.defineProperty(tree, 'refit', { value: counted, configurable: true, writable: true });
  }

  get version(): number {
    return this.#refits + versionOf(this.#tree.geometry.attributes.position);
  }

  update(): boolean {
    return this.#tree.geometry.attributes.position?.count >= 3;
  }

  read(): { positions: Float32Array; indices: Uint32Array } {
    const corners: number[] = [];
    this.#tree.shapecast({
      intersectsBounds: () => true,
      intersectsTriangle: ({ a, b, c }) => void corners.push(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z),
    });
    return { positions: new Float32Array(corners), indices: new Uint32Array(corners.length / 3).map((_, i) => i) };
  }
}

function versionOf(positions: BufferAttribute | InterleavedBufferAttribute): number {
  return ('data' in positions ? positions.data : positions).version;
}

const followed = /* @__PURE__ */ new WeakMap<object, Followed | FollowedTree>();

/** Undefined if it has no triangles. */
export function geometryOf(geometry: BufferGeometry): Geometry | undefined {
  const { boundsTree } = geometry as { boundsTree?: Tree };
  const tree = boundsTree?.geometry && typeof boundsTree.shapecast === 'function' ? boundsTree : undefined;
  let entry = followed.get(tree ?? geometry);
  if (!entry) {
    entry = tree ? new FollowedTree(tree) : new Followed(geometry);
    followed.set(tree ?? geometry, entry);
  }
  return entry.update() ? entry : undefined;
}
