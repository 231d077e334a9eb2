// How the step hands particles to the level's kernels (assembly/level/), which are a binary of their own and may have
// another memory. Everything is in world space.
//
//   | Batch | surfaces | columns, each as long as the batch needs |   …   | answers | the level's scratch |

export const BATCH_PARTICLES: i32 = 64;
export const MOST_GROUNDS: i32 = 64;
/** For one particle in one step. */
export const MOST_TRIGGERS: i32 = 64;
export const ANSWER_CAPACITY: i32 = 132;

@unmanaged
export class Batch {
  /** Round all that the particles can reach. */
  low: v128;
  high: v128;
  /** The acceleration that all of them share, and that with the wind's pull. */
  acceleration: v128;
  pull: v128;
  /** The emitter's step, and which part of the world's step that is. */
  seconds: f32;
  substep: i32;
  substeps: i32;
  /** How far off a local space's origin is, which adds to rounding. */
  originSize: f32;
  layerMask: u32;
  /** The index of the first particle in its emitter. */
  first: i32;
  count: i32;
  /** The level goes on from this particle, and moves it on. It stops early when the answers are full. */
  next: i32;
  /** Out: the rows of answers or, for a `count` of 0, whether any collider is in the box. */
  answerCount: i32;
  groundCount: i32;
  /** The planes that JavaScript providers found. */
  hits: usize;
  hitCount: i32;
  hearsTriggers: bool;
  sticks: bool;

  /** 0 is for colliders and providers. The grounds follow. @inline */
  surface(index: i32): Surface {
    return changetype<Surface>(changetype<usize>(this) + SURFACES + <usize>index * offsetof<Surface>());
  }

  /** @inline */
  get stride(): usize {
    return (<usize>((this.count + 3) & ~3)) << 2;
  }

  /** @inline */
  column(column: Input): usize {
    return changetype<usize>(this.surface(this.groundCount + 1)) + <usize>column * this.stride;
  }

  /** @inline */
  answer(index: i32): Answer {
    return changetype<Answer>(changetype<usize>(this) + ANSWERS + <usize>index * offsetof<Answer>());
  }
}

/** What the level needs of one `collision` module. */
@unmanaged
export class Surface {
  /** A ground's normal, and then its height. */
  plane: v128;
  radiusScale: f32;
  bounce: f32;
  grip: f32;
  slideExponent: f32;
  /** Any contact kills a particle, or holds it fast. */
  stops: i32;
  /** The module itself, which only the step reads. */
  module: usize;
  unused: f64;
}

/** A batch's columns. */
export enum Input {
  start = 0,
  startVelocity = 3,
  end = 6,
  endVelocity = 9,
  /** The velocity before forces. */
  approach = 12,
  size = 15,
  span,
  /** The share of its path that a particle lives for: above 1 if it outlives the step, and 0 to leave it out. */
  life,
  /** Only when it `sticks`: a `Hold`, a collider's id, and a point in that collider's own frame. */
  hold,
  holder,
  anchor,
  width = 23,
}

export enum Hold {
  free,
  inPlace,
  onCollider,
}

export enum Outcome {
  entered,
  hit,
  /** Where a particle that touched a collider ends the step. It is the particle's last answer. */
  moved,
  /** The collider that it was stuck to has gone. */
  freed,
}

@unmanaged
export class Answer {
  position: v128;
  velocity: v128;
  /** For `moved`, the anchor of one that sticks. */
  normal: v128;
  index: i32;
  collider: i32;
  /** From the event to the step's end or, for `moved`, spent sliding. */
  seconds: f32;
  outcome: u8;
  surface: u8;
  /** For `moved`: it has an anchor. */
  isAnchored: bool;
  unused: u8;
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

export const HIT_CAPACITY: i32 = 512;

/** The collider number that events give for a ground. */
export const GROUND: i32 = -1;

const SURFACES: usize = 128;
export const ANSWERS: usize =
  SURFACES + <usize>(MOST_GROUNDS + 1) * offsetof<Surface>() + <usize>(Input.width * BATCH_PARTICLES * 4);
export const LEVEL_SCRATCH: usize = ANSWERS + <usize>ANSWER_CAPACITY * offsetof<Answer>();
/** With the level's scratch. It takes the place of a thread's planes. */
export const BATCH_BYTES: usize = 32768;
