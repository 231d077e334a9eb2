// What a level is made of. The bindings allocate all of it, and fill in what a comment says that they give.
import { Pose, rotate } from './pose';
import { setScratch } from './scratch';
import { Vec, vecAt } from './vec';

export enum Shape {
  /** A free slot. */
  none,
  plane,
  sphere,
  box,
  capsule,
  tileGrid,
  heightfield,
  mesh,
}

/** One collider. Its own frame is turned and placed as it is, but not scaled, so that a particle stays round. */
@unmanaged
export class Body {
  /** Given, as far as `sizeZ`. */
  shape: i32;
  id: i32;
  layers: u32;
  isTrigger: i32;
  columns: i32;
  rows: i32;
  /** A mesh's record, a heightfield's heights, or a grid's number. */
  data: usize;
  /** Rises with each one that is made, and settles ties between those of one id. */
  serial: u32;
  /** A plane's normal, a box's halves, a radius and half a height, or a cell's sides. */
  sizeX: f64;
  sizeY: f64;
  sizeZ: f64;
  /** The sizes, scaled as it is at the end of the step. */
  fittedX: f64;
  fittedY: f64;
  fittedZ: f64;
  /** A mesh's: X gains these shares of Y and Z, and Y of Z, before it is scaled. */
  shearXY: f64;
  shearXZ: f64;
  shearYZ: f64;
  /** Given for a heightfield: its least and greatest heights. */
  lowest: f64;
  highest: f64;
  /** The greatest `magnitude` of a point on it, leaving out the ways in which it has no end. */
  magnitude: f64;
  /** How large it is, on the same terms. */
  bulk: f64;
  /** When its glide begins and ends, by the world's clock. */
  leaves: f64;
  arrives: f64;
  /** A path past it is cut into this many pieces, since it turns or grows in this step. Otherwise 0. */
  pieces: i32;
  /** The next in its bucket of ids. */
  sibling: Body | null;
  isGliding: bool;
  isMoving: bool;
  /** Scaled to nothing along some axis. */
  isCollapsed: bool;
  /** At the end of the step: turned at all, and scaled or sheared at all. */
  isTurned: bool;
  isStretched: bool;

  /** @inline */
  get fitted(): Vec {
    return vecAt(changetype<usize>(this) + offsetof<Body>('fittedX'), 0);
  }

  /** Turns a vector as its `end` does. @inline */
  turn(vector: Vec, way: f64): void {
    if (this.isTurned) rotate(this.end, vector, way);
  }

  /** Where it is at the end of this step, and between steps. @inline */
  get end(): Pose {
    return changetype<Pose>(changetype<usize>(this) + POSES);
  }

  /** @inline */
  get start(): Pose {
    return changetype<Pose>(changetype<usize>(this) + POSES + offsetof<Pose>());
  }

  /** The ends of its glide. @inline */
  get from(): Pose {
    return changetype<Pose>(changetype<usize>(this) + POSES + 2 * offsetof<Pose>());
  }

  /** @inline */
  get to(): Pose {
    return changetype<Pose>(changetype<usize>(this) + POSES + 3 * offsetof<Pose>());
  }
}

const POSES: usize = (offsetof<Body>() + 15) & ~15;
export const BODY_BYTES: usize = POSES + 4 * offsetof<Pose>();

/** Triangles and their tree, which any number of bodies may share. */
@unmanaged
export class Mesh {
  low: v128;
  high: v128;
  /** Given: room for nine floats a triangle, and for a tree. */
  triangles: usize;
  nodes: usize;
  count: i32;
  nodeCount: i32;
  /** The length of a typical edge. */
  edge: f64;
  /** 1 if it is closed and its triangles face out, −1 if they face in, and 0 if it is open. */
  outward: f64;
}

export const TRIANGLE_BYTES: usize = 36;
export const ID_BUCKETS: i32 = 1024;

@unmanaged
export class Level {
  /** Given: where a worker finds these kernels' bytes. */
  binary: usize;
  binaryLength: i32;
  /** Given: for each of `slots`, a body, a box, and room for a tree and for building it. */
  bodies: usize;
  boxes: usize;
  nodes: usize;
  items: usize;
  slots: i32;
  /** Given: the first body of each bucket of ids. */
  buckets: usize;
  nodeCount: i32;
  /** How many slots the tree has. */
  leaves: i32;
  /** How loose the tree was when it was built. */
  looseness: f64;
  /** The sum of a typical node's sides, over 4. A path that is no longer is walked as a box. */
  nodeSize: f64;
  /** Given: the clock at the end of a step or the start of a glide, and how long that glide takes. */
  time: f64;
  seconds: f64;
  /** Some body may be gliding or moving. */
  isRestless: bool;
  /** Some box has changed since the tree was fitted. */
  isStale: bool;
  /** Given: bodies have come or gone. */
  hasNewMembers: bool;
  /** Given. Outside the world's own steps, everything stands still. */
  isStepping: bool;
}

/** Sixteen doubles after the level, for the arguments and results of one call. */
export const NUMBERS: usize = 128;
export const LEVEL_BYTES: usize = NUMBERS + 16 * 8;

export let level: Level = changetype<Level>(0);

/** `batch` is this thread's own. */
export function openLevel(address: Level, batch: usize): void {
  level = address;
  setScratch(batch);
}

/** @inline */
export function bodyAt(slot: i32): Body {
  return changetype<Body>(level.bodies + <usize>slot * BODY_BYTES);
}

/** Three of the level's numbers, from this one on. @inline */
export function numbersFrom(index: i32): Vec {
  return vecAt(changetype<usize>(level) + NUMBERS + ((<usize>index) << 3), 0);
}

/** @inline */
export function bucketOf(id: i32): usize {
  return level.buckets + ((<usize>(id & (ID_BUCKETS - 1))) << 2);
}
