// The triangles of the built-in solids and of vertices in a file. Each solid fits in a cube of side 1.
import type { SOLID_NAMES } from '../core/definition/pose-fields.js';
import { mix } from '../core/math/hash.js';
import type { RenderSettings } from '../index.js';

type Point = readonly [x: number, y: number, z: number];

export interface Vertex {
  readonly position: Point;
  readonly normal: Point;
  /** From the texture's bottom left. */
  readonly uv: readonly [u: number, v: number];
}

/** Seen from outside, the corners run anticlockwise. */
export type Triangle = readonly [Vertex, Vertex, Vertex];

const SOLIDS: Record<(typeof SOLID_NAMES)[number], () => Triangle[]> = {
  cube: () => [0, 1, 2].flatMap((axis) => [-1, 1].flatMap((side) => cubeFace(axis, side))),
  sphere: () =>
    turned(
      16,
      range(10).map((ring) => {
        const [out, up] = [Math.sin((Math.PI * ring) / 10), -Math.cos((Math.PI * ring) / 10)];
        return [out / 2, up / 2, out, up];
      }),
    ),
  cylinder: () => [
    ...lid(-1),
    ...turned(16, [
      [0.5, -0.5, 1, 0],
      [0.5, 0.5, 1, 0],
    ]),
    ...lid(1),
  ],
  cone: () => [
    ...lid(-1),
    ...turned(16, [
      [0.5, -0.5, 2, 1],
      [0, 0.5, 2, 1],
    ]),
  ],
  tetrahedron: () =>
    facets(
      [1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1].map((part) => part / 2),
      [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2],
    ),
  octahedron: () =>
    faceted(
      turned(4, [
        [0, -0.5, 0, 0],
        [0.5, 0, 0, 0],
        [0, 0.5, 0, 0],
      ]),
      (point) => point,
    ),
  rock: () =>
    faceted(
      turned(6, [
        [0, -0.42, 0, 0],
        [0.38, -0.3, 0, 0],
        [0.5, 0.04, 0, 0],
        [0.33, 0.36, 0, 0],
        [0, 0.45, 0, 0],
      ]),
      chipped,
    ),
  shard: () =>
    facets(
      [0.5, 0.04, 0, -0.5, -0.08, 0, -0.2, 0.24, 0, -0.12, 0, 0.07, 0.02, -0.2, 0, -0.16, 0, -0.06],
      [0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 2, 1, 3, 2, 1, 4, 3, 1, 5, 4, 1, 2, 5],
    ),
};

/** For a checked `render.mesh` that is not the name of an engine's mesh. */
export function trianglesOf(mesh: NonNullable<RenderSettings['mesh']>): Triangle[] {
  if (typeof mesh === 'object') return facets(mesh.positions, mesh.indices, mesh.uvs);
  return SOLIDS[mesh.slice(mesh.indexOf(':') + 1) as keyof typeof SOLIDS]();
}

function range(last: number): number[] {
  return Array.from({ length: last + 1 }, (_, i) => i);
}

/** Flat triangles. With no `uvs`, a texture lies on them as on a sprite, seen from +Z. */
function facets(
  positions: readonly number[],
  indices = range(positions.length / 3 - 1) as readonly number[],
  uvs?: readonly number[],
): Triangle[] {
  return range(indices.length / 3 - 1).map((triangle) =>
    flat(
      indices.slice(3 * triangle, 3 * triangle + 3).map((i) => {
        const [x, y, z] = positions.slice(3 * i, 3 * i + 3);
        return { position: [x, y, z], uv: uvs ? [uvs[2 * i], uvs[2 * i + 1]] : [x + 0.5, y + 0.5] };
      }),
    ),
  );
}

function flat(corners: readonly Omit<Vertex, 'normal'>[]): Triangle {
  const [u, v] = [1, 2].map((i) => corners[i].position.map((part, axis) => part - corners[0].position[axis]));
  const normal = unit([u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]);
  const [a, b, c] = corners.map((corner) => ({ ...corner, normal }));
  return [a, b, c];
}

function unit([x, y, z]: Point): Point {
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 0, 1];
}

function faceted(triangles: readonly Triangle[], move: (point: Point) => Point): Triangle[] {
  return triangles.map((corners) => flat(corners.map(({ position, uv }) => ({ position: move(position), uv }))));
}

/** Moves a point inwards and aside, by amounts that depend on the point alone, so that its faces stay joined. */
function chipped(point: Point): Point {
  const key = point.reduce((hash, part) => mix(hash, Math.round(1000 * part)), 7);
  const [x, y, z] = point.map((part, axis) => 0.84 * part + 0.16 * ((mix(key, axis) >>> 0) / 2 ** 32 - 0.5));
  return [x, y, z];
}

function cubeFace(axis: number, side: number): Triangle[] {
  const corner = (u: number, v: number): Omit<Vertex, 'normal'> => {
    const [right, up, out] = [side * (u - 0.5), v - 0.5, side / 2];
    const positions: Point[] = [
      [out, up, -right],
      [right, out, -up],
      [right, up, out],
    ];
    return { position: positions[axis], uv: [u, v] };
  };
  return [flat([corner(0, 0), corner(1, 0), corner(0, 1)]), flat([corner(0, 1), corner(1, 0), corner(1, 1)])];
}

function lid(side: number): Triangle[] {
  const profile = [
    [0.5, side / 2, 0, side],
    [0, side / 2, 0, side],
  ];
  return turned(16, side > 0 ? profile : profile.reverse());
}

/** Turns a profile about Y. Its rows are radius, height, and the outward and upward parts of the normal. */
function turned(sides: number, profile: readonly (readonly number[])[]): Triangle[] {
  const last = profile.length - 1;
  const vertex = (side: number, row: number): Vertex => {
    const [radius, y, out, up] = profile[row];
    const angle = (2 * Math.PI * (side % sides)) / sides;
    const [x, z] = [Math.sin(angle), Math.cos(angle)];
    return {
      position: [radius * x, y, radius * z],
      normal: unit([out * x, up, out * z]),
      uv: [side / sides, row / last],
    };
  };
  const triangles: Triangle[] = [];
  for (let row = 0; row < last; row++) {
    for (let side = 0; side < sides; side++) {
      if (profile[row][0] > 1e-9) triangles.push([vertex(side, row), vertex(side + 1, row), vertex(side, row + 1)]);
      if (profile[row + 1][0] > 1e-9)
        triangles.push([vertex(side, row + 1), vertex(side + 1, row), vertex(side + 1, row + 1)]);
    }
  }
  return triangles;
}
