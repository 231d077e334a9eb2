import { worldStates } from '../core/api/insides.js';
import {
  badArgument,
  checkFlag,
  checkLength,
  checkOptions,
  checkWhole,
  isIndexed,
  readMatrix,
  readPoint,
  toVector,
} from '../core/checks/arguments.js';
import { Shape } from '../core/memory/generated/level-layout.js';
import { MotesError, type ParticleWorld, type Point } from '../index.js';
import { Collider, checkLayers } from './collider.js';
import { type Form, Level } from './level.js';
import type {
  BoxOptions,
  CapsuleOptions,
  ColliderOptions,
  HeightfieldOptions,
  MeshOptions,
  PlaneOptions,
  RaycastHit,
  RaycastOptions,
  SphereOptions,
  TileGridOptions,
} from './options.js';
import { checkCoordinates, checkMesh, checkNumbers, Triangles } from './triangles.js';

const SHARED_KEYS = ['position', 'transform', 'id', 'layers', 'trigger'];
const RAY_KEYS = ['maxDistance', 'layerMask'];
const HIGHEST_ID = 0x7fffffff;

/** Past any coordinate. */
const LONGEST_RAY = 1e16;

/**
 * Solids for a world's particles to hit, if their `collision` module has `providers` on.
 * Whole paths are traced, so nothing tunnels, however fast the particle or the collider.
 *
 * A step allocates nothing, and the bits are the same in every engine and for any number of threads.
 *
 * A particle that is inside a solid comes out by the nearest side that is not blocked, with no event unless it moves
 * in. One that is crushed between two colliders passes into a moving one before a still one, and then into the smaller.
 * Planes and terrain give way last. A particle that sticks goes wherever its collider goes, until that is disposed of.
 *
 * @example
 * const colliders = new Colliders(world);
 * const ball = colliders.sphere({ position: [0, 2, 0], radius: 0.5 });
 * ball.moveTo([1, 2, 0], elapsed);
 * world.update(elapsed);
 */
export class Colliders {
  readonly #all = new Set<Collider>();
  #level: Level | undefined;
  #highestId = 0;

  constructor(world: ParticleWorld) {
    const state = worldStates.get(world);
    if (!state) throw badArgument('a ParticleWorld', world, 'world');
    if (state.disposed) throw new MotesError('disposed', 'this world has been disposed.');
    this.#level = Level.of(state);
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Colliders';
  }

  /** Adds an endless plane, solid all the way down. */
  plane(options: PlaneOptions = {}): Collider {
    checkOptions(options, ['normal', ...SHARED_KEYS]);
    const size = toVector(options.normal ?? [0, 1, 0], 'normal');
    if (size.every((part) => Math.abs(part) < 1e-30))
      throw badArgument('a direction other than zero', options.normal, 'normal');
    return this.#add(options, () => ({ shape: Shape.plane, size }));
  }

  /** Adds a ball which, in two dimensions, is a disc. */
  sphere(options: SphereOptions = {}): Collider {
    checkOptions(options, ['radius', ...SHARED_KEYS]);
    const { radius = 1 } = options;
    checkLength(radius, 'radius');
    return this.#add(options, () => ({ shape: Shape.sphere, size: [radius] }));
  }

  /** Adds a box or a rectangle. */
  box(options: BoxOptions = {}): Collider {
    checkOptions(options, ['size', ...SHARED_KEYS]);
    const size = readSize(options.size ?? 1, 'size').map((length) => length / 2);
    return this.#add(options, () => ({ shape: Shape.box, size }));
  }

  /** Adds an upright capsule, about its centre. */
  capsule(options: CapsuleOptions = {}): Collider {
    checkOptions(options, ['radius', 'height', ...SHARED_KEYS]);
    const { radius = 0.5, height = 2 } = options;
    checkLength(radius, 'radius');
    checkLength(height, 'height');
    return this.#add(options, () => ({ shape: Shape.capsule, size: [radius, height / 2] }));
  }

  /**
   * Adds a tile map in XY, with no end along Z. An event's `collider` is the grid's `id` plus the index of the tile.
   *
   * While a world has one, emitters with `providers` on stay on the calling thread.
   */
  tileGrid(options: TileGridOptions): Collider {
    checkOptions(options ?? null, ['tiles', 'columns', 'tileSize', ...SHARED_KEYS]);
    const { tiles, columns, tileSize = 1 } = options;
    checkWhole(columns, 'columns', 1, HIGHEST_ID);
    checkNumbers(tiles, 'tiles');
    if (tiles.length % columns !== 0) throw badArgument(`whole rows of ${columns}`, tiles.length, 'tiles.length');
    const [width, height] = readCell(tileSize, 'tileSize');
    const form = { shape: Shape.tileGrid, size: [width, height], tiles, columns, rows: tiles.length / columns };
    return this.#add(options, () => form, tiles.length);
  }

  /** Adds terrain in XZ, solid all the way down. Its position is under its first height. */
  heightfield(options: HeightfieldOptions): Collider {
    checkOptions(options ?? null, ['heights', 'columns', 'cellSize', ...SHARED_KEYS]);
    const { heights, columns, cellSize = 1 } = options;
    checkWhole(columns, 'columns', 2, HIGHEST_ID);
    checkCoordinates(heights, 'heights');
    const rows = heights.length / columns;
    if (!(Number.isInteger(rows) && rows >= 2))
      throw badArgument(`two or more whole rows of ${columns}`, heights.length, 'heights.length');
    if (typeof cellSize !== 'number' && cellSize?.length !== 2)
      throw badArgument('a number, or [x, z]', cellSize, 'cellSize');
    const [width, depth] = readCell(cellSize, 'cellSize');
    const size = [width, 0, depth];
    return this.#add(options, ({ space }) => {
      const data = space.allocate(4 * heights.length, 'heights');
      const copy = space.f32.subarray(data >> 2, (data >> 2) + heights.length);
      copy.set(heights);
      const lowest = copy.reduce((least, height) => Math.min(least, height));
      const highest = copy.reduce((most, height) => Math.max(most, height));
      return { shape: Shape.heightfield, size, columns, rows, data, lowest, highest };
    });
  }

  /**
   * Adds triangles, which are hit on both sides and have no inside. Those with no area are left out, and bad indices
   * and NaNs are refused.
   */
  mesh(options: MeshOptions): Collider {
    checkOptions(options ?? null, ['positions', 'indices', ...SHARED_KEYS]);
    const { positions } = options;
    const indices = options.indices ?? undefined;
    checkMesh(positions, indices);
    return this.#add(options, ({ space }) => ({
      shape: Shape.mesh,
      data: new Triangles(space, positions, indices).address,
    }));
  }

  /**
   * The nearest of the world's colliders along a ray, where they stand after the last step, or `null`.
   * It passes through triggers, and out of any solid that it starts in.
   */
  raycast(origin: Point, direction: Point, options?: RaycastOptions): RaycastHit | null {
    const level = this.#live();
    const {
      numbers: at,
      space: { f64, kernels },
    } = level;
    checkOptions(options, RAY_KEYS);
    const maxDistance = options?.maxDistance ?? Number.POSITIVE_INFINITY;
    const layerMask = options?.layerMask ?? -1;
    if (!(typeof maxDistance === 'number' && maxDistance >= 0))
      throw badArgument('a number of at least 0', maxDistance, 'maxDistance');
    checkLayers(layerMask, 'layerMask');
    readPoint(f64, at, origin, 'origin');
    readPoint(f64, at + 3, direction, 'direction');
    const length = Math.sqrt(f64[at + 3] * f64[at + 3] + f64[at + 4] * f64[at + 4] + f64[at + 5] * f64[at + 5]);
    if (!(length > 0)) throw badArgument('a direction other than zero', direction, 'direction');
    for (let i = at + 3; i < at + 6; i++) f64[i] /= length;
    f64[at + 6] = Math.min(maxDistance, LONGEST_RAY);
    level.refresh();
    if (!kernels.castRay(layerMask)) return null;
    // Adding 0 turns −0 into 0.
    return {
      distance: f64[at + 6],
      point: [f64[at] + 0, f64[at + 1] + 0, f64[at + 2] + 0],
      normal: [f64[at + 3] + 0, f64[at + 4] + 0, f64[at + 5] + 0],
      collider: f64[at + 7],
    };
  }

  /** Disposes of every collider. Disposing twice is harmless. */
  dispose(): void {
    for (const collider of this.#all) collider.dispose();
    this.#level = undefined;
  }

  #live(): Level {
    if (!this.#level) throw new MotesError('disposed', 'these colliders have been disposed.');
    return this.#level;
  }

  /** The form is made last, so that a refusal leaves nothing behind. */
  #add(options: ColliderOptions, makeForm: (level: Level) => Form, parts = 1): Collider {
    const level = this.#live();
    const { position, transform, id = this.#highestId + 1, layers = 1, trigger = false } = options;
    if (position !== undefined && transform !== undefined)
      throw badArgument('nothing, since transform is given', position, 'position');
    checkWhole(id, 'id', -0x80000000, HIGHEST_ID + 1 - parts);
    checkLayers(layers, 'layers');
    checkFlag(trigger, 'trigger');
    if (position !== undefined) readPoint(level.target, 12, position, 'position');
    if (transform !== undefined) readMatrix(level.target, transform, 'transform');
    const form = makeForm(level);
    const collider = new Collider(level, this.#all, level.add(form, id, layers, trigger), form.data ?? 0, id, layers);
    if (position !== undefined) collider.moveTo(position);
    if (transform !== undefined) collider.setTransform(transform);
    this.#highestId = Math.max(this.#highestId, id + parts - 1);
    return collider;
  }
}

function readCell(size: number | Point, name: string): Float64Array {
  const sizes = readSize(size, name);
  if (!(sizes[0] > 0 && sizes[1] > 0)) throw badArgument('a size above 0', size, name);
  return sizes;
}

/** A size along each axis. Without a third number, there is no end to its depth. */
function readSize(size: number | Point, name: string): Float64Array {
  const point = typeof size === 'number' ? [size, size, size] : size;
  const sizes = new Float64Array(3);
  readPoint(sizes, 0, point, name);
  for (const length of sizes) checkLength(length, name);
  if ((isIndexed(point) ? point[2] : point.z) === undefined) sizes[2] = Number.POSITIVE_INFINITY;
  return sizes;
}
