// Each thread's own memory. That of the calling thread follows the mailboxes.
//
//   | tile | working columns | list of touching vectors | planes, a batch or a small sort | the nursery |
import { BATCH_BYTES } from './batch';
import { FIRST_OPTIONAL } from './columns';
import { EMITTER_BYTES } from './emitter';
import { MAILBOXES_END, TILE_PARTICLES } from './mailboxes';

/** A working column: a line longer than a tile, so that neighbours use different cache sets. */
export const TILE_BYTES: usize = <usize>TILE_PARTICLES * 4 + 64;

/** The nursery is a stand-in emitter, in which the few births of each of many emitters are spawned together. */
export const NURSERY_PARTICLES: i32 = 128;
export const NURSERY_STRIDE: usize = <usize>NURSERY_PARTICLES * 4 + 64;

const WORKING_COLUMNS: usize = 24;
const TEMPS: usize = 128;
const TOUCH_LIST: usize = TEMPS + WORKING_COLUMNS * TILE_BYTES;
const PLANES: usize = TOUCH_LIST + <usize>TILE_PARTICLES + 64;
export const PLANE_BYTES: usize = BATCH_BYTES;
const NURSERY: usize = PLANES + PLANE_BYTES + 64;
export const SCRATCH_BYTES: usize = NURSERY + EMITTER_BYTES + <usize>FIRST_OPTIONAL * NURSERY_STRIDE;

/** The calling thread's. */
export const FIRST_PLANES: usize = MAILBOXES_END + PLANES;

let scratch: usize = MAILBOXES_END;

/** Gives this instance scratch memory of its own, so that it can run beside others. */
export function useScratch(address: usize): void {
  scratch = address;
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

/** @inline */
export function nurseryAddress(): usize {
  return scratch + NURSERY;
}
