// The start of every arena, and each thread's own scratch memory:
//
//   | tick | event rows | hit rows | scratch of the calling thread | … emitters and programs …
//
//   scratch:  | tile | working columns | list of touching vectors | planes, or a sort's counters |

export const TILE_PARTICLES: i32 = 512;

/** A working column: a line longer than a tile, so that neighbours use different cache sets. */
export const TILE_BYTES: usize = <usize>TILE_PARTICLES * 4 + 64;

/** What the world tells all its emitters about the step under way. */
@unmanaged
export class Tick {
  wind: v128;
  /** A point in or out: where a depth sort looks from, or the corners of the bounds. */
  low: v128;
  high: v128;
  dt: f64;
  /** The longest step that an emitter's time scale may make. */
  maxStep: f64;
  /** This step and those after it that share the effects' pending moves. */
  stepsLeft: f64;
  /** For `emit`: births per source row, and the share of the row's velocity that they inherit. */
  births: f64;
  inheritedShare: f32;
  /** Event rows written since the caller last took them. */
  eventCount: i32;
}

/** A particle at a moment: an event on its way out, or the source of a birth on its way in. */
@unmanaged
export class EventRow {
  position: v128;
  velocity: v128;
  normal: v128;
  color: v128;
  /** `Recording` bits: a killing hit is both a collision and a death. */
  kinds: u32;
  id: u32;
  tag: u32;
  collider: i32;
  /** Seconds from the event to the end of the step. */
  remaining: f64;
  padding: f64;
}

/** A plane that a provider found for one particle. */
@unmanaged
export class HitRow {
  pointX: f32;
  pointY: f32;
  pointZ: f32;
  normalX: f32;
  normalY: f32;
  normalZ: f32;
  speed: f32;
  index: i32;
  collider: i32;
}

export const TICK: usize = 64;
export const EVENTS: usize = 192;
/** One kernel call writes at most a row per particle, so a recording emitter goes a tile at a time. */
export const EVENT_CAPACITY: i32 = TILE_PARTICLES;
export const HITS: usize = EVENTS + <usize>EVENT_CAPACITY * offsetof<EventRow>();
export const HIT_CAPACITY: i32 = 512;
export const SCRATCH: usize = HITS + <usize>HIT_CAPACITY * offsetof<HitRow>();

const TEMPS: usize = 64;
const TOUCH_LIST: usize = TEMPS + 14 * TILE_BYTES;
const PLANES: usize = TOUCH_LIST + <usize>TILE_PARTICLES + 64;
export const PLANE_BYTES: usize = 32768;
export const SCRATCH_BYTES: usize = PLANES + PLANE_BYTES;

let scratch: usize = SCRATCH;

/** Gives this instance scratch memory of its own, so that it can run beside others. */
export function useScratch(address: usize): void {
  scratch = address;
}

/** @inline */
export function tick(): Tick {
  return changetype<Tick>(TICK);
}

/** @inline */
export function eventRow(index: i32): EventRow {
  return changetype<EventRow>(EVENTS + <usize>index * offsetof<EventRow>());
}

/** @inline */
export function hitRow(index: i32): HitRow {
  return changetype<HitRow>(HITS + <usize>index * offsetof<HitRow>());
}

/** @inline */
export function tileAddress(): usize {
  return scratch;
}

/** @inline */
export function tempAddress(index: i32): usize {
  return scratch + TEMPS + <usize>index * TILE_BYTES;
}

/** @inline */
export function touchList(): usize {
  return scratch + TOUCH_LIST;
}

/** @inline */
export function planesAddress(): usize {
  return scratch + PLANES;
}
