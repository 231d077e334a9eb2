// A thread's working memory, which follows its batch: | vectors | a pose | two walks | foresight | fences | contacts |
import { Batch, LEVEL_SCRATCH } from '../abi/batch';
import { Pose } from './pose';
import { Vec, vecAt } from './vec';

/** The vectors under work. A function can return only one number, and there is no heap. */
export enum Work {
  /** The particle's path, in the world. */
  start,
  startVelocity,
  end,
  endVelocity,
  approach,
  acceleration,
  pull,
  /** Where it would end, and how fast, if no surface held it. */
  goal,
  goalVelocity,
  /** One piece of the path, in a body's frame. */
  from,
  to,
  way,
  /** A probe's result, and the solid that it measures. */
  normal,
  center,
  halves,
  cornerA,
  cornerB,
  cornerC,
  face,
  /** Each of these belongs to one file, for the length of one call. */
  probeA,
  probeB,
  sweepA,
  sweepB,
  projectA,
  projectB,
  projectC,
  projectD,
  exit,
  first,
  second,
  third,
  fourth,
  count,
}

/** How many leaves a walk remembers. Each may have a fence, and a bit of a `u64`. */
export const KEPT_LEAVES: i32 = 64;
export const WALK_BYTES: usize = 640;
export const FORESIGHT_BYTES: usize = 7680;
const POSE: usize = LEVEL_SCRATCH + ((<usize>Work.count * offsetof<Vec>() + 15) & ~15);
const WALKS: usize = POSE + offsetof<Pose>();
const FORESIGHT: usize = WALKS + 2 * WALK_BYTES;
const FENCES: usize = FORESIGHT + FORESIGHT_BYTES;
/** A fence is four floats. */
export const CONTACTS: usize = FENCES + <usize>KEPT_LEAVES * 16;

/** Where the one batch is in a memory of the level's own. Constant addresses save much of the work. */
export const OWN_BATCH: usize = 64;

let sharedBatch: usize = 0;

export function setScratch(batch: usize): void {
  sharedBatch = batch;
}

/** @inline */
function scratch(): usize {
  return ASC_FEATURE_THREADS ? sharedBatch : OWN_BATCH;
}

/** @inline */
export function batch(): Batch {
  return changetype<Batch>(scratch());
}

/** @inline */
export function vec(name: Work): Vec {
  return vecAt(scratch() + LEVEL_SCRATCH, name);
}

/** @inline */
export function sparePose(): Pose {
  return changetype<Pose>(scratch() + POSE);
}

/** @inline */
export function walkAddress(index: usize): usize {
  return scratch() + WALKS + index * WALK_BYTES;
}

/** @inline */
export function contactsAddress(): usize {
  return scratch() + CONTACTS;
}

/** @inline */
export function foresightAddress(): usize {
  return scratch() + FORESIGHT;
}

/** @inline */
export function fencesAddress(): usize {
  return scratch() + FENCES;
}
