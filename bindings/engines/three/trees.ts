import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

interface Built {
  readonly tree: MeshBVH;
  readonly positions: BufferAttribute | InterleavedBufferAttribute;
  readonly index: BufferAttribute | null;
  readonly indexVersion: number | undefined;
  version: number;
}

const built = /* @__PURE__ */ new WeakMap<BufferGeometry, Built>();

/** The geometry's own `boundsTree`, which its owner keeps up to date, or one that follows its edits and leaves it untouched. */
export function treeOf(geometry: BufferGeometry): MeshBVH {
  if (geometry.boundsTree instanceof MeshBVH) return geometry.boundsTree;
  const { index } = geometry;
  const positions = geometry.attributes.position;
  const { version } = 'data' in positions ? positions.data : positions;
  let entry = built.get(geometry);
  if (entry?.positions !== positions || entry.index !== index || entry.indexVersion !== index?.version) {
    const tree = new MeshBVH(geometry, { indirect: true, setBoundingBox: false });
    entry = { tree, positions, index, indexVersion: index?.version, version };
    built.set(geometry, entry);
  }
  if (entry.version !== version) entry.tree.refit();
  entry.version = version;
  return entry.tree;
}
