// The busiest that steering can make an emitter. Capacities, horizons and replays allow for that.
import { extentOf } from '../checks/curves.js';
import type { Value } from '../checks/types.js';
import { findBuiltIn } from '../modules/built-ins.js';
import { peakOf } from '../modules/parameters.js';
import { PARAM_LANES, type Params, substitute, type Term, termsIn } from './params.js';
import { type CheckedEmitter, enabledModules, type ModuleSettings } from './types.js';

/** How far an effect has been steered upwards, rounded up. It never shrinks. */
export interface Headroom {
  /** Bounds on `rateScale`, `speedScale` and `lifetimeScale`. Each is left out until it matters. */
  readonly rate?: number;
  readonly speed?: number;
  readonly life?: number;
  /** Bounds on the parameters that have no max, by name. */
  readonly params?: Readonly<Record<string, number>>;
}

export const NO_HEADROOM: Headroom = {};

export function ceilingOf({ param }: Term, params: Params, headroom: Headroom): number {
  const raised = headroom.params && Object.hasOwn(headroom.params, param.name) ? headroom.params[param.name] : 0;
  return Math.max(raised, params.defaults[PARAM_LANES * param.index], 1);
}

/** Whether its particles have more children the faster they go. */
export function leavesByDistance(emitter: CheckedEmitter): boolean {
  return enabledModules(emitter, 'subEmitter').some((link) => link.on === 'life' && link.rateOverDistance);
}

/** The modules whose numbers bear on how many children there are. */
function bearsOnChildren(emitter: CheckedEmitter, { type }: ModuleSettings): boolean {
  return (
    type === 'subEmitter' || (leavesByDistance(emitter) && (type === 'nozzle' || findBuiltIn(type)?.stage === 'force'))
  );
}

/** Those that a capacity depends on. */
export function capacityTerms(emitter: CheckedEmitter): Term[] {
  const { rate, rateOverDistance, lifetime } = emitter;
  const modules = emitter.modules.filter((module) => bearsOnChildren(emitter, module));
  const speed = leavesByDistance(emitter) ? emitter.speed : 0;
  return termsIn({ rate, rateOverDistance, lifetime, speed, modules }).filter(({ width }) => width === 1);
}

/** @param template - The emitter with its terms. @param settings - The same, with values. */
export function widestOf(template: CheckedEmitter, settings: CheckedEmitter, params: Params, headroom: Headroom) {
  const { rate: rateScale = 1, speed: speedScale = 1, life } = headroom;
  if (rateScale === 1 && speedScale === 1 && life === undefined && template === settings) return settings;
  const end = <T>(value: T, side: number) =>
    substitute(value, (term) => term.extent(ceilingOf(term, params, headroom))[side]);
  const strongest = <T>(value: T) =>
    substitute(value, (term) =>
      term.width > 1 ? term.valueAt(params.defaults) : term.peak(ceilingOf(term, params, headroom)),
    );
  const widest: CheckedEmitter = {
    ...settings,
    speed: leavesByDistance(template) ? speedScale * peakOf(strongest(template.speed)) : settings.speed,
    modules: template.modules.map((module, at) =>
      bearsOnChildren(template, module) ? strongest(module) : settings.modules[at],
    ),
    rate: end(template.rate, 1),
    rateOverDistance: end(template.rateOverDistance, 1),
    drag: end(template.drag, 1),
    leastDrag: end(template.drag, 0),
    rateScale,
    trailScale: rateScale * (life ?? 1),
  };
  const { lifetime } = template;
  if (lifetime === 'forever' || (life === undefined && lifetime === settings.lifetime)) return widest;
  const [min, max] = [0, 1].map((side) => extentOf(end<Value>(lifetime, side))[side]);
  // When lives shorten, the old and the young die together.
  return { ...widest, lifetime: life === undefined ? { min, max } : { min: 0, max: max * life } };
}
