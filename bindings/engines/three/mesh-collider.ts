import { type InstancedMesh, Matrix4, type Object3D } from 'three';
import { SceneCollider } from '../../colliders/scene-collider.js';
import type { Survey } from '../../colliders/survey.js';
import { badArgument, checkOptions } from '../../core/checks/arguments.js';
import type { CollisionProvider } from '../../index.js';
import { geometryOf } from './collider-geometry.js';

/** Options for {@link MeshCollider}. */
export interface MeshColliderOptions {
  /** The `ParticleView`, if it is not at the scene's origin: particles are in its coordinates. */
  readonly view?: Object3D;
}

const toView = /* @__PURE__ */ new Matrix4();
const pose = /* @__PURE__ */ new Matrix4();

/**
 * Lets particles hit every mesh in and under an object, on both sides of each triangle. Meshes may move, come and
 * go. One is hit if its `layers` share a bit with the `collision` module's `layerMask`, and an event's `collider`
 * is its `id`.
 *
 * Instanced and invisible meshes are included. They join the world's colliders, so `raycast` finds them too. They are
 * read at the start of each update, and one that jumps by more than its own size pushes nothing on the way. If a
 * geometry has a `boundsTree` from three-mesh-bvh, the triangles of that tree are hit, and its `refit` is followed.
 *
 * @example
 * world.addCollisionProvider(new MeshCollider(level));
 */
export class MeshCollider extends SceneCollider implements CollisionProvider {
  readonly name = 'MeshCollider';

  constructor(root: Object3D, options?: MeshColliderOptions) {
    if (!root?.isObject3D) throw badArgument('an Object3D', root, 'root');
    checkOptions(options, ['view']);
    const view = options?.view;
    if (view !== undefined && !view?.isObject3D) throw badArgument('a ParticleView', view, 'options.view');
    super((survey) => {
      root.updateWorldMatrix(true, true);
      view?.updateWorldMatrix(true, false);
      if (view) toView.copy(view.matrixWorld).invert();
      else toView.identity();
      visit(root, survey);
    });
  }
}

function visit(object: Object3D, survey: Survey): void {
  const mesh = object as InstancedMesh;
  // Particles do not hit their own meshes, nor any geometry that only a shader places.
  const isSolid =
    mesh.isMesh && mesh.name !== 'Motes' && !('isInstancedBufferGeometry' in mesh.geometry || 'isBatchedMesh' in mesh);
  const geometry = isSolid ? geometryOf(mesh.geometry) : undefined;
  for (let i = 0; geometry && i < (mesh.isInstancedMesh ? mesh.count : 1); i++) {
    if (mesh.isInstancedMesh) mesh.getMatrixAt(i, pose);
    else pose.identity();
    survey.find(
      mesh,
      i,
      mesh.id,
      mesh.layers.mask,
      geometry,
      pose.premultiply(mesh.matrixWorld).premultiply(toView).elements,
    );
  }
  for (let i = 0; i < object.children.length; i++) visit(object.children[i], survey);
}
