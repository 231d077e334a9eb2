import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { SceneCollider } from '../../colliders/scene-collider.js';
import type { Survey } from '../../colliders/survey.js';
import { badArgument, checkOptions } from '../../core/checks/arguments.js';
import type { CollisionProvider } from '../../index.js';
import { geometryOf, noteEdit } from './collider-geometry.js';
import { inView } from './poses.js';

/** Options for {@link MeshCollider}. */
export interface MeshColliderOptions {
  /** The `ParticleView`, if it is not at the scene's origin: particles are in its coordinates. */
  readonly view?: Node;
}

/**
 * Lets particles hit every enabled mesh in and under a node, on both sides of each triangle. Meshes may move, come and
 * go. One is hit if its `layerMask` shares a bit with the `collision` module's, and an event's `collider` is its
 * `uniqueId`.
 *
 * Instances and thin instances are included. They join the world's colliders, so `raycast` finds them too, and are read
 * at the start of each update.
 *
 * @example
 * world.addCollisionProvider(new MeshCollider(level));
 */
export class MeshCollider extends SceneCollider implements CollisionProvider {
  readonly name = 'MeshCollider';

  constructor(root: Node, options?: MeshColliderOptions) {
    if (!isNode(root)) throw badArgument('a node', root, 'root');
    checkOptions(options, ['view']);
    const view = options?.view;
    if (view !== undefined && !isNode(view)) throw badArgument('a ParticleView', view, 'options.view');
    const pose = new Matrix();
    let current: Survey;
    const visit = (node: Node): false => {
      if (node.isDisposed() || !node.isEnabled() || node.getClassName() === 'ParticleView') return false;
      const matrix = node.computeWorldMatrix(true);
      if ('getTotalVertices' in node) find(current, node as Mesh, view ? inView(matrix, view) : matrix, pose);
      // The predicate does the work, so that nothing is listed.
      node.getDescendants(true, visit);
      return false;
    };
    super((survey) => {
      current = survey;
      visit(root);
    });
  }

  /** Call this after moving a mesh's vertices within the array that it has, which Babylon.js does not tell of. */
  refresh(mesh: AbstractMesh): void {
    if (!isNode(mesh)) throw badArgument('a mesh', mesh, 'mesh');
    const { geometry } = sourceOf(mesh);
    if (geometry) noteEdit(geometry);
  }
}

function isNode(node: Node): boolean {
  return typeof node?.computeWorldMatrix === 'function';
}

function sourceOf(mesh: AbstractMesh): Mesh {
  return (mesh as InstancedMesh).sourceMesh ?? mesh;
}

function find(survey: Survey, mesh: Mesh, matrix: Matrix, pose: Matrix): void {
  const source = sourceOf(mesh).geometry;
  const geometry = source && !mesh.getClassName().includes('Line') ? geometryOf(source) : undefined;
  if (!geometry) return;
  if (!mesh.hasThinInstances) {
    survey.find(mesh, 0, mesh.uniqueId, mesh.layerMask, geometry, matrix.m);
    return;
  }
  // The vertex buffer forgets its data at an update, and `thinInstanceGetWorldMatrices` misses writes to the array.
  const matrices = mesh._thinInstanceDataStorage.matrixData;
  for (let i = 0; matrices && i < mesh.thinInstanceCount; i++) {
    Matrix.FromArrayToRef(matrices, 16 * i, pose).multiplyToRef(matrix, pose);
    survey.find(mesh, i, mesh.uniqueId, mesh.layerMask, geometry, pose.m);
  }
}
