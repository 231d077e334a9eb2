import { isSameJson } from '../checks/json.js';
import { MAX_CAPACITY } from '../checks/limits.js';
import { stayOf } from '../definition/capacity.js';
import { lastBirth, rateStretches, scheduledBirths } from '../definition/emission.js';
import { Column } from '../memory/generated/layout.js';
import type { EmitterState } from './emitter-state.js';
import type { EmitterPlan } from './plan.js';

const SCHEDULE = ['rate', 'bursts', 'lifetime', 'duration', 'loop', 'rateScale'] as const;

/** Each slice of a lifetime is shorter than the slack in a derived capacity, so a steady stream asks for no more. */
const SLICES = 128;

const LEAST_GROWTH = 1.5;

/**
 * How many times over the living ancestors of an emitter fill the room that their new schedules would give them. Those
 * left from a busier schedule have children too.
 */
export function crowdingOf(
  plans: readonly EmitterPlan[],
  living: readonly (EmitterState | undefined)[],
  child: number,
): number {
  let most = 1;
  for (const [parent, { links, capacity, widest }] of plans.entries()) {
    if (!links.some((link) => link.child === child)) continue;
    const isFed = plans.some((plan) => plan.links.some((link) => link.child === parent));
    const usual = (!isFed && widest.rateOverDistance === 0 && scheduledBirths(widest, stayOf(widest))) || capacity;
    most = Math.max(
      most,
      (living[parent]?.segment.count ?? 0) / Math.min(usual, capacity),
      crowdingOf(plans, living, parent),
    );
  }
  return most;
}

/** A derived capacity grows only when it must, then by a big step, and never shrinks: a change costs the user their views. */
export function capacityAfterEdit(emitter: EmitterState, plan: EmitterPlan, crowding: number): number {
  if (plan.settings.capacity !== undefined) return plan.settings.capacity;
  const { capacity } = emitter;
  const needed = Math.max(neededAfterEdit(emitter, plan), Math.ceil(crowding * plan.capacity));
  return needed > capacity ? Math.min(Math.max(needed, Math.ceil(LEAST_GROWTH * capacity)), MAX_CAPACITY) : capacity;
}

function neededAfterEdit(emitter: EmitterState, plan: EmitterPlan): number {
  const { segment } = emitter;
  const { widest: settings } = plan;
  let capacity = Math.max(emitter.capacity, plan.capacity);
  if (SCHEDULE.every((key) => isSameJson(settings[key], emitter.plan.widest[key]))) return capacity;
  const stretches = rateStretches(settings);
  if (segment.loopTime >= lastBirth(settings, stretches)) return capacity;

  // Those born under the old schedule stay on while the new one fills the room that it was sized for.
  const slice = stayOf(settings) / SLICES;
  const [ages, ageRates] = [segment.floats(Column.age), segment.floats(Column.ageRate)];
  const deaths = new Int32Array(SLICES);
  let staying = segment.count;
  for (let i = 0; i < staying; i++)
    deaths[Math.min(Math.max((1 - ages[i]) / ageRates[i] / slice, 0), SLICES - 1) | 0]++;
  // A stream's bound allows for a birth at both ends of the window, and the one at this end has happened.
  const born = Number(stretches.some((rate, i) => i % 2 === 1 && rate > 0));
  for (const [at, dying] of deaths.entries()) {
    capacity = Math.max(capacity, staying + scheduledBirths(settings, (at + 1) * slice, stretches) - born);
    staying -= dying;
  }
  return capacity;
}
