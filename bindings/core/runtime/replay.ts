// Steps one effect alone and unheard: to prewarm it, to seek, or to catch up after sleep.

import { stayOf } from '../definition/capacity.js';
import { INSTANT, scheduledBirths } from '../definition/emission.js';
import { trailOf } from '../definition/strips.js';
import type { CheckedEmitter } from '../definition/types.js';
import { Column, Status } from '../memory/generated/layout.js';
import { spawnChildren } from './births.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';
import type { EffectPlan } from './plan.js';

/** How each emitter takes part. */
interface Pace {
  timeScaleOf(settings: CheckedEmitter): number;
  /** Only emitters with at least this `prewarm` follow their schedules. */
  readonly prewarm: number;
}

const AS_PLAYED: Pace = { timeScaleOf: (settings) => settings.timeScale, prewarm: 0 };

/** Particles that live for ever have no lifetime to bound a catching up, and are given this much of it. */
const LEAST_CATCH_UP = 1;

/** Every emitter's prewarm ends at time 0, so the longest starts first and the others join it. */
export function prewarm(effect: EffectState): void {
  const { plan } = effect;
  const starts = [...new Set(plan.emitters.map(({ settings }) => Math.min(settings.prewarm, plan.prewarm)))];
  starts.sort((a, b) => b - a);
  const children = new Set(
    plan.emitters.flatMap(({ links }) => links.map(({ child }) => plan.emitters[child].settings)),
  );
  const memory = forgetsItsPast(plan) ? longestStay(plan, () => 1) : Number.POSITIVE_INFINITY;
  for (const [i, start] of starts.entries()) {
    const timeScaleOf = (settings: CheckedEmitter) => Number(settings.prewarm >= start || children.has(settings));
    const seconds = start - (starts[i + 1] ?? 0);
    // Leaping changes the order of the particles in their arrays, which is not worth a small saving.
    replay(effect, seconds, seconds > 2 * memory ? memory : seconds, { timeScaleOf, prewarm: start });
    effect.fresh = true;
  }
  effect.time = 0;
}

/** Plays `seconds` more, at a cost that its longest lifetime bounds. */
export function catchUp(effect: EffectState, seconds: number): void {
  const { time } = effect;
  const stay = Math.max(longestStay(effect.plan, AS_PLAYED.timeScaleOf), LEAST_CATCH_UP);
  // A leap removes the living, and `emit` or an edit may have left some that outlast the definition's lifetimes.
  const left = Math.max(0, ...effect.emitters.map(longestLifeLeft));
  replay(effect, seconds, left > stay && left + stay > seconds ? seconds : stay);
  effect.time = time;
}

/** @param stepped - At least this much, at the end, is taken step by step. What comes before is one leap, with no births. */
export function replay(effect: EffectState, seconds: number, stepped = seconds, pace = AS_PLAYED): void {
  const { world } = effect;
  const { calls, replayStep, replaying } = world;
  const steps = Math.floor((seconds + INSTANT) / replayStep);
  const rest = seconds - steps * replayStep;
  const leapt = Math.max(steps - Math.ceil(stepped / replayStep) - 1, 0);
  const room = world.budget.roomFor(effect);
  try {
    world.machine.level?.prepare(-1);
    if (leapt > 0) {
      prepareStep(effect, leapt * replayStep, pace, true);
      stepAlone(effect);
    }
    const left = steps - leapt;
    for (let step = 0; step < left + Number(rest > INSTANT) && !effect.disposed; step++) {
      prepareStep(effect, step < left ? replayStep : rest, pace, false);
      if (room !== undefined) world.budget.shareWithin(effect, room, step);
      stepAlone(effect);
    }
  } finally {
    world.replaying = replaying;
    calls.simulating = false;
    effect.sync();
  }
}

function prepareStep(effect: EffectState, dt: number, pace: Pace, leaps: boolean): void {
  const { world, emitters } = effect;
  const { tick } = world;
  for (const emitter of emitters) {
    const { segment, plan } = emitter;
    const { settings } = plan;
    const waits = leaps && (settings.lifetime === 'forever' || holdsImmortals(emitter));
    const emitting = settings.enabled && !effect.stopped && settings.prewarm >= pace.prewarm;
    emitter.resumeClocks();
    segment.setPace(waits ? 0 : pace.timeScaleOf(settings), emitting, leaps ? 0 : plan.horizon);
    segment.allow(-1);
    if (leaps && !waits && pace.timeScaleOf(settings) > 0) segment.count = 0;
  }
  tick.dt = dt;
  tick.maxStep = Number.POSITIVE_INFINITY;
  tick.stepsLeft = 1;
  tick.lead = 0;
  world.publishTick();
}

function stepAlone(effect: EffectState): void {
  const { world, emitters } = effect;
  const { calls, replaying } = world;
  const { dt } = world.tick;
  world.replaying = true;
  calls.simulating = true;
  for (const emitter of emitters) if (world.machine.stepAlone(emitter.segment) & Status.dropped) emitter.noteDrops();
  spawnChildren(effect);
  if (!effect.paused) effect.time += dt * effect.timeScale;
  effect.fresh = false;
  world.replaying = replaying;
  calls.resume();
}

/** Of those that will die of age, in the effect's seconds. */
function longestLifeLeft({ segment, plan }: EmitterState): number {
  const [ages, rates] = [segment.floats(Column.age), segment.floats(Column.ageRate)];
  let longest = 0;
  for (let i = 0; i < segment.count; i++) {
    const left = (1 - ages[i]) / (rates[i] * plan.settings.timeScale);
    if (left > longest && Number.isFinite(left)) longest = left;
  }
  return longest;
}

function holdsImmortals({ segment }: EmitterState): boolean {
  return segment.floats(Column.ageRate).subarray(0, segment.count).includes(0);
}

/** The longest that a birth can leave a mark, through all its descendants, in the effect's seconds. */
function longestStay({ emitters, order }: EffectPlan, timeScaleOf: Pace['timeScaleOf']): number {
  const stays: number[] = [];
  for (const index of [...order].reverse()) {
    const { settings, widest, links } = emitters[index];
    const own = stayOf(widest) / timeScaleOf(settings);
    const fading = (trailOf(settings)?.lifetime ?? 0) / timeScaleOf(settings);
    stays[index] =
      (Number.isFinite(own) ? own : 0) +
      Math.max(Number.isFinite(fading) ? fading : 0, ...links.map(({ child }) => stays[child]));
  }
  return Math.max(0, ...stays);
}

/** Whether the living are the same whatever came before their births: only the births' numbers carry over. */
function forgetsItsPast({ emitters }: EffectPlan): boolean {
  return emitters.every(
    ({ widest: settings, links, capacity, updateHooks, emitHooks }) =>
      links.length + updateHooks.length + emitHooks.length === 0 &&
      settings.lifetime !== 'forever' &&
      settings.bursts.every(({ probability, count }) => probability === 1 && typeof count === 'number') &&
      capacity >= scheduledBirths(settings, stayOf(settings)),
  );
}
