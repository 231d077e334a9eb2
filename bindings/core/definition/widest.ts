// The busiest that steering can make an emitter. Capacities, horizons and replays allow for that.
import { extentOf } from '../checks/curves.js';
import type { Value } from '../checks/types.js';
import { PARAM_LANES, type Params, substitute, type Term, termsIn } from './params.js';
import type { CheckedEmitter } from './types.js';

/** How far an effect has been steered upwards, rounded up. It never shrinks. */
export interface Headroom {
  /** Bounds on `rateScale` and `lifetimeScale`. Each is left out until it matters. */
  readonly rate?: number;
  readonly life?: number;
  /** Bounds on the parameters that have no max, by name. */
  readonly params?: Readonly<Record<string, number>>;
}

export const NO_HEADROOM: Headroom = {};

export function ceilingOf({ param }: Term, params: Params, headroom: Headroom): number {
  const raised = headroom.params && Object.hasOwn(headroom.params, param.name) ? headroom.params[param.name] : 0;
  return Math.max(raised, params.defaults[PARAM_LANES * param.index], 1);
}

export function scheduleTerms({ rate, rateOverDistance, lifetime }: CheckedEmitter): Term[] {
  return termsIn({ rate, rateOverDistance, lifetime });
}

/** @param template - The emitter with its terms. @param settings - The same, with values. */
export function widestOf(template: CheckedEmitter, settings: CheckedEmitter, params: Params, headroom: Headroom) {
  const { rate: rateScale = 1, life } = headroom;
  if (rateScale === 1 && life === undefined && template === settings) return settings;
  const end = <T>(value: T, side: number) =>
    substitute(value, (term) => term.extent(ceilingOf(term, params, headroom))[side]);
  const widest: CheckedEmitter = {
    ...settings,
    rate: end(template.rate, 1),
    rateOverDistance: end(template.rateOverDistance, 1),
    drag: end(template.drag, 1),
    rateScale,
    trailScale: rateScale * (life ?? 1),
  };
  const { lifetime } = template;
  if (lifetime === 'forever' || (life === undefined && lifetime === settings.lifetime)) return widest;
  const [min, max] = [0, 1].map((side) => extentOf(end<Value>(lifetime, side))[side]);
  // When lives shorten, the old and the young die together.
  return { ...widest, lifetime: life === undefined ? { min, max } : { min: 0, max: max * life } };
}
