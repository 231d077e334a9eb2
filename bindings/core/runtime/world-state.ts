// The inside of a world: what its effects share, and the order of a step.
import type { MotesError } from '../checks/errors.js';
import { MAX_STEPS, overLimit } from '../checks/limits.js';
import { FRACTION } from '../math/fraction.js';
import { Slots } from '../memory/arrays.js';
import type { Machine } from '../memory/machine.js';
import { spawnChildren } from './births.js';
import { Budget } from './budget.js';
import { Calls } from './calls.js';
import { EffectClocks, IdleClocks } from './clocks.js';
import { EffectQueue } from './effect-queue.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';
import { Listeners, Subscriptions } from './listeners.js';
import { PhaseCalls } from './phase-calls.js';
import { type EffectPlan, Planner } from './plan.js';
import type { Profiler } from './profiler.js';
import { ContactFinder, type Provider } from './providers.js';
import { Sleep } from './sleep.js';

export interface WorldSettings {
  readonly seed: number;
  readonly maxStep: number;
  readonly maxElapsed: number;
  readonly fixedStep: number | undefined;
}

/** Makes the public handles, which the runtime passes on to the user's code and never looks into. */
export interface HandleMaker {
  effect(state: EffectState): object;
  emitter(state: EmitterState): object;
  particles(state: EmitterState): object;
}

/** The step under way. Doubles are passed in fields, since an argument that is one may be boxed. */
class Tick {
  dt = FRACTION;
  maxStep = FRACTION;
  stepsLeft = FRACTION;
  /** What the world's remainder becomes once the steps begin. */
  remainder = FRACTION;
  /** How many steps the frame is past the last of this update's. */
  lead = FRACTION;
  alpha = FRACTION;
  /** The latest update was too short for a fixed step. */
  hasIdled = false;
  followsIdle = false;
  readonly origin: [number, number, number] = [0, 0, 0];
}

const REPLAY_STEP = 1 / 60;

const stepInOrder = (effect: EffectState): void => effect.stepInOrder();
const review = (effect: EffectState): void => effect.review();
const deliverNews = (effect: EffectState): void => effect.deliverNews();

export class WorldState {
  readonly handle: object;
  readonly make: HandleMaker;
  readonly machine: Machine;
  readonly calls: Calls;
  readonly tick = new Tick();
  readonly wind: [number, number, number] = [0, 0, 0];
  readonly providers = new Subscriptions<Provider>();
  readonly onAdd = new Listeners<object>();
  readonly onDispose = new Listeners<object>();
  readonly onBeforeUpdate = new Listeners<object>();
  /** For views: an effect has come or gone, or its emitters or their settings have changed. None of the user's code. */
  readonly onReshape = new Subscriptions<(effect: EffectState) => void>();
  /** The sum of all shifts of the origin. */
  readonly origin = this.tick.origin;
  /** For whatever keeps positions in the world: it must subtract this vector from them. None of the user's code. */
  readonly onShift = new Subscriptions<(shift: readonly number[]) => void>();
  /** In order of id. */
  readonly effects = new Map<number, EffectState>();
  /** By slot. */
  readonly emitters: (EmitterState | undefined)[] = [];
  readonly effectSlots = new Slots();
  readonly effectClocks = new EffectClocks();
  readonly idleClocks = new IdleClocks();
  readonly sleep = new Sleep(this);
  readonly budget = new Budget();
  /** Effects whose steps run the user's code. They are in no pool, and are stepped after the pools, oldest first. */
  readonly inOrder = new EffectQueue(1);
  /** Pooled effects with events that sub-emitters have yet to follow. */
  readonly withChildrenDue = new EffectQueue(2);
  /** Effects that may have finished, or come back to life. */
  readonly toReview = new EffectQueue(4);
  /** Effects with something to tell listeners. */
  readonly withNews = new EffectQueue(8);
  settings: WorldSettings;
  planner: Planner;
  profiler: Profiler | undefined;
  nextEffectId = 1;
  time = 0;
  /** How many steps have begun. */
  steps = 0;
  /** What `update` has been given and not yet stepped, with a fixed step. */
  remainder = 0;
  disposed = false;
  /** Prewarming, seeking or catching up, which no listener hears of. */
  replaying = false;
  #list: readonly EffectState[] | undefined;
  #handles: readonly object[] | undefined;
  #contactFinder: ContactFinder | undefined;
  readonly #warned = new Set<string>();

  constructor(
    handle: object,
    make: HandleMaker,
    settings: WorldSettings,
    machine: Machine,
    onWarning: (warning: MotesError) => void,
    interpolates: boolean,
  ) {
    this.planner = new Planner(new Map(), interpolates);
    this.handle = handle;
    this.make = make;
    this.settings = settings;
    this.machine = machine;
    this.calls = new Calls(onWarning);
    machine.runtime = new PhaseCalls(this);
  }

  /** A copy, so that it can be walked while effects come and go. */
  get list(): readonly EffectState[] {
    this.#list ??= [...this.effects.values()];
    return this.#list;
  }

  get handles(): readonly object[] {
    this.#handles ??= Object.freeze(this.list.map((effect) => effect.handle));
    return this.#handles;
  }

  get contactFinder(): ContactFinder {
    this.#contactFinder ??= new ContactFinder(this);
    return this.#contactFinder;
  }

  /** How far the frame is past the last fixed step, as a share of one. */
  get alpha(): number {
    const { fixedStep } = this.settings;
    return fixedStep === undefined ? 1 : Math.min(this.remainder / fixedStep, 1);
  }

  /** The step that prewarming and seeking take. */
  get replayStep(): number {
    return this.settings.fixedStep ?? REPLAY_STEP;
  }

  /** A handle that is kept must not keep an arena alive, as the views in the providers' context would. */
  releaseMemory(): void {
    this.machine.heap.arenas = [];
    this.machine.level = undefined;
    this.#contactFinder = undefined;
  }

  effectsChanged(): void {
    this.#list = undefined;
    this.#handles = undefined;
  }

  reshaped(effect: EffectState): void {
    const { entries } = this.onReshape;
    for (let i = 0; i < entries.length; i++) entries[i].item(effect);
  }

  /** With the first provider or without the last, those who ask them change how they are stepped. */
  providersChanged(): void {
    if (this.providers.entries.length <= 1) this.syncAskers();
  }

  syncAskers(): void {
    this.calls.act(() => {
      for (const effect of this.list) if (effect.plan.asksProviders) effect.sync();
    });
  }

  checkReplayLength(seconds: number, path: string, { fixedStep = REPLAY_STEP } = this.settings): void {
    if (seconds / fixedStep > MAX_STEPS) throw overLimit(MAX_STEPS, 'steps in one call', path);
  }

  checkPrewarm(plan: EffectPlan, settings = this.settings): void {
    const longest =
      plan.prewarm > 0 ? plan.emitters.findIndex(({ settings }) => settings.prewarm === plan.prewarm) : -1;
    if (longest >= 0) this.checkReplayLength(plan.prewarm, `emitters[${longest}].prewarm`, settings);
  }

  /** Each warning is given once in a world, however many effects share the cause. */
  warnOf(plan: EffectPlan): void {
    for (const warning of plan.warnings) {
      const key = warning.code === 'unknown-plugin' ? warning.reason : `${plan.name} ${warning.message}`;
      if (!this.#warned.has(key)) this.calls.warn(warning);
      this.#warned.add(key);
    }
  }

  /** Takes `steps` steps of `tick.dt`, over which the effects' pending moves are spread. */
  advance(steps: number): void {
    const { calls, tick } = this;
    const { dt, maxStep, lead } = tick;
    this.profiler?.reset();
    calls.enter();
    try {
      this.onBeforeUpdate.notify(this.handle, calls, 'beforeUpdate');
      this.machine.level?.prepare(steps);
      this.sleep.settle();
      tick.followsIdle = tick.hasIdled;
      // Not sooner: a snapshot that the listener takes must hold none of this update.
      if (steps > 0 || tick.remainder > this.remainder) tick.hasIdled = steps === 0;
      this.remainder = tick.remainder;
      if (steps === 0) this.publishTick();
      for (let left = steps; left > 0 && !this.disposed; left--) {
        // A listener's seek or prewarm uses the tick too.
        tick.dt = dt;
        tick.maxStep = maxStep;
        tick.stepsLeft = left;
        tick.lead = lead;
        this.#step();
      }
    } finally {
      calls.simulating = false;
      calls.raise(this.machine.crew.takeFault());
      calls.leave();
    }
  }

  publishTick(): void {
    const { fixedStep } = this.settings;
    this.tick.alpha = this.planner.interpolates && fixedStep !== undefined ? this.remainder / fixedStep : 1;
    this.machine.publish(this.tick, this.wind, this.profiler !== undefined);
    this.profiler?.start();
  }

  #step(): void {
    const { calls, tick } = this;
    this.publishTick();
    this.steps++;
    this.time = Math.min(this.time + tick.dt, Number.MAX_VALUE);
    this.budget.shareOut(this);
    this.idleClocks.advance(tick);

    calls.simulating = true;
    this.machine.level?.beginStep();
    this.machine.stepPools();
    this.withChildrenDue.drain(spawnChildren);
    this.profiler?.lap('births');
    this.inOrder.sort();
    this.inOrder.drain(stepInOrder);
    this.machine.level?.endStep();
    this.effectClocks.advance(tick, this.effectSlots.end);
    this.toReview.drain(review);
    calls.resume();

    this.sleep.ringAlarms();
    if (this.withNews.isEmpty) return;
    this.profiler?.start();
    this.withNews.sort();
    this.withNews.drain(deliverNews);
    this.profiler?.lap('events');
  }
}
