import { Box3, type Mesh, type Object3D, Vector3 } from 'three';

/** Every particle draws them all, and every edit reads them again. */
const MOST_TRIANGLES = 10_000;

const rounded = (value: number) => Number(value.toFixed(4)) + 0;

/** All of a model's triangles as a `render.mesh`, centred in a cube of side 1, so that `size` means what it does for a solid. */
export function verticesOf(root: Object3D): { positions: number[]; indices: number[]; uvs?: number[] } {
  const meshes = root.getObjectsByProperty('isMesh', true) as Mesh[];
  const cornersOf = ({ geometry }: Mesh) => geometry.index?.count ?? geometry.attributes.position?.count ?? 0;
  const triangles = Math.floor(meshes.reduce((sum, mesh) => sum + cornersOf(mesh), 0) / 3);
  if (triangles === 0) throw new Error('It has no triangles.');
  if (triangles > MOST_TRIANGLES)
    throw new Error(
      `It has ${triangles} triangles, and at most ${MOST_TRIANGLES} can go in an effect. Simplify it, or type a name and give the mesh to your view.`,
    );

  root.updateWorldMatrix(true, true);
  const points: Vector3[] = [];
  const indices: number[] = [];
  const uvs: number[] = [];
  for (const mesh of meshes.filter(cornersOf)) {
    const { index, attributes } = mesh.geometry;
    const first = points.length;
    const order = mesh.matrixWorld.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let corner = 0; corner + 2 < cornersOf(mesh); corner += 3)
      indices.push(...order.map((step) => first + (index?.getX(corner + step) ?? corner + step)));
    for (let vertex = 0; vertex < attributes.position.count; vertex++) {
      points.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
      // glTF's v runs from the top.
      uvs.push(attributes.uv?.getX(vertex) ?? 0, 1 - (attributes.uv?.getY(vertex) ?? 0));
    }
  }
  const box = new Box3().setFromPoints(points);
  const centre = box.getCenter(new Vector3());
  const side = Math.max(...box.getSize(new Vector3()).toArray()) || 1;
  return {
    positions: points.flatMap((point) => point.sub(centre).divideScalar(side).toArray().map(rounded)),
    indices,
    ...(meshes.some(({ geometry }) => geometry.attributes.uv) && { uvs: uvs.map(rounded) }),
  };
}
