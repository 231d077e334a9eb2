// The triangles of a model file. The readers are large, so this is loaded only when a scene names one.
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Logger, type Node, NodeIO, Primitive } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { OBJLoader } from '@loaders.gl/obj';
import { MotesError, transformPoint } from '../../index.js';
import { decodeText } from '../../text/decode.js';
import { fileError, messageOf } from '../files/errors.js';

interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

const READERS = new Map([
  ['.gltf', readGltf],
  ['.glb', readGltf],
  ['.obj', readObj],
]);

/** @param path - The setting that names the file. */
export async function readMesh(file: string, path: string): Promise<Triangles> {
  try {
    const read = READERS.get(extname(file).toLowerCase());
    if (!read) throw new Error('a mesh is a .gltf, .glb or .obj file');
    const triangles = await read(file);
    if (triangles.indices.length === 0) throw new Error('it has no triangles');
    if (!triangles.positions.every(Number.isFinite))
      throw new Error('a face has a vertex that is missing, or is not a number');
    return triangles;
  } catch (cause) {
    throw new MotesError('read-failed', fileError('read', file, cause).reason, { path, cause });
  }
}

async function readObj(file: string): Promise<Triangles> {
  // The reader takes only spaces between the parts of a line.
  const { attributes } = OBJLoader.parseTextSync(decodeText(await readFile(file)).replaceAll('\t', ' '), {}) as {
    attributes: Record<string, { value: ArrayLike<number> }>;
  };
  const positions = Float32Array.from(attributes.POSITION?.value ?? []);
  return {
    positions,
    indices: Uint32Array.from({ length: 3 * Math.floor(positions.length / 9) }, (_, index) => index),
  };
}

/** Every mesh of its default scene, where the scene puts it. Images are not needed, so they may be missing. */
async function readGltf(file: string): Promise<Triangles> {
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .setStrictResources(false)
    .setLogger(new Logger(Logger.Verbosity.SILENT));
  const root = await io.read(file).then(
    (document) => document.getRoot(),
    (error) => {
      if (!/draco|meshopt/i.test(messageOf(error))) throw error;
      throw new Error('its meshes are compressed. Export it without Draco or meshopt');
    },
  );
  const positions: number[] = [];
  const indices: number[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => addNode(node, positions, indices));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

function addNode(node: Node, positions: number[], indices: number[]): void {
  const matrix = node.getWorldMatrix();
  for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
    const vertices = primitive.getAttribute('POSITION');
    if (!vertices) continue;
    const first = positions.length / 3;
    for (let i = 0; i < vertices.getCount(); i++)
      positions.push(...transformPoint(matrix, vertices.getElement(i, [] as number[])));
    const order = primitive.getIndices();
    const count = (order ?? vertices).getCount();
    const add = (...corners: number[]) =>
      indices.push(...corners.map((at) => first + (order ? order.getScalar(at) : at)));
    const mode = primitive.getMode();
    for (let at = 0; at + 2 < count; at += mode === Primitive.Mode.TRIANGLES ? 3 : 1) {
      if (mode === Primitive.Mode.TRIANGLES) add(at, at + 1, at + 2);
      else if (mode === Primitive.Mode.TRIANGLE_STRIP) add(at, at + 1 + (at % 2), at + 2 - (at % 2));
      else if (mode === Primitive.Mode.TRIANGLE_FAN) add(0, at + 1, at + 2);
    }
  }
}
