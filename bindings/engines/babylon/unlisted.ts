// A view's meshes have no bounds of their own, so the scene must not go by them.
import type {} from '@babylonjs/core/Culling/Octrees/octreeSceneComponent.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';

const octrees = /* @__PURE__ */ new WeakMap<Mesh, object>();

/** A scene with a selection octree draws only the meshes that it had then, and its dynamic content. */
export function escapeOctree(mesh: Mesh): void {
  const octree = mesh.getScene()._selectionOctree;
  if (!octree || octrees.get(mesh) === octree) return;
  octrees.set(mesh, octree);
  octree.dynamicContent.push(mesh);
}

/** No comparison with NaN is true, so the scene's extents and the view's own bounds pass over it. */
export function leaveOutOfExtents(mesh: Mesh): void {
  const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
  minimumWorld.setAll(Number.NaN);
  maximumWorld.setAll(Number.NaN);
}
