// Closed rooms round the origin, built of each shape. Each gives its parts, and how far a point is outside it.
import { crate, sheet } from '../colliders/support.js';
import { cross, dot, minus, norm, times, unit } from '../modules/support.js';

const SIDES = [0, 1, 2].flatMap((axis) => [1, -1].map((side) => [0, 0, 0].with(axis, side)));
const outsideCube = (point) => Math.max(...point.map(Math.abs)) - 2;
const wall = (outward) => ['plane', { normal: times(outward, -1) }, times(outward, 2)];

/** The least share of `way` at which a line from `from` meets one of the triangles, by Cramer's rule. */
export function firstCrossing({ positions, indices }, from, way) {
  let first = Infinity;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.slice(at, at + 3).map((index) => positions.slice(3 * index, 3 * index + 3));
    const [ab, ac, offset] = [minus(b, a), minus(c, a), minus(from, a)];
    const volume = -dot(cross(ab, ac), way);
    const u = -dot(cross(offset, ac), way) / volume;
    const v = -dot(cross(ab, offset), way) / volume;
    const share = dot(cross(ab, ac), offset) / volume;
    if (u >= -1e-12 && v >= -1e-12 && u + v <= 1 + 1e-12 && share > 0) first = Math.min(first, share);
  }
  return first;
}

/** A closed mesh with spikes and dents, all of which can be seen from the origin. */
export function cave(random, size) {
  const [rings, round] = [4, 7];
  const corners = Array.from({ length: rings * round }, (_, i) => {
    const [down, about] = [(Math.PI * (1 + Math.floor(i / round))) / (rings + 1), (2 * Math.PI * i) / round];
    return [Math.sin(down) * Math.cos(about), Math.cos(down), Math.sin(down) * Math.sin(about)];
  });
  const [top, bottom] = [corners.push([0, 1, 0]) - 1, corners.push([0, -1, 0]) - 1];
  const at = (ring, i) => (ring < 0 ? top : ring === rings ? bottom : ring * round + (i % round));
  const indices = [];
  for (let ring = 0; ring < rings; ring++)
    for (let i = 0; i < round; i++)
      indices.push(at(ring, i), at(ring - 1, i + 1), at(ring, i + 1), at(ring, i), at(ring, i + 1), at(ring + 1, i));
  return { positions: corners.flatMap((corner) => times(corner, size * (1 + random())).map(Math.fround)), indices };
}

export const ROOMS = {
  planes(random) {
    const sides = SIDES.map((side) => unit(side.map((part) => part + 0.5 * (random() - 0.5))));
    return { parts: sides.map(wall), outside: (point) => Math.max(...sides.map((side) => dot(side, point))) - 2 };
  },
  grounds(random) {
    const { parts, outside } = ROOMS.planes(random);
    return { parts: [], grounds: parts, outside };
  },
  'boxes on a ground': () => ({
    parts: SIDES.filter(([, y]) => y >= 0).map((side) => [
      'box',
      { size: side.map((on) => (on ? 0.2 : 4)) },
      times(side, 2.1),
    ]),
    grounds: [wall([0, -1, 0])],
    outside: outsideCube,
  }),
  boxes(random) {
    // They meet only at their edges.
    const thickness = [0, 0.01, 1][Math.floor(3 * random())];
    const part = (side) => ['box', { size: side.map((on) => (on ? thickness : 4)) }, times(side, 2 + thickness / 2)];
    return { parts: SIDES.map(part), outside: outsideCube };
  },
  spheres: () => ({
    parts: SIDES.map((side) => ['sphere', { radius: 9 }, times(side, 11)]),
    outside: (point) => Math.max(norm(point) - 6, ...SIDES.map((side) => 9 - norm(minus(point, times(side, 11))))),
  }),
  capsules() {
    const posts = SIDES.filter(([, y]) => y === 0).map((side) => times(side, 8));
    return {
      parts: [...posts.map((at) => ['capsule', { radius: 6, height: 20 }, at]), wall([0, 1, 0]), wall([0, -1, 0])],
      outside: ([x, y, z]) =>
        Math.max(Math.abs(y) - 2, norm([x, z]) - 5, ...posts.map((at) => 6 - norm(minus([x, 0, z], at)))),
    };
  },
  tiles(random) {
    const fromMiddle = (i) => Math.max(Math.abs((i % 10) - 4.5), Math.abs(Math.floor(i / 10) - 4.5));
    const tiles = Array.from({ length: 100 }, (_, i) =>
      Number(fromMiddle(i) > 4 || (fromMiddle(i) > 3 && random() < 0.3)),
    );
    return {
      parts: [['tileGrid', { tiles, columns: 10, tileSize: 0.5 }, [-2.5, -2.5, 0]], wall([0, 0, 1]), wall([0, 0, -1])],
      outside: outsideCube,
    };
  },
  terrain(random) {
    const { heightfield, mesh } = sheet(3, 9, () => Math.fround(random() - 2.2));
    return {
      parts: [['heightfield', heightfield, [-3, 0, -3]], ...SIDES.filter(([, y]) => y >= 0).map(wall)],
      outside: ([x, y, z]) =>
        Math.max(outsideCube([x, Math.max(y, 0), z]), 9 - firstCrossing(mesh, [x, 9, z], [0, -1, 0]) - y),
    };
  },
  crate: () => ({ parts: [['mesh', crate([4, 4, 4]), [0, 0, 0]]], outside: outsideCube }),
  cave(random) {
    const mesh = cave(random, 1.8);
    return {
      parts: [['mesh', mesh, [0, 0, 0]]],
      outside: (point) => norm(point) - firstCrossing(mesh, [0, 0, 0], unit(point)),
    };
  },
};
