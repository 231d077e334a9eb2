// Trails and ribbons: their settings, the history of trails, and the points that both are traced into.
import { Curve } from '../simd/curves';

/** What a draw of strips takes from its emitters. */
export enum Strip {
  none,
  ribbon,
  trails,
}

@unmanaged
export class Trail {
  lifetime: f32;
  /** The seconds between one chance to lay a point and the next. */
  interval: f32;
  minDistance: f32;
  /** The most that are drawn. */
  points: i32;
  /** How many laid points a trail remembers. */
  ring: i32;
  width: Curve;
  widest: f32;
  /** The gradient, as a word of four bytes for each entry. */
  palette: usize;
  /** The emitter is in local space, and its trails are in the world. */
  leavesFrame: bool;
  diesWithParticle: bool;
  inheritsSize: bool;
  inheritsColor: bool;
}

@unmanaged
export class Ribbon {
  /** In the effect's frame. */
  edge: v128;
}

/** The start of the `history` store. Its tracks follow, with no gaps, each before its ring of (x, y, z, time). */
@unmanaged
export class History {
  count: i32;
  /** What its tracks were laid with. They mean nothing to another ring or space. */
  layout: i32;
  /** The length of the latest step. */
  seconds: f32;
}

/** One trail. It is apart from its particle's columns, since it outlives them. */
@unmanaged
export class Track {
  /** Where its particle last was, and when. */
  head: v128;
  /** The mean velocity of the head's latest move. */
  pace: v128;
  clock: f32;
  /** The time of the next chance to lay a point. */
  due: f32;
  size: f32;
  color: u32;
  id: u32;
  /** In a step, its particle's index. Otherwise an `Owner`. */
  owner: i32;
  /** The ring runs from this place, newest first, and goes round. */
  newest: i32;
  length: i32;
}

export const TRACK_BYTES: usize = offsetof<Track>();

export enum Owner {
  unseen = -1,
  gone = -2,
}

/** A store has a header of this size, and then its `width` in words for each particle and for a few more. */
export const STORE_HEADER_BYTES: usize = 64;
export const STORE_SPARES: i32 = 2;

export const MOST_TRAIL_POINTS: i32 = 256;

/**
 * The streams of a draw of strips. An instance is three links between four points, and may run from one strip into
 * the next: u is 0 only at a head, and 1 only at a tail.
 *
 * @table
 */
export enum StripStream {
  /** x, y, z and width of each point. @width 16 @type float32 */
  stripPoints,
  /** @width 16 @type unorm8 */
  stripColors,
  /** @width 4 @type float32 */
  stripU,
  /** The points before and after. @width 8 @type float32 */
  stripNeighbors,
  /** In their place, for a ribbon that spans an edge: x, y and z of that edge at each point. @width 12 @type float32 */
  stripAcross,
}

/** Points are traced this many at a time, which makes at most `TRACED_INSTANCES`. */
export const TRACED_POINTS: i32 = 512;
export const TRACED_INSTANCES: i32 = TRACED_POINTS / 3 + 2;
