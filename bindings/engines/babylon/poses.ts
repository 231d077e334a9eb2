// Where nodes and bones are, in a view's own coordinates.
import type { Bone } from '@babylonjs/core/Bones/bone.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { MotesError } from '../../index.js';

/** What an effect follows: a node, or a bone in the frame of the mesh that it moves. */
export interface Target {
  readonly node: Node;
  readonly bone?: Bone;
}

/** Made on first use, since an engine chooses the precision of matrices when it starts. */
let scratch: Matrix | undefined;

export function targetOf(node: Node): Target {
  if (!isBone(node)) return { node };
  const linked = node.getTransformNode();
  if (linked) return { node: linked };
  const meshes = node.getScene().meshes.filter(({ skeleton }) => skeleton === node.getSkeleton());
  if (meshes.length === 1) return { node: meshes[0], bone: node };
  const reason = `expected a bone of just one mesh. Give the mesh, with { node: ${JSON.stringify(node.name)} }.`;
  throw new MotesError('invalid-argument', reason, { path: 'node' });
}

export function findTarget(root: Target, name: string): Target | undefined {
  const nodes = [root.node, ...root.node.getDescendants()];
  const named = nodes.find((node) => node.name === name);
  if (named) return { node: named };
  for (const node of nodes) {
    const bone = (node as AbstractMesh).skeleton?.bones.find((bone) => bone.name === name);
    if (bone) return bone.getTransformNode() ? targetOf(bone) : { node, bone };
  }
  return undefined;
}

/** Babylon.js multiplies row vectors and stores rows, which gives the same 16 numbers as Motes' columns. */
export function poseOf({ node, bone }: Target, view: Node): ArrayLike<number> | undefined {
  if (node.isDisposed()) return undefined;
  const pose = inView(node.computeWorldMatrix(true), view);
  if (!bone) return pose.m;
  bone.getSkeleton().prepare(true);
  return bone.getFinalMatrix().multiplyToRef(pose, pose).m;
}

/** As in Babylon.js, a parent hides its children by `setEnabled`, and by `isVisible` only if they inherit it. */
export function isVisible({ node }: Target): boolean {
  return node.isEnabled() && node.isVisible !== false && (node as AbstractMesh).visibility !== 0;
}

export function inView(world: Matrix, view: Node): Matrix {
  scratch ??= new Matrix();
  return world.multiplyToRef(view.computeWorldMatrix(true).invertToRef(scratch), scratch);
}

/** By name, so that a game without skeletons does not bundle them. */
function isBone(node: Node): node is Bone {
  return node.getClassName() === 'Bone';
}
