// The meshes that particles are drawn as, or born on.
import { MotesError } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import { Source } from '../toolkit/source.js';
import { type Assets, attempt, isBuiltIn, notFound, textOf } from './assets.js';
import { fieldsOf, type Reference, readDocuments, referenceIn } from './documents.js';
import { readMeshAsset } from './mesh-asset.js';
import { type Geometry, readFbx, readObj } from './models.js';
import type { Objects } from './prefabs.js';

/** One of our solids, and how tall Unity's is. */
interface Solid {
  readonly solid: 'cube' | 'sphere' | 'cylinder';
  readonly height: number;
}

const SQUARE = { indices: [0, 1, 2, 2, 1, 3], uvs: [0, 0, 1, 0, 0, 1, 1, 1] };

/** By id: the cube, cylinder, sphere, capsule, plane and quad. */
const BUILT_IN: Readonly<Record<string, Solid | Geometry>> = {
  10202: { solid: 'cube', height: 1 },
  10206: { solid: 'cylinder', height: 2 },
  10207: { solid: 'sphere', height: 1 },
  10208: { solid: 'sphere', height: 2 },
  10209: { ...SQUARE, positions: [5, 0, -5, -5, 0, -5, 5, 0, 5, -5, 0, 5] },
  10210: { ...SQUARE, positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0] },
};

/** More would crowd the rest out of an effect's file. */
const MOST_CORNERS = 100_000;

/** @param otherwise - What happens without it, for the warning. */
export function readMesh(
  source: Source,
  library: { assets: Assets; objects: Objects },
  otherwise: string,
): Solid | Geometry | undefined {
  const reference = referenceIn(source.value) ?? { fileID: '0' };
  if (isBuiltIn(reference) && Object.hasOwn(BUILT_IN, reference.fileID)) {
    if (reference.fileID === '10208') source.approximate('a capsule becomes a tall ball.');
    return BUILT_IN[reference.fileID];
  }
  return attempt(
    () => checked(load(reference, source, library.assets, library.objects), source),
    (reason) => source.drop(`${otherwise}: ${reason}`),
  );
}

function load(reference: Reference, source: Source, assets: Assets, objects: Objects): Geometry {
  const asset = assets.get(reference.guid ?? '');
  if (asset && /\.fbx$/i.test(asset.path)) return readFbx(asset, reference.fileID, source);
  if (asset && /\.obj$/i.test(asset.path)) return readObj(asset, source);
  const documents = asset
    ? readDocuments(textOf(asset.contents))
    : reference.guid
      ? []
      : [objects.get(reference.fileID)?.document];
  const meshes = documents.filter((document) => document?.type === 'Mesh');
  const document = meshes.find((mesh) => mesh?.id === reference.fileID) ?? meshes[0];
  if (!document)
    throw new MotesError('missing-value', asset ? `${asset.path} holds no mesh.` : `${notFound('mesh', reference)}.`);
  return readMeshAsset(new Source(fieldsOf(document), asset?.path ?? 'Mesh'));
}

function checked({ positions, indices, uvs, isColored }: Geometry, source: Source): Geometry {
  if (indices.length > MOST_CORNERS)
    throw new MotesError('invalid-value', `the mesh has over ${Math.floor(MOST_CORNERS / 3)} triangles.`);
  const isSound = [positions, uvs ?? []].every((numbers) => numbers.every((number) => Math.abs(number) < 1e9));
  if (
    !isSound ||
    indices.length === 0 ||
    indices.length % 3 > 0 ||
    !indices.every((index) => index >= 0 && 3 * index < positions.length)
  )
    throw new MotesError('invalid-value', 'the mesh is damaged, or has no triangles.');
  if (isColored) source.approximate('the colours of its vertices are left out.');
  return { positions: positions.map(round), indices, uvs: uvs?.map(round) };
}
