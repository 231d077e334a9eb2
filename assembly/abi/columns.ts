/**
 * The one table of what a particle is made of. Storage, views, removal, snapshots, hashes and exports derive from it.
 * A column holds one 32-bit word for each particle. A row's tags say more:
 *
 * - `view`: `particles` offers it, with this description, and it is saved.
 * - `saved`: it lasts from step to step, so it is in snapshots and hashes. An optional one is 0 at birth.
 * - `carried`: it lasts only through a step, but must follow its particle when the dead are removed.
 * - `drawn`: it only serves drawing, so it is in no hash, and an edit that finds no room for it does without.
 * - `whole`: unsigned integers, not floats.
 * - `width n`: that many columns, one after another. A module may ask for another width.
 * - `store`: not a column but one block, with `width` words for each particle, which its kernels lay out.
 * - `default x`: what the living get when an edit adds it, or when a snapshot lacks it. Otherwise 0.
 *
 * Every emitter has the rows up to `spare`, in this order. The rest are optional: an emitter has them only when one of
 * its modules asks.
 *
 * @table
 */
export enum Column {
  /** Position, in the emitter's space. @view */
  positionX,
  /** Position, in the emitter's space. @view */
  positionY,
  /** Position, in the emitter's space. @view */
  positionZ,
  /** Velocity, in the emitter's space. @view */
  velocityX,
  /** Velocity, in the emitter's space. @view */
  velocityY,
  /** Velocity, in the emitter's space. @view */
  velocityZ,
  /** 0 at birth, 1 at death. @view */
  age,
  /** 1 / lifetime, or 0 for a particle that lives forever. @view */
  ageRate,
  /** Random in [0, 1), and fixed for life. @view */
  seed,
  /** The birth number, modulo 2³². Fixed for life, which an index is not. @view @whole */
  id,
  // From here to `tag`, a column often holds one value throughout, and is then neither written at birth nor moved.
  /** The starting size, before appearance modules. @view @default 1 */
  size,
  /** The starting colour, before appearance modules. @view @default 1 */
  colorR,
  /** The starting colour, before appearance modules. @view @default 1 */
  colorG,
  /** The starting colour, before appearance modules. @view @default 1 */
  colorB,
  /** The starting colour, before appearance modules. @view @default 1 */
  colorA,
  /** Radians, from +X towards +Y. @view */
  rotation,
  /** Radians per second. @view */
  angularVelocity,
  /** Your own number, fixed for life. @view @whole */
  tag,
  /** Working space: each newborn's part of the step, then the removal list, or a sort's ranks. */
  spare,

  /** Position and then velocity before the move, for colliders. @carried @width 6 */
  beforeMove,
  /** The velocity before forces and hooks: it tells an arriving particle from a resting one. @carried @width 3 */
  approach,
  /** In the world, for colliders. */
  radius,
  /** For colliders, in local space only: position, velocity and where the move began, in the world. @width 9 */
  inWorld,
  /** For `stick`: a `Hold`, then a collider's id and a point in that collider's own frame. @saved @whole @width 5 */
  stuck,
  /** The position before anything in this step moved it, or at birth. @carried @width 3 */
  stepStart,
  /** 1 if `wrap` made it jump in the latest step, else 0. @saved */
  wrapped,
  /** Seconds since birth, for each `homing` module. @saved */
  homingClock,
  /** On the emitter's clock, as the sum of two floats. 0 until it first moves. @saved @width 2 */
  birthTime,
  /** The distance gone along a path, in the effect's units. While 0, the age tells it. @saved */
  travelled,
  /** −1 for a sprite that `inheritRotation` has mirrored, else 1. @saved @default 1 */
  handedness,
  /**
   * For interpolation, a row for each particle: its position before the last step or at birth, and the share of that
   * step that it was alive for. A share of 0 shows it where it is, as after a jump. @store @width 4
   */
  previous,
  /** A byte for each particle, not a word: all ones if it did more in the last step than move as all do. */
  marked,
  /** @carried */
  previousRotation,
  /** @carried @width 4 */
  previousFacing,
  /** Multiplies the size on each axis. @saved @width 3 @default 1 */
  scale,
  /** Radians about X, Y and Z. @saved @width 3 */
  rotation3d,
  /** Radians per second. @saved @width 3 */
  angularVelocity3d,
  /** A quaternion that is applied after those angles. All zeros is no turn. @saved @width 4 */
  facing,
  /** The last velocity that had a direction, for stretched sprites. @saved @drawn @width 3 */
  heading,
  /** Where a large emitter's uncommon streams go. @drawn */
  streamRoom,
  /** The fraction of a birth that its path has earned, for each `subEmitter` module. @saved */
  childrenOwed,
  /** Not by particle: room for the emitter's own copy of its mesh shape. */
  meshPose,

  /** For trails: the number of its track, from 1. @saved @whole */
  track,
  /** For trails: the seconds that this step's move took. @carried */
  moveTime,
  /** The trails themselves. @store */
  history,
  /** For a ribbon: a hash of the teleports and wraps that it has lived through. @saved @drawn @whole */
  strand,
  /** Working space for drawing a ribbon. @drawn @width 3 */
  ribbon,
  /** What its ribbon spans, at a size of 1. @saved @drawn @width 3 */
  edge,
}

export const FIRST_OPTIONAL: i32 = Column.spare + 1;

/** The room in an emitter's record. */
export const MOST_OPTIONAL: i32 = 32;

/** The four colour columns vary together. */
export const COLOR_COLUMNS: u32 = 15 << Column.colorR;
