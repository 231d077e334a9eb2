import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { badArgument } from '../../core/checks/arguments.js';
import type { Surface } from '../../render/mesh-feeds.js';
import { poseOf } from './poses.js';

/** A mesh as its skeleton and morph targets have it. */
export function surfaceOf(mesh: AbstractMesh, view: Node): Surface {
  const rest = typeof mesh?.getPositionData === 'function' ? mesh.getVerticesData('position') : null;
  if (!rest?.length) throw badArgument('a Babylon.js mesh with vertices', mesh, 'mesh');
  const given = mesh.getIndices();
  const indices = given?.length ? Array.from(given) : Array.from({ length: rest.length / 3 }, (_, i) => i);
  const normals = mesh.getVerticesData('normal');
  const vertices = new Float32Array(rest.length);
  const target = { node: mesh };
  return {
    vertices,
    // Babylon.js's own meshes wind one way, and those from glTF the other.
    indices: normals && windsWithNormals(rest, normals, indices) ? indices : indices.reverse(),
    pose() {
      if (mesh.isDisposed()) return undefined;
      vertices.set(mesh.getVerticesData('position') ?? rest);
      mesh.skeleton?.prepare(true);
      const posed = mesh.getPositionData(true, true, vertices);
      if (posed && posed !== vertices) vertices.set(posed);
      return poseOf(target, view);
    },
  };
}

function windsWithNormals(positions: ArrayLike<number>, normals: ArrayLike<number>, indices: number[]): boolean {
  let agreement = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const edge = (corner: number, axis: number) =>
      positions[3 * indices[i + corner] + (axis % 3)] - positions[3 * indices[i] + (axis % 3)];
    for (let axis = 0; axis < 3; axis++) {
      const across = edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1);
      agreement += across * normals[3 * indices[i] + axis];
    }
  }
  return agreement > 0;
}
