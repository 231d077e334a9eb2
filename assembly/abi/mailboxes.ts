// The start of every arena: fixed places through which the two languages pass whatever is not a whole number.
import { HIT_CAPACITY, HitRow } from './batch';
import { Emitter } from './emitter';
import { MOST_STREAMS, Stream } from './streams';

/** Kernels work on this many particles at a time, while they are in the first-level cache. */
export const TILE_PARTICLES: i32 = 512;

/** What the world tells all its emitters about the step under way. */
@unmanaged
export class Tick {
  wind: v128;
  dt: f64;
  /** The longest step that an emitter's time scale may make. */
  maxStep: f64;
  /** This step and those after it that share the effects' pending moves. */
  stepsLeft: f64;
  /** How many steps past the last of those the frame is: the remainder of a fixed step. */
  lead: f64;
  /** The latest update was too short for a step. */
  hasIdled: bool;
  /** So was the one before this. */
  followsIdle: bool;
  /** Where `shiftOrigin` has put the origin. A definition's own places in the world, such as a ground, subtract it. */
  originX: f64;
  originY: f64;
  originZ: f64;
  /** Output shows the moment this share of the way through the last step: 1 unless the world interpolates. */
  alpha: f32;
  /** Each phase is timed. */
  profiles: bool;
  /** Event rows written since JavaScript last took them. */
  eventCount: i32;
  /** The address of the world's colliders, in their own memory, or 0. */
  level: usize;
}

/** For `emit`. */
@unmanaged
export class BirthOrder {
  /** For each source row. */
  births: f64;
  /** Of the row's velocity. */
  inheritedShare: f32;
  /** The rest is for sub-emitters. The parent's clock at the end of the step, and its pace. */
  parentTime: f64;
  parentTimeScale: f64;
  probability: f32;
  /** The sub-emitter's number among its parent's. */
  part: i32;
  salt: u32;
  drawsByMoment: bool;
}

/** The answer of the kernels that measure. */
@unmanaged
export class Box3 {
  low: v128;
  high: v128;
}

/** A camera, in the world. */
@unmanaged
export class Camera {
  position: v128;
  forward: v128;
  /** Where a depth sort looks from. */
  eye: v128;
  /** Without it, nothing is sorted by depth. */
  hasEye: bool;
}

/** Four of the planes round what a camera sees, with their normals pointing in. */
@unmanaged
export class FourPlanes {
  x: v128;
  y: v128;
  z: v128;
  distance: v128;
}

/** Where one stream of instances goes. */
@unmanaged
export class Outlet {
  /** Of its first instance, or 0 when it is not wanted. */
  address: usize;
  /** It has been given something other than zeros. */
  inked: bool;
  /** It began as zeros, so that until it is inked there is no need to write more of them. */
  wasBlank: bool;
  /** Rounds its size up to whole words. */
  unused: u8;
  alsoUnused: u8;
}

/** One emitter in a list that a kernel works through. */
@unmanaged
export class RosterRow {
  emitter: Emitter;
  /** Out of a step, its `Status`. Out of a survey, how many to draw. Into packing, its first instance. */
  number: i32;
  /** Out of a survey: its effect's distance along the line of sight. */
  depth: f32;
}

/** Why a particle died. */
export enum DeathCause {
  age,
  collision,
  arrival,
  killZone,
  kill,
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
  /** When, on its emitter's clock. */
  time: f64;
  /** Seconds from the event to the end of the step. */
  remaining: f32;
  /** Its emitter's. */
  slot: i32;
  /** A death's `DeathCause`. */
  cause: i32;
  /** The starting size, without the effect's scale. */
  size: f32;
  /** From `emit`. */
  lifetime: f32;
  /**
   * A stretch of path has this many moments of birth, and the row is the first. `normal` is the way from one to the
   * next, `lifetime` the seconds, and `collider` the sub-emitter's number.
   */
  births: f32;
}

export const ROSTER_CAPACITY: i32 = 1024;
/** A tile writes at most a row for each particle. */
export const EVENT_CAPACITY: i32 = TILE_PARTICLES;
export const SOURCE_CAPACITY: i32 = 256;
export const GUEST_BYTES: usize = 65536;

export const TICK: usize = 64;
export const BIRTH_ORDER: usize = TICK + 128;
export const BOX: usize = BIRTH_ORDER + 64;
export const CAMERA: usize = BOX + 64;
export const CAMERA_PLANES: usize = CAMERA + 64;
export const OUTLETS: usize = CAMERA_PLANES + 2 * offsetof<FourPlanes>();
export const ROSTER: usize = OUTLETS + <usize>MOST_STREAMS * offsetof<Outlet>();
export const EVENTS: usize = ROSTER + <usize>ROSTER_CAPACITY * offsetof<RosterRow>();
export const SOURCES: usize = EVENTS + <usize>EVENT_CAPACITY * offsetof<EventRow>();
export const HITS: usize = SOURCES + <usize>SOURCE_CAPACITY * offsetof<EventRow>();
/**
 * An emitter cannot leave its arena without detaching its views, yet a live edit may find that arena full. Such an
 * edit's program is a guest: it is copied here whenever its emitter is about to be worked on.
 */
export const GUEST: usize = HITS + <usize>HIT_CAPACITY * offsetof<HitRow>();
export const MAILBOXES_END: usize = GUEST + GUEST_BYTES;

/** @inline */
export function tick(): Tick {
  return changetype<Tick>(TICK);
}

/** @inline */
export function birthOrder(): BirthOrder {
  return changetype<BirthOrder>(BIRTH_ORDER);
}

/** @inline */
export function measured(): Box3 {
  return changetype<Box3>(BOX);
}

/** @inline */
export function camera(): Camera {
  return changetype<Camera>(CAMERA);
}

/** @inline */
export function cameraPlanes(index: usize): FourPlanes {
  return changetype<FourPlanes>(CAMERA_PLANES + index * offsetof<FourPlanes>());
}

/** @inline */
export function outlet(stream: Stream): Outlet {
  return changetype<Outlet>(OUTLETS + <usize>stream * offsetof<Outlet>());
}

/** @inline */
export function rosterRow(index: i32): RosterRow {
  return changetype<RosterRow>(ROSTER + <usize>index * offsetof<RosterRow>());
}

/** @inline */
export function eventRow(index: i32): EventRow {
  return changetype<EventRow>(EVENTS + <usize>index * offsetof<EventRow>());
}

/** @inline */
export function sourceRow(index: i32): EventRow {
  return changetype<EventRow>(SOURCES + <usize>index * offsetof<EventRow>());
}

/** @inline */
export function hitRow(index: i32): HitRow {
  return changetype<HitRow>(HITS + <usize>index * offsetof<HitRow>());
}
