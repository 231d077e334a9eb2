// How many particles an emitter must hold so that its own schedule and its parents never drop a birth.
import { extentOf } from '../checks/curves.js';
import { MotesError } from '../checks/errors.js';
import { MAX_CAPACITY, overLimit } from '../checks/limits.js';
import { findBuiltIn } from '../modules/built-ins.js';
import { type LifeRates, lifeRates } from '../modules/sub-emitter.js';
import { longestLife, scheduledBirths } from './emission.js';
import { likelyTopSpeed } from './top-speed.js';
import { type CheckedEmitter, enabledModules } from './types.js';

/** For births that no definition can foresee: by `emit`, or by distance. */
const UNFORESEEN = 1024;

/** Age is float32, so a particle may outlive its lifetime a little. */
const AGE_SLACK = 1.01;

/** Within a step this long, even a particle that dies at once is born, so that its events happen. */
const LONGEST_FRAME = 1 / 15;

/** Children appear up to a step late, and `update` never takes more than this by default. */
const LATENESS = 0.25;

/** A time scale lengthens steps. Past this one, the steps themselves are taken to be shorter. */
const FASTEST = 16;

/** The bounces that are allowed for in a life, when nothing in the collision module bounds them. */
const USUAL_BOUNCES = 8;

/** Modules of these stages never end a life early. Any other might. */
const HARMLESS_STAGES: readonly unknown[] = ['shape', 'rotation', 'appearance', 'children'];

/**
 * What one emitter's schedule gives rise to in a descendant. The births there within any `seconds` come from
 * births that were scheduled within `pace * seconds + blur + leeway`.
 */
interface Lineage {
  /** Descendants for each scheduled birth. */
  readonly each: number;
  readonly pace: number;
  /** The most by which two descendants' delays can differ. It adds up from generation to generation. */
  readonly blur: number;
  /** More, for one ancestor that the program kills, or one very long step. It does not add up. */
  readonly leeway: number;
}

/** A bound on an emitter's births: by the schedules that they descend from, `extra` at any moment, and `steady` each second. */
interface Supply {
  readonly lineages: ReadonlyMap<CheckedEmitter, Lineage>;
  readonly extra: number;
  readonly steady: number;
}

/** @param order - Parents first. Only these get a capacity, so it must hold all their ancestors. */
export function deriveCapacities(emitters: readonly CheckedEmitter[], order: readonly number[]): number[] {
  const capacities: number[] = [];
  const supplies: Supply[] = [];
  for (const index of order) {
    const emitter = emitters[index];
    // With a capacity of its own, the bound serves only its children.
    const stay = emitter.capacity === undefined ? stayOf(emitter) : LONGEST_FRAME;
    const inherited: Supply[] = [];
    for (let at = 0; at < emitters.length; at++)
      for (const link of enabledModules(emitters[at], 'subEmitter'))
        if (link.emitter === emitter.name)
          inherited.push(supplyThrough(link, supplies[at], capacities[at], emitters[at], emitter, stay));
    supplies[index] = inherited.reduce(merge, ownSupply(emitter, inherited.length > 0));
    capacities[index] = checked(emitter.capacity ?? Math.max(1, birthsWithin(supplies[index], stay)), index);
  }
  return capacities;
}

function checked(capacity: number, index: number): number {
  const path = `emitters[${index}].capacity`;
  if (!Number.isFinite(capacity)) {
    throw new MotesError('missing-value', 'required, since particles that live forever are born without end.', {
      path,
    });
  }
  if (capacity <= MAX_CAPACITY) return capacity;
  throw overLimit(
    MAX_CAPACITY,
    `particles in an emitter (its births need ${capacity}; set a capacity, or make fewer)`,
    path,
  );
}

/** A bound on the births that one link gives a child, from one on its parent's births and from that one's capacity. */
function supplyThrough(
  link: LifeRates & { on: string; count: number },
  parents: Supply,
  capacity: number,
  parent: CheckedEmitter,
  child: CheckedEmitter,
  stay: number,
): Supply {
  const { on, count } = link;
  if (on === 'life') return alongPaths(link, parents, capacity, parent, child, stay);
  const each = count * (on === 'collision' ? hitsInLife(parent) : 1);
  // Events come from those born not long before, and also from no more than the living and the newborn.
  const byAge = passOn(afterLife(parents, parent, on), parent, child, each);
  const byRoom = passOn({ ...parents, extra: parents.extra + capacity }, parent, child, each);
  return birthsWithin(byAge, stay) < birthsWithin(byRoom, stay) ? byAge : byRoom;
}

/** A life link's events come from no more parents than fit, and from each for no longer than it lives. */
function alongPaths(
  link: LifeRates & { count: number },
  parents: Supply,
  capacity: number,
  parent: CheckedEmitter,
  child: CheckedEmitter,
  stay: number,
): Supply {
  const rates = lifeRates(link);
  const rate = rates.rate + rates.rateOverDistance * likelyTopSpeed(parent);
  const byRoom = passOn({ lineages: new Map(), extra: capacity, steady: capacity * rate }, parent, child, link.count);
  const each = link.count * Math.ceil(rate * stayOf(parent));
  if (!Number.isFinite(each)) return byRoom;
  const byAge = passOn(afterLife(parents, parent, 'life'), parent, child, each);
  return birthsWithin(byAge, stay) <= birthsWithin(byRoom, stay) ? byAge : byRoom;
}

function birthsWithin({ lineages, extra, steady }: Supply, seconds: number): number {
  let births = extra + (steady && Math.ceil(steady * seconds));
  for (const [source, { each, pace, blur, leeway }] of lineages)
    births += each * scheduledBirths(source, pace * seconds + blur + leeway);
  return births;
}

function ownSupply(emitter: CheckedEmitter, hasParents: boolean): Supply {
  const isScheduled = scheduledBirths(emitter, LONGEST_FRAME) > 0;
  const unforeseen = Math.ceil(UNFORESEEN * (emitter.rateOverDistance > 0 ? (emitter.trailScale ?? 1) : 1));
  return {
    lineages: new Map(isScheduled ? [[emitter, { each: 1, pace: 1, blur: 0, leeway: 0 }]] : []),
    extra: emitter.rateOverDistance > 0 || !(isScheduled || hasParents) ? (emitter.capacity ?? unforeseen) : 0,
    steady: 0,
  };
}

function merge(first: Supply, second: Supply): Supply {
  const lineages = new Map(first.lineages);
  for (const [source, next] of second.lineages) {
    const { each, pace, blur, leeway } = lineages.get(source) ?? { ...next, each: 0 };
    lineages.set(source, {
      each: each + next.each,
      pace: Math.max(pace, next.pace),
      blur: Math.max(blur, next.blur),
      leeway: Math.max(leeway, next.leeway),
    });
  }
  return { lineages, extra: first.extra + second.extra, steady: first.steady + second.steady };
}

/** From a bound on a parent's births to one on its events. */
function afterLife(supply: Supply, parent: CheckedEmitter, on: string): Supply {
  const latest = stayOf(parent);
  const earliest = on === 'death' ? Math.min(shortestLife(parent) / AGE_SLACK, latest) : 0;
  const [spread, spare] = on === 'birth' ? [0, latest] : [latest - earliest, earliest];
  const extra = supply.extra + (supply.steady && Math.ceil(supply.steady * spread));
  return mapLineages({ ...supply, extra }, (lineage) => ({
    ...lineage,
    blur: lineage.blur + lineage.pace * spread,
    leeway: Math.max(lineage.leeway, lineage.pace * spare),
  }));
}

/** From a bound on a parent's events to one on its child's births. */
function passOn(events: Supply, parent: CheckedEmitter, child: CheckedEmitter, each: number): Supply {
  if (each === 0) return { lineages: new Map(), extra: 0, steady: 0 };
  const pace = paceOf(parent, child);
  const lateness = LATENESS * Math.max(pace, Math.min(parent.timeScale, FASTEST));
  const extra = each * (events.extra + Math.ceil(events.steady * lateness));
  return mapLineages({ ...events, extra, steady: each * pace * events.steady }, (lineage) => ({
    ...lineage,
    each: each * lineage.each,
    pace: pace * lineage.pace,
    blur: lineage.blur + lineage.pace * lateness,
  }));
}

function mapLineages({ lineages, ...rest }: Supply, change: (lineage: Lineage) => Lineage): Supply {
  return { lineages: new Map(Array.from(lineages, ([source, lineage]) => [source, change(lineage)])), ...rest };
}

function shortestLife({ lifetime, modules }: CheckedEmitter): number {
  const isSafe = modules.every(({ type, enabled }) => !enabled || HARMLESS_STAGES.includes(findBuiltIn(type)?.stage));
  return isSafe && lifetime !== 'forever' ? extentOf(lifetime)[0] : 0;
}

/** The longest that a particle takes up room. */
export function stayOf(emitter: CheckedEmitter): number {
  return Math.max(longestLife(emitter) * AGE_SLACK, LONGEST_FRAME);
}

/** Births longer than this before the end of a step are numbered and skipped. */
export function horizonOf(emitter: CheckedEmitter, capacity: number): number {
  const life = longestLife(emitter);
  return life < LONGEST_FRAME && scheduledBirths(emitter, LONGEST_FRAME) <= capacity ? LONGEST_FRAME : life;
}

/** The parent's seconds in one of the child's. Prewarming runs both at the same pace, and freezing asks for no room. */
function paceOf(parent: CheckedEmitter, child: CheckedEmitter): number {
  return child.timeScale > 0 ? Math.max(parent.timeScale / child.timeScale, 1) : 1;
}

function hitsInLife(emitter: CheckedEmitter): number {
  const bounds = enabledModules(emitter, 'collision').map(({ kill, lifetimeLoss }) => {
    if (kill) return 1;
    return lifetimeLoss > 0 ? Math.min(Math.ceil(1 / lifetimeLoss), 4 * USUAL_BOUNCES) : USUAL_BOUNCES;
  });
  return Math.max(1, ...bounds);
}
