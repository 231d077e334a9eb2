import { badArgument, checkLength, checkOptions, checkWhole, isList, readPoint } from '../core/checks/arguments.js';
import { type Matrix, MotesError, type ParticleWorld, type Point, type Unsubscribe } from '../index.js';
import { BoxShape } from './box.js';
import { Collider } from './collider.js';
import { PlaneShape } from './plane.js';
import { SphereShape } from './sphere.js';
import { TileGridShape } from './tile-grid.js';
import { type Shape, Tracer } from './tracer.js';

/** What every collider takes. */
export interface ColliderOptions {
  /** Its centre, a point on a plane, or the outer corner of a grid's first tile. By default, the origin. */
  readonly position?: Point;
  /** In place of `position`, to turn and scale it too. */
  readonly transform?: Matrix;
  /** What events give as their `collider`: a signed 32-bit integer. By default, the next after the highest so far, from 1. */
  readonly id?: number;
  /** A bit for each layer that it is on. 1 by default. */
  readonly layers?: number;
}

/** Options for {@link Colliders.plane}. */
export interface PlaneOptions extends ColliderOptions {
  /** Points out of the solid side. `[0, 1, 0]` by default. */
  readonly normal?: Point;
}

/** Options for {@link Colliders.sphere}. */
export interface SphereOptions extends ColliderOptions {
  /** 1 by default. A transform multiplies it by its largest scale. */
  readonly radius?: number;
}

/** Options for {@link Colliders.box}. */
export interface BoxOptions extends ColliderOptions {
  /** The full width, height and depth, or one number for all. Two make a rectangle with no end along Z. 1 by default. */
  readonly size?: number | Point;
}

/** Options for {@link Colliders.tileGrid}. */
export interface TileGridOptions extends ColliderOptions {
  /** Row by row, with columns running along +X and rows along +Y. 0 is empty. It is not copied: write to it at any time. */
  readonly tiles: ArrayLike<number>;
  /** Tiles in a row. */
  readonly columns: number;
  /** A tile's width and height, or one number for both. 1 by default. */
  readonly tileSize?: number | Point;
}

const SHARED_KEYS = ['position', 'transform', 'id', 'layers'];
const HIGHEST_ID = 0x7fffffff;

/** With fewer colliders, boxing the particles in first costs more than it can save. */
const MEASURE_FROM = 4;

/**
 * Solids for a world's particles to hit, if their `collision` module has `providers` on.
 * Whole paths are traced, so nothing tunnels, however fast the particle or the collider.
 *
 * @example
 * const colliders = new Colliders(world);
 * const ball = colliders.sphere({ position: [0, 2, 0], radius: 0.5 });
 * ball.moveTo([1, 2, 0], elapsed);
 * world.update(elapsed);
 */
export class Colliders {
  readonly #world: ParticleWorld;
  readonly #all: Collider[] = [];
  #unsubscribe: Unsubscribe | undefined;
  #highestId = 0;

  /** Adds itself to the world as one collision provider. */
  constructor(world: ParticleWorld) {
    if (typeof world?.addCollisionProvider !== 'function') throw badArgument('a ParticleWorld', world, 'world');
    const all = this.#all;
    const tracer = new Tracer();
    this.#world = world;
    this.#unsubscribe = world.addCollisionProvider({
      name: 'motes/colliders',
      collide(context) {
        if (context.count === 0) return;
        tracer.begin(context, all.length >= MEASURE_FROM);
        for (let i = 0; i < all.length; i++) all[i].collide(context, tracer);
      },
    });
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Colliders';
  }

  /** Adds an endless plane, solid all the way down. */
  plane(options: PlaneOptions = {}): Collider {
    checkOptions(options, ['normal', ...SHARED_KEYS]);
    const normal = new Float64Array(3);
    readPoint(normal, 0, options.normal ?? [0, 1, 0], 'normal');
    if (normal.every((part) => Math.abs(part) < 1e-30))
      throw badArgument('a direction other than zero', options.normal, 'normal');
    return this.#add(new PlaneShape(normal), options, 1);
  }

  /** Adds a ball which, in two dimensions, is a disc. */
  sphere(options: SphereOptions = {}): Collider {
    checkOptions(options, ['radius', ...SHARED_KEYS]);
    const { radius = 1 } = options;
    checkLength(radius, 'radius');
    return this.#add(new SphereShape(radius), options, 1);
  }

  /** Adds a box or a rectangle. */
  box(options: BoxOptions = {}): Collider {
    checkOptions(options, ['size', ...SHARED_KEYS]);
    return this.#add(new BoxShape(readSize(options.size ?? 1, 'size')), options, 1);
  }

  /** Adds a tile map in XY, with no end along Z. An event's `collider` is the grid's `id` plus the index of the tile. */
  tileGrid(options: TileGridOptions): Collider {
    checkOptions(options ?? null, ['tiles', 'columns', 'tileSize', ...SHARED_KEYS]);
    const { tiles, columns, tileSize = 1 } = options;
    checkWhole(columns, 'columns', 1, HIGHEST_ID);
    if (typeof tiles !== 'object' || typeof tiles?.[0] !== 'number')
      throw badArgument('a flat list of numbers', tiles, 'tiles');
    if (tiles.length % columns !== 0) throw badArgument(`whole rows of ${columns}`, tiles.length, 'tiles.length');
    const sizes = readSize(tileSize, 'tileSize');
    if (!(sizes[0] > 0 && sizes[1] > 0)) throw badArgument('a size above 0', tileSize, 'tileSize');
    return this.#add(new TileGridShape(tiles, columns, sizes), options, tiles.length);
  }

  /** Disposes of every collider, and leaves the world. Disposing twice is harmless. */
  dispose(): void {
    for (let i = this.#all.length - 1; i >= 0; i--) this.#all[i].dispose();
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  #add(shape: Shape, options: ColliderOptions, parts: number): Collider {
    if (!this.#unsubscribe) throw new MotesError('disposed', 'these colliders have been disposed.');
    const { position, transform, id = this.#highestId + 1, layers = 1 } = options;
    if (position !== undefined && transform !== undefined)
      throw badArgument('nothing, since transform is given', position, 'position');
    checkWhole(id, 'id', -0x80000000, HIGHEST_ID + 1 - parts);
    const collider = new Collider(this.#world, this.#all, shape, id);
    collider.layers = layers;
    if (position !== undefined) collider.moveTo(position);
    if (transform !== undefined) collider.setTransform(transform);
    this.#highestId = Math.max(this.#highestId, id + parts - 1);
    this.#all.push(collider);
    return collider;
  }
}

/** A size along each axis. Without a third number, there is no end to its depth. */
function readSize(size: number | Point, name: string): Float64Array {
  const point = typeof size === 'number' ? [size, size, size] : size;
  const sizes = new Float64Array(3);
  readPoint(sizes, 0, point, name);
  for (const length of sizes) checkLength(length, name);
  if ((isList(point) ? point[2] : point.z) === undefined) sizes[2] = Number.POSITIVE_INFINITY;
  return sizes;
}
