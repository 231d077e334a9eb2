// The one way from the kernels into JavaScript, which comes between phases and never in the middle of a tile.

/** What JavaScript is asked to do. Those with bits of their own are asked only of emitters that have them in `calls`. */
export enum Call {
  updateHooks = 1,
  /** For the newborn from `a` to `b`; `c` is 1 in a step. */
  emitHooks = 2,
  /** In substep `a` of `b`. */
  providers = 4,
  /** Repeat the `a` moves of a removal in the columns that plugins have added. */
  moveCustom = 8,
  /** Share the stages `c`, for the particles from `a` to `b`, among threads. */
  share = 16,
  /** Share the `a` moves of a removal among threads. */
  shareMoves = 32,
  /** Empty the event rows. */
  takeEvents = 64,
  /** Copy the emitter's program to the guest room. */
  loadGuest,
  /** Write the entries of `emit`'s arrays from `a` on into the first `b` source rows. */
  fillSources,
  /** Charge the time since the last lap to the `Lap` in `a`. */
  lap,
  /** Have the level at `b` answer the batch at `a`, which has `c` bytes of columns and all. Any thread may ask this. */
  level,
}

/** @table */
export enum Lap {
  forces,
  plugins,
  motion,
  births,
  providers,
  removal,
}

/** `slot` is the emitter's number in its world. */
export declare function host(call: Call, slot: i32, a: i32, b: i32, c: i32): void;
