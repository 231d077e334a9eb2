// The vertices of three.js geometries, whether saved whole or as the parameters of a primitive.
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { lookUp } from './scene.js';
import type { System } from './system.js';

export interface Vertices {
  readonly positions: number[];
  readonly indices?: number[];
  readonly uvs?: number[];
}

/** A surface over u and v from 0 to 1, anticlockwise from outside. It gives x, y and z, and then any uv of its own. */
type Patch = readonly [columns: number, rows: number, at: (u: number, v: number) => readonly number[]];

const TURN = 2 * Math.PI;

const kindOf = (entry: Source) =>
  entry
    .get('type')
    .text('')
    .replace(/(Buffer)?Geometry$/, '');

/** The oldest files hold the vertices of the default quad here, rather than a uuid. */
export function geometryOf({ ps, file }: System): Source | undefined {
  const uuid = ps.get('instancingGeometry');
  return typeof uuid.value === 'string' && file.has('geometries') ? lookUp(file, 'geometries', uuid) : undefined;
}

/** What a sprite's geometry multiplies its size by. */
export function planeSize(system: System): number[] {
  const entry = system.mode === 'mesh' || system.mode === 'trail' ? undefined : geometryOf(system);
  if (!entry) return [1, 1, 1];
  if (kindOf(entry) === 'Plane') return [entry.get('width').number(1, 0), entry.get('height').number(1, 0), 1];
  const { positions = [] } = readGeometry(entry) ?? {};
  const isQuad =
    positions.length >= 12 &&
    positions.length <= 18 &&
    positions.every((part, at) => Math.abs(part) === (at % 3 < 2 ? 0.5 : 0));
  if (!isQuad) system.ps.get('instancingGeometry').drop('a sprite is always a rectangle in Motes.');
  return [1, 1, 1];
}

export function readGeometry(entry: Source): Vertices | undefined {
  if (entry.has('data')) return readBuffers(entry.get('data'));
  const patches = primitive(entry);
  if (patches) return tessellate(patches);
  entry.drop(`Motes cannot build a ${entry.get('type').text('geometry')}. Save it as a BufferGeometry.`);
  return undefined;
}

function readBuffers(data: Source): Vertices {
  const numbers = (list: Source) => list.items().map((item) => item.number(undefined, -(2 ** 32), 2 ** 32));
  const attribute = (name: string, width: number) => {
    const source = data.get('attributes').get(name);
    let array: ArrayLike<number>;
    let stride = source.get('itemSize').number(width, width);
    if (source.get('isInterleavedBufferAttribute').boolean(false)) {
      const buffer = data.get('interleavedBuffers').get(source.get('data').text());
      array = new Float32Array(
        Uint32Array.from(numbers(data.get('arrayBuffers').get(buffer.get('buffer').text()))).buffer,
      );
      stride = buffer.get('stride').number(undefined, width);
    } else array = numbers(source.get('array'));
    const offset = source.get('offset').number(0, 0);
    const length = Math.floor(array.length / stride) * width;
    return Array.from({ length }, (_, at) =>
      round(array[Math.floor(at / width) * stride + offset + (at % width)] ?? 0),
    );
  };
  return {
    positions: attribute('position', 3),
    indices: data.has('index') ? numbers(data.get('index').get('array')) : undefined,
    uvs: data.get('attributes').has('uv') ? attribute('uv', 2) : undefined,
  };
}

function primitive(entry: Source): Patch[] | undefined {
  const get = (key: string, fallback: number) => entry.get(key).number(fallback);
  const count = (key: string, fallback: number) => Math.max(Math.floor(entry.get(key).number(fallback, 0, 256)), 1);
  const angle = (name: string, share: number, whole = TURN) =>
    get(`${name}Start`, 0) + share * get(`${name}Length`, whole);
  const kind = kindOf(entry);
  switch (kind) {
    case 'Plane':
      return [[1, 1, (u, v) => [(u - 0.5) * get('width', 1), (v - 0.5) * get('height', 1), 0]]];
    case 'Box': {
      const sides = [get('width', 1), get('height', 1), get('depth', 1)];
      const faces: ((a: number, b: number) => number[])[] = [
        (a, b) => [0.5, b, -a],
        (a, b) => [-0.5, b, a],
        (a, b) => [a, 0.5, -b],
        (a, b) => [a, -0.5, b],
        (a, b) => [a, b, 0.5],
        (a, b) => [-a, b, -0.5],
      ];
      return faces.map((face) => [1, 1, (u, v) => face(u - 0.5, v - 0.5).map((part, i) => part * sides[i])]);
    }
    case 'Sphere': {
      const at = (u: number, v: number) => {
        const [phi, theta] = [angle('phi', u), Math.min(angle('theta', 1 - v, Math.PI), Math.PI)];
        return [-Math.cos(phi) * Math.sin(theta), Math.cos(theta), Math.sin(phi) * Math.sin(theta)].map(
          (part) => part * get('radius', 1),
        );
      };
      return [[count('widthSegments', 32), count('heightSegments', 16), at]];
    }
    case 'Cylinder':
    case 'Cone': {
      const radii = kind === 'Cone' ? [get('radius', 1), 0] : [get('radiusBottom', 1), get('radiusTop', 1)];
      const at = (u: number, radius: number, v: number) => [
        radius * Math.sin(angle('theta', u)),
        (v - 0.5) * get('height', 1),
        radius * Math.cos(angle('theta', u)),
      ];
      const columns = count('radialSegments', 32);
      const cap = (end: number): Patch => [
        columns,
        1,
        (u, v) => {
          const share = end ? 1 - v : v;
          const [x, , z] = at(u, share / 2, 0);
          return [...at(u, share * radii[end], end), 0.5 + z, 0.5 + (end ? x : -x)];
        },
      ];
      const caps = entry.get('openEnded').boolean(false) ? [] : [0, 1].filter((end) => radii[end] > 0).map(cap);
      return [[columns, count('heightSegments', 1), (u, v) => at(u, radii[0] + (radii[1] - radii[0]) * v, v)], ...caps];
    }
    case 'Circle':
    case 'Ring': {
      const [inner, outer] = kind === 'Ring' ? [get('innerRadius', 0.5), get('outerRadius', 1)] : [0, get('radius', 1)];
      const at = (u: number, v: number) => {
        const [x, y] = [Math.cos, Math.sin].map((wave) => (outer + (inner - outer) * v) * wave(angle('theta', u)));
        return [x, y, 0, 0.5 + x / (2 * outer || 1), 0.5 + y / (2 * outer || 1)];
      };
      return [[count(kind === 'Ring' ? 'thetaSegments' : 'segments', 32), 1, at]];
    }
    case 'Torus': {
      const at = (u: number, v: number) => {
        const reach = get('radius', 1) + get('tube', 0.4) * Math.cos(angle('theta', v));
        return [
          reach * Math.cos(u * get('arc', TURN)),
          reach * Math.sin(u * get('arc', TURN)),
          get('tube', 0.4) * Math.sin(angle('theta', v)),
        ];
      };
      return [[count('tubularSegments', 48), count('radialSegments', 12), at]];
    }
    case 'Tetrahedron':
    case 'Octahedron':
    case 'Icosahedron':
    case 'Dodecahedron':
    case 'Capsule': {
      entry.approximate('it becomes a coarse ball of the same size.');
      const radius = get('radius', 1);
      const height = radius + (kind === 'Capsule' ? get('height', get('length', 1)) / 2 : 0);
      const [columns, rows] = kind === 'Tetrahedron' ? [3, 2] : kind === 'Octahedron' ? [4, 2] : [8, 5];
      const ring = (v: number) => radius * Math.sin(Math.PI * v);
      return [
        [
          columns,
          rows,
          (u, v) => [ring(v) * Math.sin(TURN * u), -height * Math.cos(Math.PI * v), ring(v) * Math.cos(TURN * u)],
        ],
      ];
    }
    default:
      return undefined;
  }
}

function tessellate(patches: readonly Patch[]): Vertices {
  const mesh: Required<Vertices> = { positions: [], indices: [], uvs: [] };
  for (const [columns, rows, at] of patches) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [x, y, z, u = column / columns, v = row / rows] = at(column / columns, row / rows);
        const here = mesh.positions.length / 3;
        const above = here + columns + 1;
        mesh.positions.push(round(x), round(y), round(z));
        mesh.uvs.push(round(u), round(v));
        if (row < rows && column < columns) mesh.indices.push(here, here + 1, above + 1, here, above + 1, above);
      }
    }
  }
  return mesh;
}
