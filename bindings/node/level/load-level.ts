import { dirname, resolve } from 'node:path';
import { locator, offsetOf, readTree } from '../../core/api/parse.js';
import { check, FAIL_FAST } from '../../core/checks/check.js';
import { expected } from '../../core/checks/errors.js';
import * as fields from '../../core/checks/fields.js';
import { copyJson } from '../../core/checks/json.js';
import { Tidier } from '../../core/definition/tidy.js';
import { MotesError, ParticleWorld, type Vector } from '../../index.js';
import { turnOf } from '../../render/turn.js';
import { digest } from '../files/digest.js';
import { inFile } from '../files/errors.js';
import { readText } from '../files/input.js';
import { COLLIDER_TYPES, type ColliderType, type Level, PlacedLevel, type Solid } from './level.js';

/** One collider of a scene. Its other keys are the options of the method of `Colliders` that has its type's name. */
export interface SceneCollider {
  /** The method of `Colliders` that makes it. */
  readonly type: ColliderType;
  /** Hits on it are counted under this. Several may share one. */
  readonly name?: string;
  /** Its place in the world. */
  readonly position?: Vector;
  /** Degrees about X, Y and Z: Rx · Ry · Rz. */
  readonly rotation?: Vector;
  /** One factor, or one for each axis. */
  readonly scale?: number | Vector;
  /**
   * For a `mesh`, in place of `positions` and `indices`: a .gltf, .glb or .obj file, relative to the scene's. It must
   * not be compressed with Draco or meshopt.
   */
  readonly file?: string;
  readonly [option: string]: unknown;
}

/** A level for particles to hit: what a scene file holds. */
export interface SceneDefinition {
  /** The version of the format, which is 1. */
  readonly version?: number;
  /** The solids of the level. */
  readonly colliders: readonly SceneCollider[];
  /** Any JSON of your own. */
  readonly meta?: unknown;
}

const VERSION = 1;

const { optional } = fields;
const number = optional(fields.number(0, ''));
const numbers = optional(fields.list(fields.number(0, ''), [], ''));
const size = optional(fields.either(fields.number(0, ''), fields.list(fields.number(0, ''), [], '')));

const COLLIDER = fields.object(
  {
    type: fields.required(fields.choice('box', COLLIDER_TYPES, '')),
    name: optional(fields.string('', '')),
    position: fields.vector([0, 0, 0], ''),
    rotation: fields.vector([0, 0, 0], ''),
    scale: fields.uniformVector([1, 1, 1], ''),
    file: optional(fields.string('', '')),
    trigger: optional(fields.boolean(false, '')),
    normal: optional(fields.vector([0, 1, 0], '')),
    ...{ layers: number, radius: number, height: number, columns: number },
    ...{ size, tileSize: size, cellSize: size },
    ...{ tiles: numbers, heights: numbers, positions: numbers, indices: numbers },
  },
  '',
);

const SCENE = fields.object(
  {
    version: fields.number(VERSION, '', { min: 1, integer: true }),
    colliders: fields.required(fields.list(COLLIDER, [], '')),
    meta: fields.json(undefined, ''),
  },
  '',
);

type Checked = NonNullable<(typeof SCENE)['types']>['checked'];

/** Reads a scene file, as leniently as an effect, or checks a scene that is given as it is. */
export async function loadLevel(source: string | SceneDefinition, signal?: AbortSignal): Promise<Level> {
  if (typeof source !== 'string') return build(copyJson(source, 'scene'), '.', []);
  const text = await readText(source, signal);
  const tree = readTree(text, 'A scene looks like { "colliders": [{ "type": "plane" }] }.');
  if (tree instanceof MotesError) throw inFile(source, tree);
  const tidier = new Tidier(new Map());
  try {
    return await build(tidier.tidy(tree, SCENE, ''), dirname(source), [source], tidier.faults);
  } catch (fault) {
    throw fault instanceof MotesError ? inFile(source, locator(text)(fault, offsetOf(fault, tidier))) : fault;
  }
}

async function build(
  given: unknown,
  folder: string,
  files: string[],
  faults: readonly MotesError[] = [],
): Promise<Level> {
  const { version } = Object(given);
  if (typeof version === 'number' && version > VERSION) {
    const reason = `this scene is version ${version}, and this release of Motes reads up to version ${VERSION}. Update Motes.`;
    throw new MotesError('unsupported-version', reason, { path: 'version' });
  }
  if (faults.length > 0) throw faults[0];
  const solids: Solid[] = [];
  const meshes = new Map<string, object>();
  for (const [index, collider] of (check(SCENE, given, '', FAIL_FAST) as Checked).colliders.entries()) {
    const { type, name, position, rotation, scale, file, ...rest } = collider;
    const options = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined));
    if (file !== undefined) {
      const path = `colliders[${index}].file`;
      if (type !== 'mesh' || rest.positions || rest.indices)
        throw expected('a file only in a mesh with no positions', file, path);
      const { readMesh } = await import('./read-mesh.js');
      const whole = resolve(folder, file);
      if (!meshes.has(whole)) meshes.set(whole, await readMesh(whole, path));
      Object.assign(options, meshes.get(whole));
    }
    const turn = turnOf(rotation);
    const axes = scale.flatMap((length, axis) => [
      ...turn.slice(3 * axis, 3 * axis + 3).map((part) => part * length),
      0,
    ]);
    solids.push({ type, name, options: { ...options, transform: [...axes, ...position, 1] } });
  }
  const names = [...new Set(solids.flatMap(({ name }) => name ?? []))];
  const level = {
    solids,
    names,
    files: [...files, ...meshes.keys()],
    digest: digest(JSON.stringify(solids, digestArrays)),
  };
  // The colliders check the rest, now rather than in the first run.
  const world = new ParticleWorld();
  try {
    new PlacedLevel(world, level);
  } finally {
    world.dispose();
  }
  return level;
}

function digestArrays(_: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) ? digest(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) : value;
}
