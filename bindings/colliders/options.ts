import type { Matrix, Point } from '../index.js';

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
  /**
   * A particle that enters it gives a collision event, and goes on as if it were not there.
   *
   * A step tells of up to 64 triggers for each particle.
   */
  readonly trigger?: boolean;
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

/** Options for {@link Colliders.capsule}. */
export interface CapsuleOptions extends ColliderOptions {
  /** 0.5 by default. A transform multiplies it by the larger of its scales along X and Z. */
  readonly radius?: number;
  /** From tip to tip, along Y. 2 by default. With less than two radii, it is a ball. */
  readonly height?: number;
}

/** Options for {@link Colliders.heightfield}. */
export interface HeightfieldOptions extends ColliderOptions {
  /** Of the cells' corners, row by row, with columns running along +X and rows along +Z. They are copied. */
  readonly heights: ArrayLike<number>;
  /** Heights in a row: at least 2. */
  readonly columns: number;
  /** The distance from one height to the next, or that along X and that along Z. 1 by default. */
  readonly cellSize?: number | readonly [x: number, z: number];
}

/** Options for {@link Colliders.mesh}. */
export interface MeshOptions extends ColliderOptions {
  /** X, Y and Z for each vertex. They are copied. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices are a triangle. */
  readonly indices?: ArrayLike<number>;
}

/** Options for {@link Colliders.raycast}. */
export interface RaycastOptions {
  /** By default, there is no limit. */
  readonly maxDistance?: number;
  /** A bit for each layer to hit. By default, all. */
  readonly layerMask?: number;
}

/** What {@link Colliders.raycast} finds. */
export interface RaycastHit {
  /** From the ray's origin. */
  readonly distance: number;
  /** Where the ray meets the surface. */
  readonly point: [x: number, y: number, z: number];
  /** Of unit length, on the side that the ray came from. */
  readonly normal: [x: number, y: number, z: number];
  /** As in a collision event: the collider's `id`, and for a grid the index of the tile added to it. */
  readonly collider: number;
}
