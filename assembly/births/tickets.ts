// A birth starts as a ticket, written into columns that the particle does not need yet:
//
//   id        its birth number            age      the emitter's place in its loop
//   seed      its random key              ageRate  its place among the births beside it, 0 to 1
//   spare     the seconds from its birth to the end of the step
//
// Tickets are issued in order. Turning them into particles can then go in any order.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { add, atLeast, laneNumbers, mulAdd, splat, VECTOR } from '../simd/lanes';
import { GOLDEN, toUnit } from '../simd/random';
import { firstLane } from '../simd/vector';

const TWO_TO_32: f64 = 4294967296;

/** Uses up the numbers of births that do not happen. */
export function skipBirths(emitter: Emitter, count: f64): void {
  const wrapped = <u32>(count - floor(count / TWO_TO_32) * TWO_TO_32);
  emitter.nextId += wrapped;
  emitter.nextDraw += wrapped;
}

export function dropBirths(emitter: Emitter, count: f64): void {
  if (count === 0) return;
  emitter.dropped += count;
  emitter.overflowed = true;
  skipBirths(emitter, count);
}

/** How many of these scheduled births the world's budget allows. The rest are numbered and skipped. @inline */
export function thin(emitter: Emitter, count: f64): f64 {
  if (emitter.allowance === Infinity) return count;
  const allowed = min(count, emitter.allowance);
  emitter.allowance -= allowed;
  skipBirths(emitter, count - allowed);
  return allowed;
}

/** @inline */
export function room(emitter: Emitter): f64 {
  return <f64>(emitter.capacity - emitter.count);
}

/** Births at one moment. Those past the capacity are dropped. */
export function issueTogether(emitter: Emitter, count: f64, loopTime: f64, span: f64): void {
  const kept = min(count, room(emitter));
  if (kept > 0) issue(emitter, <i32>kept, loopTime, span, 0, 0, <u32>min(TWO_TO_32 / count, TWO_TO_32 - 1));
  dropBirths(emitter, count - kept);
}

/** Births `gap` seconds apart. When they do not all fit, the newest are kept. */
export function issueStream(emitter: Emitter, count: f64, lastLoopTime: f64, lastSpan: f64, gap: f64): void {
  const kept = min(count, room(emitter));
  if (kept < count) dropBirths(emitter, count - kept);
  if (kept === 0) return;
  const back = (kept - 1) * gap;
  issue(
    emitter,
    <i32>kept,
    lastLoopTime - back,
    lastSpan + back,
    kept > 1 ? gap : 0,
    emitter.nextDraw * GOLDEN,
    GOLDEN,
  );
}

function issue(emitter: Emitter, count: i32, loopTime: f64, span: f64, gap: f64, slot: u32, slotStep: u32): void {
  const program = emitter.program;
  const first = (<usize>emitter.count) << 2;
  const end = first + ((<usize>count) << 2);
  const ids = emitter.column(Column.id);
  const keys = emitter.column(Column.seed);
  const spans = emitter.column(Column.spare);
  const phases = emitter.column(Column.age);
  const slots = emitter.column(Column.ageRate);
  const firstSpan = splat(<f32>min(span, <f64>emitter.seconds));
  const spanStep = splat(<f32>-gap);
  const firstPhase = splat(<f32>(loopTime / program.duration));
  const phaseStep = splat(<f32>(gap / program.duration));
  // Each seed has its own odd stride through all 2³² keys. Every draw scrambles its key, so that is enough.
  const keyStep = emitter.seed | 1;
  let id = sequence(emitter.nextId, 1);
  let key = sequence(emitter.seed * GOLDEN + emitter.nextDraw * keyStep, keyStep);
  let share = sequence(slot, slotStep);
  let place = f32x4(0, 1, 2, 3);
  for (let i = first; i < end; i += VECTOR) {
    v128.store(ids + i, id);
    v128.store(keys + i, key);
    v128.store(spans + i, atLeast(mulAdd(place, spanStep, firstSpan), splat(0)));
    v128.store(phases + i, mulAdd(place, phaseStep, firstPhase));
    id = i32x4.add(id, i32x4.splat(4));
    key = i32x4.add(key, i32x4.splat(4 * keyStep));
    place = add(place, splat(4));
  }
  if (program.spacesEvenly) {
    for (let i = first; i < end; i += VECTOR) {
      v128.store(slots + i, toUnit(share));
      share = i32x4.add(share, i32x4.splat(4 * slotStep));
    }
  }
  emitter.count += count;
  emitter.nextId += count;
  emitter.nextDraw += count;
}

/** @inline */
function sequence(first: u32, step: u32): v128 {
  return i32x4.add(i32x4.splat(first), i32x4.mul(laneNumbers(), i32x4.splat(step)));
}

/** Notes that the sizes about to be born are scaled, and so no longer all alike. */
export function noteScale(emitter: Emitter, scale: v128): void {
  if (!emitter.program.local && firstLane(scale) !== 1) emitter.varying |= 1 << Column.size;
}
