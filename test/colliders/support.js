import { Colliders } from 'motes/colliders';
import { holding, matrix, plus, record, turned } from '../modules/support.js';

/** Particles of this `radius` in the given `[position, velocity]` states, with colliders to fill in and a log of hits. */
export function arena(states, { radius = 0, settings, options, ...collision } = {}) {
  const modules = [...(settings?.modules ?? []), { type: 'collision', providers: true, ...collision }];
  const scene = holding(states, { size: 2 * radius, ...settings, modules }, options);
  return { ...scene, colliders: new Colliders(scene.world), hits: record(scene.emitter, 'collision') };
}

/** A square of side 2 × `half` at a height of 0, in `cells` × `cells` pairs of triangles that `lift` raises. */
export function sheet(half, cells, lift = () => 0) {
  const side = cells + 1;
  const along = (i) => half * ((2 * i) / cells - 1);
  const corners = Array.from({ length: side * side }, (_, i) => [along(i % side), along(Math.floor(i / side))]);
  const indices = corners.flatMap((_, i) =>
    i % side < cells && i < side * cells ? [i, i + side, i + 1, i + 1, i + side, i + side + 1] : [],
  );
  const heights = corners.map(([x, z]) => lift(x, z));
  return {
    mesh: { positions: corners.flatMap(([x, z], i) => [x, heights[i], z]), indices },
    heightfield: { heights, columns: side, cellSize: (2 * half) / cells },
  };
}

/** A closed mesh of a box, whose triangles face out. */
export function crate([x, y, z]) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) =>
    [x, y, z].map((size, axis) => size * (((i >> axis) & 1) - 0.5)),
  );
  const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];
  return { positions, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number)) };
}

/** Adds a collider whose own origin is at `offset` in a frame, and which `pose` moves along with that frame. */
export function mount(colliders, shape, options, offset, frame = {}) {
  const transformOf = ({ position = [0, 0, 0], axis = [0, 0, 1], degrees = 0 }) =>
    matrix({ position: plus(position, turned(offset, axis, degrees)), axis, degrees });
  const collider = colliders[shape]({ ...options, transform: transformOf(frame) });
  return { collider, pose: (to, seconds) => collider.setTransform(transformOf(to), seconds) };
}

/** For each flat shape, the options and offset of a floor through the origin, 40 units wide. */
export const FLOORS = {
  plane: [{}, [0, 0, 0]],
  box: [{ size: [40, 1, 40] }, [0, -0.5, 0]],
  tileGrid: [{ tiles: new Array(80 * 3).fill(1), columns: 80, tileSize: 0.5 }, [-20, -1.5, 0]],
  heightfield: [sheet(20, 50).heightfield, [-20, 0, -20]],
  mesh: [sheet(20, 50).mesh, [0, 0, 0]],
};

/** The same for every shape. The round ones have their tops at the origin. */
export const SURFACES = {
  ...FLOORS,
  sphere: [{ radius: 5 }, [0, -5, 0]],
  capsule: [{ radius: 5, height: 14 }, [0, -7, 0]],
};
