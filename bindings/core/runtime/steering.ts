// An effect's multipliers and parameters, and how they reach its emitters. Doubles travel in arrays, since an argument
// that is one may be boxed.
import { badArgument, type Point, readColor, readPoint } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { isObject } from '../checks/json.js';
import { MAX_MAGNITUDE } from '../checks/limits.js';
import type { Color } from '../checks/types.js';
import type { Rebuild } from '../definition/binder.js';
import { PARAM_LANES, type Param, type Params } from '../definition/params.js';
import type { Headroom } from '../definition/widest.js';
import { FRACTION } from '../math/fraction.js';
import { Multiplier } from '../memory/multipliers.js';
import type { Segment } from '../memory/segment.js';
import { configure } from './configure.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';
import type { EffectPlan, Planner } from './plan.js';
import { CONVERTED, findRoute, type Route, type Write } from './routes.js';

/** What `getParam` returns: a number, `[x, y, z]` or `[r, g, b, a]`. */
export type ParamValue = number | readonly number[];

/** What `setParam` takes: a number, a vector or a colour. */
export type ParamInput = number | Point | Color;

/** Options of `add`, and properties of the effect. */
export interface Multipliers {
  /** Multiplies both rates, and the counts of bursts. 1 by default. */
  readonly rateScale?: number;
  /** Multiplies the starting speed of new particles. 1 by default. */
  readonly speedScale?: number;
  /** Multiplies the starting size of new particles. 1 by default. */
  readonly sizeScale?: number;
  /** Multiplies the lifetime of new particles. 1 by default. */
  readonly lifetimeScale?: number;
  /** Multiplies the alpha of all that is drawn. From 0 to 1, and 1 by default. */
  readonly opacity?: number;
  /** Multiplies the colour of all that is drawn. White by default. */
  readonly tint?: Color;
}

export interface SteeringOptions extends Multipliers {
  /** Values for the definition's `params`, by name. The others have their defaults. */
  readonly params?: Readonly<Record<string, ParamInput | undefined>>;
}

/** In the order of `Multiplier`. */
const MULTIPLIERS = ['rateScale', 'speedScale', 'sizeScale', 'lifetimeScale', 'opacity', 'tint'] as const;

export const STEERING_KEYS: readonly string[] = [...MULTIPLIERS, 'params'];

/** Its product with any setting is still finite when squared in float32. */
const LARGEST_SCALE = 1e4;

/** The value that is being set. */
export const incoming = new Float64Array(CONVERTED + 1);

export function refuseNumber(value: unknown, name: string): never {
  throw badArgument('a number', value, name);
}

function stageNumber(value: unknown, name: string): void {
  incoming[0] = typeof value === 'number' ? value : refuseNumber(value, name);
}

export class Steering {
  /** By `Multiplier`. */
  multipliers = [FRACTION, 1, 1, 1, 1, 1, 1, 1, 1].fill(1);
  /** The parameters' lanes, then a 1 for each that has been set, which a new definition's default must not replace. */
  values = [FRACTION];
  readonly #params: Params;
  #forHooks: object | undefined;

  /** @throws {@link MotesError} for a bad option. */
  constructor(plan: EffectPlan, options?: SteeringOptions) {
    const { defaults, byName } = plan.params;
    this.#params = plan.params;
    for (let i = 0; i < defaults.length; i++) this.values[i] = defaults[i];
    for (let i = 0; i < byName.size; i++) this.values[defaults.length + i] = 0;
    if (!options) return;
    for (const [which, name] of MULTIPLIERS.entries()) {
      if (options[name] === undefined) continue;
      if (name === 'tint') readColor(incoming, options.tint as Color, name);
      else stageNumber(options[name], name);
      this.set(undefined, which, incoming);
    }
    const { params = {} } = options;
    if (!isObject(params)) throw badArgument('an object of values by name', params, 'params');
    for (const [name, value] of Object.entries(params))
      if (value !== undefined) this.set(undefined, findRoute(plan, name), value);
  }

  /** The options that would make it again. Undefined if it is as it would be with none. */
  toOptions(): SteeringOptions | undefined {
    const { byName, defaults } = this.#params;
    const given = [...byName.values()].filter(({ index }) => this.values[defaults.length + index]);
    const entries: [string, unknown][] = MULTIPLIERS.map((name, which) => [
      name,
      name === 'tint' ? this.multipliers.slice(which) : this.multipliers[which],
    ]);
    const changed = entries.filter(([, value]) => [value].flat().some((part) => part !== 1));
    if (given.length > 0)
      changed.push(['params', Object.fromEntries(given.map((param) => [param.name, this.valueOfParam(param)]))]);
    return changed.length > 0 ? Object.fromEntries(changed) : undefined;
  }

  /** Undefined when there is nothing to steer yet, which keeps adding an effect cheap. */
  static from(plan: EffectPlan, options: SteeringOptions | undefined): Steering | undefined {
    let isNeeded = plan.params.defaults.length > 0;
    for (const key in options) isNeeded ||= STEERING_KEYS.includes(key);
    return isNeeded ? new Steering(plan, options) : undefined;
  }

  /** For another definition. A value that was set stays, if its name and type do. */
  carriedTo(plan: EffectPlan): Steering {
    if (plan.params === this.#params) return this;
    const { byName } = this.#params;
    const { params = {}, ...multipliers } = this.toOptions() ?? {};
    const kept = Object.entries(params).filter(
      ([name]) => plan.params.byName.get(name)?.type === byName.get(name)?.type,
    );
    return new Steering(plan, { ...multipliers, params: Object.fromEntries(kept) });
  }

  /** `context.params`. Its lists are reused. */
  get forHooks(): object {
    if (this.#forHooks) return this.#forHooks;
    const params = {};
    for (const param of this.#params.byName.values()) {
      const parts: number[] = [];
      Object.defineProperty(params, param.name, { enumerable: true, get: () => this.valueOfParam(param, parts) });
    }
    this.#forHooks = Object.freeze(params);
    return params;
  }

  valueOfParam({ index, width }: Param, into?: number[]): ParamValue {
    if (width === 1) return this.values[PARAM_LANES * index];
    const parts = into ?? [];
    for (let lane = 0; lane < width; lane++) parts[lane] = this.values[PARAM_LANES * index + lane];
    return parts;
  }

  /**
   * Checks a value, keeps it, and passes it on to the effect's emitters if there is one.
   *
   * This is one long method so that an engine will not inline it. Its callers then stay small enough to be inlined into
   * a game's own code, which is what spares their numbers from being boxed.
   *
   * @param value - `incoming` if it is in that array, as a multiplier always is.
   */
  set(effect: EffectState | undefined, target: Route | Multiplier, value: unknown): void {
    // An engine loads and checks a module's variable anew at each mention.
    const numbers = incoming;
    if (typeof target === 'number') {
      const max = target < Multiplier.opacity ? LARGEST_SCALE : 1;
      if (!(numbers[0] >= 0 && numbers[0] <= max))
        throw badArgument(`a number from 0 to ${max}`, numbers[0], MULTIPLIERS[target]);
      const before = effect !== undefined && needsRoom(effect.plan, target) ? this.#save() : undefined;
      const { multipliers } = this;
      if (target === Multiplier.tint) keepLanes(multipliers, target, numbers);
      else multipliers[target] = numbers[0] + 0;
      if (effect === undefined) return;
      if (before !== undefined) this.#outgrow(effect, before);
      else for (let i = 0; i < effect.plan.emitters.length; i++) effect.segmentAt(i).multiply(target, multipliers);
      return;
    }

    const { param } = target;
    const { values } = this;
    let before: number[] | undefined;
    if (param.width === 1) {
      if (value !== numbers) stageNumber(value, param.path);
      if (!(numbers[0] >= param.low && numbers[0] <= param.high)) {
        if (!(Math.abs(numbers[0]) <= MAX_MAGNITUDE)) throw badValue(param, 'a finite number', value);
        numbers[0] = Math.min(Math.max(numbers[0], param.low), param.high);
      }
      if (numbers[0] > target.ceiling && effect !== undefined) before = this.#save();
      values[target.first] = numbers[0] += 0;
    } else {
      if (value === numbers) throw badValue(param, `a ${param.type}`, value);
      if (param.width === 3) readPoint(numbers, 0, value as Point, param.path);
      else readColor(numbers, value as Color, param.path);
      keepLanes(values, target.first, numbers);
    }
    values[target.mark] = 1;
    if (effect === undefined) return;
    if (before !== undefined) {
      this.#outgrow(effect, before);
      return;
    }
    const { writes, rebuilds } = target;
    for (let i = 0; i < writes.length; i++) patch(effect.segmentAt(writes[i].emitter), writes[i], numbers);
    for (let i = 0; i < rebuilds.length; i++) this.#rebuild(effect.segmentAt(rebuilds[i].emitter), rebuilds[i]);
  }

  /** Everything at once, for an emitter with a new program or record. */
  applyTo({ effect, index, segment }: EmitterState): void {
    for (let which = 0; which <= Multiplier.opacity; which++) segment.multiply(which, this.multipliers);
    for (const { first, writes, rebuilds } of effect.plan.routes) {
      for (let lane = 0; lane < PARAM_LANES; lane++) incoming[lane] = this.values[first + lane];
      for (const write of writes) if (write.emitter === index) patch(segment, write, incoming);
      for (const rebuild of rebuilds) if (rebuild.emitter === index) this.#rebuild(segment, rebuild);
    }
  }

  /** The headroom that holds these values: `plan`'s own if that does. @param raise - From a value to its new bound. */
  headroomFor(plan: EffectPlan, raise: (value: number) => number): Headroom {
    const [rate, speed, , life] = this.multipliers;
    let { headroom } = plan;
    if (rate > plan.rateCeiling) headroom = { ...headroom, rate: raise(rate) };
    if (speed > plan.speedCeiling) headroom = { ...headroom, speed: raise(speed) };
    incoming[0] = life;
    if (outlives(plan)) headroom = { ...headroom, life: life > 1 ? raise(life) : 1 };
    for (const { name, first, ceiling } of plan.routes) {
      const value = this.values[first];
      if (value > ceiling) headroom = { ...headroom, params: { ...headroom.params, [name]: raise(value) } };
    }
    return headroom;
  }

  #save(): number[] {
    return [...this.multipliers, ...this.values];
  }

  /** Finds the room that a new value needs. In a step, that waits for its end. A refusal puts back what was `before`. */
  #outgrow(effect: EffectState, before: number[]): void {
    const { world } = effect;
    world.calls.act(() => {
      if (effect.disposed) return;
      try {
        const plan = withRoomFor(world.planner, effect.plan, effect.steering);
        configure(world, [{ effect, plan, survivors: effect.emitters }]);
      } catch (fault) {
        this.multipliers = before.splice(0, this.multipliers.length);
        this.values = before;
        throw fault;
      } finally {
        for (const emitter of effect.emitters) effect.steering?.applyTo(emitter);
      }
    });
  }

  #rebuild(segment: Segment, { template, compile }: Rebuild): void {
    segment.rewrite(template, compile(this.values));
  }
}

/** Adding 0 turns a negative zero, which a snapshot would lose, into a plain one. */
function keepLanes(list: number[], first: number, numbers: Float64Array): void {
  list[first] = numbers[0] += 0;
  list[first + 1] = numbers[1] += 0;
  list[first + 2] = numbers[2] += 0;
  list[first + 3] = numbers[3] += 0;
}

function patch(segment: Segment, write: Write, numbers: Float64Array): void {
  if (write.term !== undefined) write.term.convert(numbers, write.paramLane, write.lane);
  segment.patch(write, numbers);
}

function badValue(param: Param, what: string, value: unknown): MotesError {
  return badArgument(what, value === incoming ? incoming[0] : value, param.path);
}

/** For the multiplier in `incoming`. */
function needsRoom(plan: EffectPlan, which: Multiplier): boolean {
  if (which === Multiplier.rate) return incoming[0] > plan.rateCeiling;
  return which === Multiplier.speed ? incoming[0] > plan.speedCeiling : which === Multiplier.lifetime && outlives(plan);
}

/** Whether the `lifetimeScale` in `incoming` needs more room. Shorter lives do too, where they bunch up children's births. */
function outlives({ headroom, hasLinks }: EffectPlan): boolean {
  return incoming[0] > (headroom.life ?? 1) || (hasLinks && headroom.life === undefined && incoming[0] !== 1);
}

/** The next of 1, 1.5, 2, 4, 8 and so on. Many values only waver about 1, and unused room slows a pool. */
function nextStep(value: number): number {
  let power = 1;
  while (power < value) power *= 2;
  return power === 2 && value <= 1.5 ? 1.5 : power;
}

/**
 * The plan with room for this steering: a big step more, or just enough if a big step is over the limit.
 *
 * @param kept - Headroom from another plan, which the living may still need.
 */
export function withRoomFor(planner: Planner, plan: EffectPlan, steering: Steering | undefined, kept = plan.headroom) {
  if (!steering) return plan;
  try {
    const start = planner.widen(plan, kept);
    return planner.widen(start, steering.headroomFor(start, nextStep));
  } catch (fault) {
    if (!(fault instanceof MotesError)) throw fault;
    return planner.widen(plan, steering.headroomFor(plan, Number));
  }
}
