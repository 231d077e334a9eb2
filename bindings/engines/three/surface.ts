import { type Mesh, type SkinnedMesh, Vector3 } from 'three';
import { badArgument } from '../../core/checks/arguments.js';
import type { Surface } from '../../render/mesh-feeds.js';

const vertex = /* @__PURE__ */ new Vector3();

/** A mesh as its bones and morph targets have it. */
export function surfaceOf(mesh: Mesh, poseOf: (mesh: Mesh) => number[]): Surface {
  const count = mesh?.isMesh ? mesh.geometry.getAttribute('position')?.count : 0;
  if (!count) throw badArgument('a Mesh or a SkinnedMesh with vertices', mesh, 'mesh');
  const { index } = mesh.geometry;
  const vertices = new Float32Array(3 * count);
  return {
    vertices,
    indices: Array.from({ length: index?.count ?? count }, (_, i) => index?.getX(i) ?? i),
    pose() {
      const pose = poseOf(mesh);
      const { skeleton } = mesh as SkinnedMesh;
      for (let i = 0; skeleton && i < skeleton.bones.length; i++) skeleton.bones[i].updateWorldMatrix(true, false);
      // Only this brings a skinned mesh's inverse bind matrix up to date.
      mesh.updateMatrixWorld();
      for (let i = 0; i < count; i++) mesh.getVertexPosition(i, vertex).toArray(vertices, 3 * i);
      return pose;
    },
  };
}
