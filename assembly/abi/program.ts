import { Value } from '../simd/curves';
import { Pose } from './pose';
import { Ribbon, Trail } from './strips';

/** One module's parameters. Each kernel extends it with its own. */
@unmanaged
export class Operation {
  kernel: i32;
  /** Makes this module's random numbers its own. */
  salt: u32;
  next: Operation | null;
}

/** Bursts at `time`, `time + interval` and so on: only those that fall within a loop. */
@unmanaged
export class Burst {
  time: f64;
  interval: f64;
  cycles: f64;
  count: f64;
  /** Replaces `count`, which is then its greatest, where that varies. */
  range: Value | null;
  probability: f32;
  next: Burst | null;
}

/** Which particles are drawn last, and so in front. */
export enum Order {
  none,
  nearest,
  oldest,
  newest,
}

/**
 * An emitter's checked settings. Read-only, and shared by every emitter made from one definition. An emitter with fields
 * that are bound to parameters has a copy of its own of this struct, and of whatever leads from it to those fields.
 */
@unmanaged
export class Program {
  acceleration: v128;
  position: v128;
  direction: v128;
  /** The starting colour is between these, or from `colorTable`. */
  colorLow: v128;
  colorHigh: v128;

  duration: f64;
  /** No birth is scheduled from this loop time on. */
  lastBirth: f64;
  rateOverDistance: f64;
  /** The rate as stretches of a loop: pairs of (end time, births per second). */
  rates: usize;
  rateCount: i32;
  /** The address of the shared program, which this is or is a copy of. */
  shared: usize;
  /** A bit for each `Draw` whose starting value differs between copies. */
  boundDraws: u32;
  bursts: Burst | null;

  shapes: Operation | null;
  /** These change the launch directions, in the effect's frame. */
  aimers: Operation | null;
  /** These run once, on each finished newborn. */
  launchers: Operation | null;
  forces: Operation | null;
  /** These move particles without changing their velocity. */
  movers: Operation | null;
  collisions: Operation | null;
  afterMove: Operation | null;
  rotations: Operation | null;
  looks: Operation | null;
  /** A gradient by age that is the only change of colour, so that it can be baked to bytes. */
  soleGradient: usize;
  trail: Trail | null;
  ribbon: Ribbon | null;

  drag: f32;
  angularDrag: f32;
  /** In turns. */
  spread: f32;
  /** 1 − cos(spread). */
  spreadCap: f32;
  inheritVelocity: f32;
  lifetime: Value;
  speed: Value;
  size: Value;
  rotation: Value;
  angularVelocity: Value;
  colorTable: usize;
  /** Filled by `bakePalette`. */
  palette: usize;
  /** How far from its centre a particle of starting size 1 can be drawn, and how much further for each unit of speed. */
  reachBySize: f32;
  reachBySpeed: f32;
  /** The same for each unit of speed times size. */
  reachByBoth: f32;
  /** How views sort it. */
  order: Order;
  pose: Pose | null;

  immortal: bool;
  loops: bool;
  resetsSeed: bool;
  local: bool;
  flat: bool;
  followsWind: bool;
  outward: bool;
  /** A shape leaves its own outward directions in the velocity columns. */
  shapeNormals: bool;
  /** An aimer gives each direction a length, which multiplies the speed. */
  weighsDirections: bool;
  /** Some module reads a ticket's place among the births beside it. */
  spacesEvenly: bool;
  animatesFrames: bool;
  /** Its shapes or directions differ between copies, so the nursery cannot serve it. */
  spawnsAlone: bool;
}
