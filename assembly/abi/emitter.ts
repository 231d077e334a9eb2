import { Column, FIRST_OPTIONAL, MOST_OPTIONAL } from './columns';
import { Frame, Swing } from './frame';
import { Call } from './host';
import { Program } from './program';

/** Which events an emitter writes down. */
export enum Recording {
  birth = 1,
  collision = 2,
  death = 4,
  /** Stretches of path, for sub-emitters. */
  life = 8,
}

/** What a step has to tell of an emitter. For most, it is nothing. */
export enum Status {
  dropped = 1,
  /** Nothing is alive, and no birth is scheduled. */
  spent = 2,
  /** It is spent and still, so that further steps would only move its clocks. */
  idle = 4,
  frozen = 8,
}

/** Which of its effect's multipliers differ from 1. The others' fields are not read. */
export enum Steered {
  rate = 1,
  /** Of speed, size or lifetime. */
  starts = 2,
  tint = 4,
}

/** How an effect's moves fall among fixed steps, which tells what moment its latest transform stands for. */
export enum Cadence {
  /** It has been moved since the last update that took a step. */
  moved = 1,
  /** It is moved in every frame, so the transform is for a moment past the last step. */
  onFrames = 2,
  /** It is moved only in frames that take a step, so the transform is for that step's end. */
  onSteps = 4,
}

/** Where one of an emitter's optional columns is. */
@unmanaged
export class OptionalColumn {
  address: usize;
  width: i32;
}

/** One emitter's record. What every step touches fills the first three cache lines. Its frames and columns' places follow. */
@unmanaged
export class Emitter {
  program: Program;
  /** The start of its segment in its pool's first column. */
  columns: usize;
  /** Bytes from one column to the next. */
  stride: usize;
  capacity: i32;
  count: i32;
  /** The first particle born in this step. */
  firstBorn: i32;
  /** A bit per column that may differ between particles. Any other holds one value up to the capacity. */
  varying: u32;
  /** A bit per optional column that it has. */
  optional: u32;
  seed: u32;
  nextId: u32;
  /** Numbers the births for their random keys. Unlike `nextId`, a loop may reset it. */
  nextDraw: u32;
  /** `dt` as the motion kernels use it. */
  seconds: f32;
  /** How many parts this step has. 0 while it is frozen. */
  substeps: i32;
  recording: u8;
  /** The `Call` bits that its phases must make. */
  calls: u8;
  emitting: bool;
  /** The target frame has not been reached yet. */
  pending: bool;
  /** The start and end frames of this step differ. */
  moving: bool;
  /** The end frame is the identity. */
  atOrigin: bool;
  /** This step brings velocities back into range. */
  tidies: bool;
  /** A plugin may push its particles before they move. */
  hooked: bool;
  /** This step's newborns have been spawned in the nursery. */
  nursed: bool;
  /** Births have been dropped in this step. */
  overflowed: bool;
  /** `Steered` bits. */
  steered: u8;
  /** A program may use its positions, velocities or ages at any time. */
  showsMotion: bool;

  timeScale: f64;
  /** Births longer than this before a step's end are numbered and skipped. */
  horizon: f64;
  dt: f64;
  time: f64;
  /** Negative during the delay. Kept apart from `time` so that its precision never wears away. */
  loopTime: f64;
  /** The fraction of a birth that the rate has earned. */
  owed: f64;
  /** How many more scheduled births the world's budget lets through in this step. */
  allowance: f64;
  dropped: f64;

  /** The share of its velocity that drag leaves a particle over this step, in every lane. */
  decay: v128;
  /** In the emitter's space. */
  acceleration: v128;
  wind: v128;
  /** Of the emitter itself, in the world. */
  velocity: v128;

  loopNumber: f64;
  owedByDistance: f64;
  /** Its number in its world. */
  slot: i32;
  pluginDraws: u32;
  /** A bit per optional column that follows its particle when the dead are removed, and per one that is 0 at birth. */
  carried: u32;
  cleared: u32;
  /** Bytes from one optional column to the next of the same row. */
  optionalStride: usize;
  /** Where a sort leaves each instance's particle. */
  indices: usize;
  /** Four words for each particle, which a large sort may borrow. */
  sortSpace: usize;
  /** Which of its `substeps` is under way, while it interpolates. */
  substep: i32;
  /** It retraces with no marks, as `motion/unmarked.ts` explains. */
  isUnmarked: bool;
  /** Its last step can be run backwards, as `motion/previous.ts` explains. */
  retraces: bool;
  /** A program may write to its velocities at any time. */
  lendsVelocities: bool;
  /** `Cadence` bits. */
  cadence: u8;
  /** Births inherit `givenVelocity` instead of `velocity`. */
  hasGivenVelocity: bool;
  /** In a step: this many particles have yet to move, as `step/late-move.ts` explains. */
  unmoved: i32;
  /** While it `isUnmarked`: how many particles met the ground in its last step. */
  contacts: i32;
  givenVelocity: v128;

  /** Of all the substeps of its latest step. @inline */
  get stepSeconds(): f32 {
    return this.seconds * <f32>this.substeps;
  }
  speedScale: f32;
  /** This many of the radii that providers see are known to be the same as the first. */
  evenRadii: i32;
  rateScale: f64;
  sizeScale: f32;
  lifetimeScale: f32;
  /** Four shares of 32768, with the opacity multiplied in. */
  tintRedGreen: u32;
  tintBlueAlpha: u32;
  /** How many times further than its settings say a view has found that it reaches, for a mesh's or an image's shape. */
  oversize: f32;

  /** @inline */
  column(column: Column): usize {
    return this.columns + <usize>column * this.stride;
  }

  /** @inline */
  varies(column: Column): bool {
    return (this.varying & (1 << column)) !== 0;
  }

  /** For an optional column. @inline */
  has(column: Column): bool {
    return (this.optional & (1 << (column - FIRST_OPTIONAL))) !== 0;
  }

  /** @inline */
  optionalColumn(column: Column): OptionalColumn {
    const row = <usize>(column - FIRST_OPTIONAL);
    return changetype<OptionalColumn>(changetype<usize>(this) + OPTIONAL_COLUMNS + row * offsetof<OptionalColumn>());
  }

  /** In the store `previous`, for the particle at byte `offset` of a column. @inline */
  previousRow(offset: usize): usize {
    return this.optionalColumn(Column.previous).address + (offset << 2);
  }

  /** Its contacts wait until old and new particles have all moved, and JavaScript providers have seen them. @inline */
  get waitsForProviders(): bool {
    return (this.calls & Call.providers) !== 0;
  }

  /** A `collision` module of its has `providers` on. @inline */
  get meetsColliders(): bool {
    return this.has(Column.beforeMove);
  }

  /** A constant spin other than 0 makes the rotation vary, and the bindings mark it so. @inline */
  get spins(): bool {
    return this.varies(Column.angularVelocity) || this.program.angularVelocity.low.base !== 0;
  }

  /** Something changes velocities ahead of the motion step. @inline */
  get isPushed(): bool {
    return this.hooked || this.program.forces !== null;
  }

  /** Where the effect is at the end of this step, and between steps. @inline */
  get end(): Frame {
    return changetype<Frame>(changetype<usize>(this) + END_FRAME);
  }

  /** The latest transform. @inline */
  get target(): Frame {
    return changetype<Frame>(changetype<usize>(this) + TARGET_FRAME);
  }

  /** Valid while `moving`, as is `swing`. @inline */
  get start(): Frame {
    return changetype<Frame>(changetype<usize>(this) + START_FRAME);
  }

  /** @inline */
  get swing(): Swing {
    return changetype<Swing>(changetype<usize>(this) + SWING);
  }

  /** From the world to the end frame, in local space only. @inline */
  get inverse(): Frame {
    return changetype<Frame>(changetype<usize>(this) + INVERSE_FRAME);
  }
}

export const END_FRAME: usize = (offsetof<Emitter>() + 15) & ~15;
export const TARGET_FRAME: usize = END_FRAME + offsetof<Frame>();
const START_FRAME: usize = TARGET_FRAME + offsetof<Frame>();
const SWING: usize = START_FRAME + offsetof<Frame>();
const INVERSE_FRAME: usize = SWING + offsetof<Swing>();
export const OPTIONAL_COLUMNS: usize = INVERSE_FRAME + offsetof<Frame>();

/** An odd number of cache lines, so that the records of a pool use every cache set. */
export const EMITTER_BYTES: usize =
  ((OPTIONAL_COLUMNS + <usize>MOST_OPTIONAL * offsetof<OptionalColumn>() + 63) & ~63) | 64;
