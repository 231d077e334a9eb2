// Cuts a step into an emitter's own substeps, and works out what is the same for all its particles in each.

import { Column } from '../abi/columns';
import { Cadence, Emitter, Status } from '../abi/emitter';
import { countTrails, secondsToFade } from '../abi/history';
import { tick } from '../abi/mailboxes';
import { foreseeBirths, isScheduled } from '../births/schedule';
import { fromWorldAxes, place, travel } from '../motion/placement';
import { atLeast, div, laneNumbers, splat, sub, VECTOR } from '../simd/lanes';
import { exp2 } from '../simd/math';
import { firstLane, splatY } from '../simd/vector';
import { isTimeToTidy } from './integrate';
import { keepFalls } from './rescale';

/** The motion kernels take a longer step as this long, which keeps every product finite. */
const LONGEST_STEP: f64 = 1e9;

/** The most that a time scale subdivides one step. */
const MOST_SUBSTEPS: f64 = 1024;

/** Well past the tolerance of the emission clock, so that no fraction of a birth is left to earn. */
const AFTER_LAST_BIRTH: f64 = 1e-6;

/** A frozen emitter takes no steps, but keeps up with its effect so that it resumes without a streak. @inline */
export function countSubsteps(emitter: Emitter): i32 {
  const dt = scaledStep(emitter);
  if (!(dt > 0)) {
    if (emitter.pending) place(emitter, true);
    return 0;
  }
  if (emitter.timeScale <= 1) return 1;
  return <i32>min(max<f64>(ceil(dt / max(tick().maxStep, tick().dt) - 1e-9), 1), MOST_SUBSTEPS);
}

/** @inline */
export function scaledStep(emitter: Emitter): f64 {
  const dt = tick().dt * emitter.timeScale;
  return min<f64>(dt, 1e15);
}

/** @inline */
export function begin(emitter: Emitter, substep: i32): void {
  const program = emitter.program;
  const substeps = emitter.substeps;
  const dt = substeps === 1 ? scaledStep(emitter) : scaledStep(emitter) / substeps;
  const seconds = <f32>min(dt, LONGEST_STEP);
  emitter.dt = dt;
  if (emitter.has(Column.previous)) emitter.substep = substep;
  emitter.time += dt;
  emitter.seconds = max<f32>(seconds, 1e-30);
  if (emitter.pending) {
    travel(emitter, shareOfMove(emitter, substep));
  } else {
    emitter.moving = false;
    emitter.velocity = splat(0);
  }
  emitter.tidies = isTimeToTidy(emitter);
  emitter.decay = program.drag === 0 ? splat(1) : exp2(splat(-program.drag * emitter.seconds));
  emitter.acceleration = fromWorldAxes(emitter, program.acceleration);
  emitter.wind = program.followsWind ? fromWorldAxes(emitter, tick().wind) : splat(0);
  if (program.local && emitter.moving) keepFalls(emitter);
}

/** A transform is for the frame's moment, which fixed steps fall short of. The rest of the move waits for the next step. @inline */
function shareOfMove(emitter: Emitter, substep: i32): f32 {
  const cadence = emitter.cadence;
  const stepsLeft = tick().stepsLeft;
  // A lone move, made before a frame that took no step, is no longer for this frame's moment.
  const isPast = (cadence & Cadence.onSteps) !== 0 || (cadence === Cadence.moved && tick().followsIdle);
  const steps = cadence & Cadence.moved ? stepsLeft + (isPast ? 0 : tick().lead) : 1;
  if (stepsLeft === 1 && substep === emitter.substeps - 1) emitter.cadence = cadence & ~(<u8>Cadence.moved);
  return <f32>(1 / (steps * emitter.substeps - substep));
}

/** Something is alive or fading, or a birth is scheduled. */
export function isBusy(emitter: Emitter): bool {
  return emitter.count > 0 || isScheduled(emitter) || countTrails(emitter) > 0;
}

/** About how many births are scheduled for the step that is about to be taken. */
export function countComingBirths(emitter: Emitter): i32 {
  return foreseeBirths(emitter, scaledStep(emitter));
}

/** The emitter's own seconds until its last scheduled birth or, after that, until its last particle dies of age. */
export function secondsToNextEnd(emitter: Emitter): f64 {
  if (isScheduled(emitter)) return emitter.program.lastBirth - emitter.loopTime;
  if (emitter.count === 0) return secondsToFade(emitter);
  const ages = emitter.column(Column.age);
  let longest = splat(0);
  for (let i: usize = 0; i < (<usize>emitter.count) << 2; i += VECTOR) {
    const left = div(sub(splat(1), v128.load(ages + i)), v128.load(ages + emitter.stride + i));
    longest = atLeast(v128.and(left, i32x4.lt_s(laneNumbers(), i32x4.splat(emitter.count - <i32>(i >> 2)))), longest);
  }
  longest = atLeast(longest, v128.shuffle<f32>(longest, longest, 2, 3, 0, 1));
  return firstLane(atLeast(longest, splatY(longest)));
}

/** @inline */
export function statusOf(emitter: Emitter): i32 {
  const status = (emitter.overflowed ? Status.dropped : 0) | (emitter.timeScale === 0 ? Status.frozen : 0);
  emitter.overflowed = false;
  if (emitter.count > 0 || isScheduled(emitter) || countTrails(emitter) > 0) return status;
  const program = emitter.program;
  const scheduleIsOver =
    !emitter.emitting || (!program.loops && emitter.loopTime >= program.lastBirth + AFTER_LAST_BIRTH);
  const isStill = !emitter.moving && !emitter.pending;
  return status | Status.spent | (scheduleIsOver && isStill && emitter.timeScale <= 1 ? Status.idle : 0);
}
