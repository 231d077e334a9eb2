// The inside of a world: what its effects share, and the order of a step.

import type { Effect } from '../api/effect.js';
import type { ParticleWorld } from '../api/world.js';
import type { MotesError } from '../checks/errors.js';
import { MAX_STEPS, overLimit } from '../checks/limits.js';
import { TICK, TickAt } from '../memory/generated/layout.js';
import type { Heap } from '../memory/heap.js';
import type { Storage } from '../memory/storage.js';
import { Calls } from './calls.js';
import type { EffectState } from './effect-state.js';
import { Listeners, Subscriptions } from './listeners.js';
import { type EffectPlan, Planner } from './plan.js';
import type { Profiler } from './profiler.js';
import { type CollisionProvider, ContactFinder } from './providers.js';

/** Runs kernels on more than one thread. */
export interface Crew {
  /** Emitters with less room than this are not worth sharing out. */
  readonly threshold: number;
  run(storage: Storage, stages: number, first: number, end: number): void;
  /** `compact` over all columns. */
  compact(storage: Storage, pairs: number): void;
  /** What has gone wrong with its workers since this was last asked. */
  takeFault(): MotesError | undefined;
  dispose(): void;
}

export interface WorldSettings {
  readonly seed: number;
  readonly maxStep: number;
  readonly maxElapsed: number;
  readonly fixedStep: number | undefined;
}

/** The step under way. Doubles are passed in fields, since an argument that is one may be boxed. */
export class Tick {
  dt = 0.5;
  maxStep = 0.5;
  stepsLeft = 0.5;
  /** What the world's remainder becomes once the steps begin. */
  remainder = 0.5;
}

const REPLAY_STEP = 1 / 60;

export class WorldState {
  readonly handle: ParticleWorld;
  readonly heap: Heap;
  readonly crew: Crew | undefined;
  readonly calls: Calls;
  readonly tick = new Tick();
  readonly wind: [number, number, number] = [0, 0, 0];
  readonly providers = new Subscriptions<CollisionProvider>();
  readonly onAdd = new Listeners<Effect>();
  readonly onDispose = new Listeners<Effect>();
  readonly onBeforeUpdate = new Listeners<ParticleWorld>();
  /** In order of id. */
  readonly effects = new Map<number, EffectState>();
  settings: WorldSettings;
  planner = new Planner(new Map());
  profiler: Profiler | undefined;
  nextEffectId = 1;
  time = 0;
  /** What `update` has been given and not yet stepped, with a fixed step. */
  remainder = 0;
  disposed = false;
  /** Some effect has events to deliver, or has finished. */
  hasNews = false;
  /** Prewarming or seeking, which no listener hears of. */
  replaying = false;
  #list: readonly EffectState[] | undefined;
  #handles: readonly Effect[] | undefined;
  #contactFinder: ContactFinder | undefined;
  readonly #warned = new Set<string>();

  constructor(
    handle: ParticleWorld,
    settings: WorldSettings,
    heap: Heap,
    crew: Crew | undefined,
    onWarning: (warning: MotesError) => void,
  ) {
    this.handle = handle;
    this.settings = settings;
    this.heap = heap;
    this.crew = crew;
    this.calls = new Calls(onWarning);
  }

  /** A copy, so that it can be walked while effects come and go. */
  get list(): readonly EffectState[] {
    this.#list ??= [...this.effects.values()];
    return this.#list;
  }

  get handles(): readonly Effect[] {
    this.#handles ??= Object.freeze(this.list.map((effect) => effect.handle));
    return this.#handles;
  }

  get contactFinder(): ContactFinder {
    this.#contactFinder ??= new ContactFinder(this);
    return this.#contactFinder;
  }

  /** The step that prewarming and seeking take. */
  get replayStep(): number {
    return this.settings.fixedStep ?? REPLAY_STEP;
  }

  /** A handle that is kept must not keep an arena alive, as the views in the providers' context would. */
  releaseMemory(): void {
    this.heap.arenas = [];
    this.#contactFinder = undefined;
  }

  effectsChanged(): void {
    this.#list = undefined;
    this.#handles = undefined;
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
    const { dt, maxStep } = tick;
    this.profiler?.reset();
    calls.enter();
    try {
      this.onBeforeUpdate.notify(this.handle, calls, 'beforeUpdate');
      // Not sooner: a snapshot that the listener takes must hold none of this update.
      this.remainder = tick.remainder;
      for (let left = steps; left > 0 && !this.disposed; left--) {
        // A listener's seek or prewarm uses the tick too.
        tick.dt = dt;
        tick.maxStep = maxStep;
        tick.stepsLeft = left;
        this.#step();
      }
    } finally {
      calls.simulating = false;
      calls.raise(this.crew?.takeFault());
      calls.leave();
    }
  }

  /** Tells every arena of the step that is about to be taken. */
  publishTick(): void {
    const { tick, wind } = this;
    const { arenas } = this.heap;
    for (let i = 0; i < arenas.length; i++) {
      const { f32, f64 } = arenas[i];
      f64[(TICK + TickAt.dt) >> 3] = tick.dt;
      f64[(TICK + TickAt.maxStep) >> 3] = tick.maxStep;
      f64[(TICK + TickAt.stepsLeft) >> 3] = tick.stepsLeft;
      // The array is the user's to write to, also from a listener in the middle of an update.
      for (let axis = 0; axis < 3; axis++)
        f32[((TICK + TickAt.wind) >> 2) + axis] = Math.abs(wind[axis]) <= 1e15 ? wind[axis] + 0 : 0;
    }
  }

  #step(): void {
    const { list, calls } = this;
    this.publishTick();
    this.time = Math.min(this.time + this.tick.dt, Number.MAX_VALUE);
    calls.simulating = true;
    for (let i = 0; i < list.length; i++) list[i].step();
    calls.resume();
    if (!this.hasNews) return;
    this.hasNews = false;
    this.profiler?.start();
    for (let i = 0; i < list.length; i++) list[i].deliverNews();
    this.profiler?.lap('events');
  }
}
