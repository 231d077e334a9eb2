// The meshes of model files. Unity mirrors their X as it imports them, and we mirror its Z: together, a half turn.
import { type FBXNode, parseBinary, parseText } from 'fbx-parser';
import { MotesError } from '../../index.js';
import type { Source } from '../toolkit/source.js';
import { type Asset, settingIn, textOf } from './assets.js';

/** In our space. */
export interface Geometry {
  readonly positions: readonly number[];
  readonly indices: readonly number[];
  readonly uvs?: readonly number[];
  /** Its vertices have colours other than white, which are not read. */
  readonly isColored?: boolean;
}

const FBX_MAGIC = 'Kaydara FBX Binary';

/** @param unit - In metres, which counts if the model is set to convert its units. */
function imported(positions: ArrayLike<number>, { meta }: Asset, unit = 1): number[] {
  const scale = Number(settingIn(meta, 'globalScale') ?? 1) * (settingIn(meta, 'useFileScale') === '0' ? 1 : unit);
  return Array.from(positions, (part, i) => (i % 3 === 1 ? scale : -scale) * part);
}

function parsed<Result>({ path }: Asset, parse: () => Result): Result {
  try {
    return parse();
  } catch (cause) {
    throw new MotesError('syntax', `${path} is damaged or cut short.`, { cause });
  }
}

/** The libraries for this bring a table format or an engine with them, which a page that imports effects should not load. */
export function readObj(asset: Asset, source: Source): Geometry {
  const [points, coordinates]: number[][][] = [[], []];
  const [positions, uvs, indices]: number[][] = [[], [], []];
  // Entries count from 1, or back from the latest.
  const entry = (list: number[][], number: number) => list.at(number > 0 ? number - 1 : number);
  let groups = 0;
  for (const line of textOf(asset.contents).split(/[\r\n]+/)) {
    const [kind, ...parts] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (kind === 'g') groups++;
    if (kind === 'v' || kind === 'vt') (kind === 'v' ? points : coordinates).push(parts.map(Number));
    for (const [corner, part] of kind === 'f' ? parts.entries() : []) {
      const [point, coordinate] = part.split('/').map(Number);
      const [[x, y, z] = [], [u, v] = [0, 0]] = [entry(points, point), entry(coordinates, coordinate)];
      const index = positions.length / 3;
      positions.push(x, y, z);
      uvs.push(u, v);
      if (corner >= 2) indices.push(index - corner, index - 1, index);
    }
  }
  if (groups > 1) source.approximate(`all the groups of ${asset.path} are taken together.`);
  return { positions: imported(positions, asset), indices, uvs: coordinates.length > 0 ? uvs : undefined };
}

const childOf = (node: Pick<FBXNode, 'nodes'> | undefined, name: string) =>
  node?.nodes.find((child) => child.name === name);

/** An array is one property or, in old text files, many. */
const numbersOf = (node: FBXNode | undefined) => (node?.props ?? []).flat().map(Number);

export function readFbx(asset: Asset, id: string, source: Source): Geometry {
  const { contents } = asset;
  const isBinary = typeof contents !== 'string' && textOf(contents.subarray(0, FBX_MAGIC.length)) === FBX_MAGIC;
  const root = { nodes: parsed(asset, () => (isBinary ? parseBinary(contents) : parseText(textOf(contents)))) };
  const mesh = chosenMesh(root, asset, id, source);
  const settings = childOf(childOf(root, 'GlobalSettings'), 'Properties70');
  const centimetres = Number(settings?.nodes.find(({ props }) => props[0] === 'UnitScaleFactor')?.props.at(-1) ?? 1);

  const [points, corners] = ['Vertices', 'PolygonVertexIndex'].map((name) => numbersOf(childOf(mesh, name)));
  const layer = childOf(mesh, 'LayerElementUV');
  const [coordinates, lookup] = ['UV', 'UVIndex'].map((name) => numbersOf(childOf(layer, name)));
  const isByCorner = childOf(layer, 'MappingInformationType')?.props[0] === 'ByPolygonVertex';
  const [positions, uvs, indices]: number[][] = [[], [], []];
  let first = 0;
  for (const [corner, entry] of corners.entries()) {
    // The last corner of a polygon has its bits inverted.
    const point = entry < 0 ? ~entry : entry;
    const place = isByCorner ? corner : point;
    const uv = Math.max(lookup[place] ?? place, 0);
    positions.push(points[3 * point], points[3 * point + 1], points[3 * point + 2]);
    uvs.push(coordinates[2 * uv], coordinates[2 * uv + 1]);
    if (corner - first >= 2) indices.push(first, corner - 1, corner);
    if (entry < 0) first = corner + 1;
  }
  return {
    positions: imported(positions, asset, centimetres / 100),
    isColored: numbersOf(childOf(childOf(mesh, 'LayerElementColor'), 'Colors')).some((channel) => channel < 1),
    indices,
    uvs: coordinates.length > 0 ? uvs : undefined,
  };
}

/** Older .meta files list the name that goes with each id. Newer ids are hashes, which only a sole mesh settles. */
function chosenMesh(
  root: Pick<FBXNode, 'nodes'>,
  { meta, path }: Asset,
  id: string,
  source: Source,
): FBXNode | undefined {
  const objects = childOf(root, 'Objects')?.nodes ?? [];
  const meshes = objects.filter((node) => childOf(node, 'PolygonVertexIndex'));
  if (meshes.length < 2) return meshes[0];
  const name = /^-?\d+$/.test(id) && new RegExp(`\\s${id}(?::|\\s+second:) (.+)`).exec(meta)?.[1].trim();
  const model = objects.find(({ props }) => props[1] === `Model::${name}`)?.props[0];
  const links = childOf(root, 'Connections')?.nodes ?? [];
  const named = meshes.find((mesh) => links.some(({ props }) => props[1] === mesh.props[0] && props[2] === model));
  if (!named) source.approximate(`${path} has ${meshes.length} meshes, and the first is used.`);
  return named ?? meshes[0];
}
