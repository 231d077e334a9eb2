import { Mesh, TRIANGLE_BYTES } from './records';
import { vec, Work } from './scratch';
import { Bounds, buildTree, fitTree, highOf, lowOf, Node, setItem } from './tree';

/**
 * Reads checked positions and indices into a mesh, with room in `boxes` and `items` for each triangle. A mesh that
 * has a tree keeps its links, which is quick, and right for vertices that have only moved.
 */
export function buildMesh(mesh: Mesh, positions: usize, indices: usize, boxes: usize, items: usize): void {
  const a = vec(Work.cornerA);
  const b = vec(Work.cornerB);
  const c = vec(Work.cornerC);
  const face = vec(Work.face);
  const faces = vec(Work.first);
  const origin = vec(Work.second);
  faces.set(0, 0, 0);
  origin.read(positions, 4);
  let area: f64 = 0;
  let volume: f64 = 0;
  let edges: f64 = 0;
  for (let index = 0; index < mesh.count; index++) {
    const corners = mesh.triangles + <usize>index * TRIANGLE_BYTES;
    for (let corner: usize = 0; corner < 3; corner++) {
      const vertex = positions + 12 * load<usize>(indices + 12 * <usize>index + 4 * corner);
      store<u64>(corners + 12 * corner, load<u64>(vertex));
      store<u32>(corners + 12 * corner, load<u32>(vertex, 8), 8);
    }
    a.read(corners, 4);
    b.read(corners + 12, 4);
    c.read(corners + 24, 4);
    const box = changetype<Bounds>(boxes + <usize>index * offsetof<Bounds>());
    box.low = f32x4.pmin(f32x4.pmin(a.narrow, b.narrow), c.narrow);
    box.high = f32x4.pmax(f32x4.pmax(a.narrow, b.narrow), c.narrow);
    setItem(items, index, f32x4.add(box.low, box.high));

    b.difference(b, a);
    c.difference(c, a);
    a.difference(a, origin);
    face.cross(b, c);
    faces.add(face, 1);
    area += face.length;
    volume += face.dot(a);
    edges += b.magnitude;
    // With no area, it is no surface.
    if (face.magnitude === 0) box.empty();
  }
  mesh.edge = edges / mesh.count;
  // The faces of a closed surface cancel out.
  mesh.outward = faces.length < 1e-6 * area && abs(volume) > 1e-6 * area * mesh.edge ? copysign<f64>(1, volume) : 0;
  if (mesh.nodeCount === 0) mesh.nodeCount = buildTree(mesh.nodes, items, mesh.count);
  fitTree(mesh.nodes, mesh.nodeCount, boxes);
  mesh.low = lowOf(changetype<Node>(mesh.nodes));
  mesh.high = highOf(changetype<Node>(mesh.nodes));
}
