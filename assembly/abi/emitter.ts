import { Column, ContactColumn } from './columns';
import { Frame, Sweep } from './frame';
import { Program } from './program';

/** Which events an emitter writes down. */
export enum Recording {
  birth = 1,
  collision = 2,
  death = 4,
}

/** What a step tells its caller. */
export enum Status {
  /** Something is alive, or a birth is scheduled. */
  busy = 1,
  dropped = 2,
}

/** One emitter's state. Its frames and sweep follow it in memory. */
@unmanaged
export class Emitter {
  program: Program;
  columns: usize;
  /** Bytes from one column to the next. */
  stride: usize;
  /** The contact columns, or 0 when no provider is asked. */
  contacts: usize;
  capacity: i32;
  count: i32;
  /** The first particle born in this step. */
  firstBorn: i32;
  /** A bit per column that may differ between particles. Any other holds one value up to the capacity. */
  varying: u32;
  recording: u32;
  seed: u32;
  nextId: u32;
  /** Numbers the births for their random keys. Unlike `nextId`, a loop may reset it. */
  nextDraw: u32;
  pluginDraws: u32;
  /** How many instances already hold the constant rotation and frame. */
  prefilled: i32;
  emitting: bool;
  /** A plugin may push its particles before they move. */
  hooked: bool;
  /** The target frame has not been reached yet. */
  pending: bool;
  /** The start and end frames of this step differ. */
  moving: bool;
  /** The end frame is the identity. */
  atOrigin: bool;
  /** This step brings velocities back into range. */
  tidies: bool;

  timeScale: f64;
  /** Births longer than this before a step's end are numbered and skipped. */
  horizon: f64;
  dt: f64;
  time: f64;
  /** Negative during the delay. Kept apart from `time` so that its precision never wears away. */
  loopTime: f64;
  loopNumber: f64;
  /** The fractions of a birth that rate and distance have earned. */
  owed: f64;
  owedByDistance: f64;
  dropped: f64;

  /** `dt` as the motion kernels use it. */
  seconds: f32;
  /** The share of its velocity that drag leaves a particle over this step, in every lane. */
  decay: v128;
  /** In the emitter's space. */
  acceleration: v128;
  wind: v128;
  /** Of the emitter itself, in the world. */
  velocity: v128;

  /** @inline */
  column(column: Column): usize {
    return this.columns + <usize>column * this.stride;
  }

  /** @inline */
  contact(column: ContactColumn): usize {
    return this.contacts + <usize>column * this.stride;
  }

  /** @inline */
  varies(column: Column): bool {
    return (this.varying & (1 << column)) !== 0;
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

  /** Valid while `moving`, as is `sweep`. @inline */
  get start(): Frame {
    return changetype<Frame>(changetype<usize>(this) + TARGET_FRAME + offsetof<Frame>());
  }

  /** From the world to the end frame, in local space only. @inline */
  get inverse(): Frame {
    return changetype<Frame>(changetype<usize>(this) + TARGET_FRAME + 2 * offsetof<Frame>());
  }

  /** @inline */
  get sweep(): Sweep {
    return changetype<Sweep>(changetype<usize>(this) + TARGET_FRAME + 3 * offsetof<Frame>());
  }
}

export const END_FRAME: usize = offsetof<Emitter>();
export const TARGET_FRAME: usize = END_FRAME + offsetof<Frame>();
export const EMITTER_BYTES: usize = TARGET_FRAME + 3 * offsetof<Frame>() + offsetof<Sweep>();
