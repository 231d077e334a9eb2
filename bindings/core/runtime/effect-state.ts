// The inside of an effect: its emitters, clock and place, and how it starts and ends.

import { Effect } from '../api/effect.js';
import type { Emitter } from '../api/emitter.js';
import { INSTANT } from '../definition/emission.js';
import type { EffectDefinition } from '../definition/types.js';
import { EmitterAt, Status } from '../memory/generated/layout.js';
import { spawnChildren } from './births.js';
import type { Action } from './calls.js';
import type { EmitterState } from './emitter-state.js';
import { Listeners } from './listeners.js';
import type { Placement } from './placement.js';
import type { EffectPlan } from './plan.js';
import type { WorldState } from './world-state.js';

export class EffectState implements Action {
  readonly handle: Effect = new Effect(this);
  readonly world: WorldState;
  readonly id: number;
  readonly placement: Placement;
  readonly autoDispose: boolean;
  /** What it was first added with, or a snapshot's digest of that. */
  readonly origin: number | { readonly definition: EffectDefinition; readonly seed: number };
  readonly onFinished = new Listeners<Effect>();
  plan: EffectPlan;
  emitters: readonly EmitterState[] = [];
  handles: readonly Emitter[] = [];
  seed: number;
  time = 0;
  timeScale = 1;
  paused = false;
  stopped = false;
  disposed = false;
  /** It has not stepped since it started, so a move is a teleport. */
  fresh = true;
  /** `emit` has been called since it started. */
  handFed = false;
  /** Listeners have heard that it finished. */
  announced = false;
  #looksFinished = false;

  constructor(
    world: WorldState,
    id: number,
    plan: EffectPlan,
    placement: Placement,
    seed: number,
    autoDispose: boolean,
    origin?: number,
  ) {
    this.world = world;
    this.id = id;
    this.plan = plan;
    this.placement = placement;
    this.seed = seed;
    this.autoDispose = autoDispose;
    this.origin = origin ?? { definition: plan.definition, seed };
  }

  get finished(): boolean {
    const { emitters } = this;
    for (let i = 0; i < emitters.length; i++) if (emitters[i].isBusy) return false;
    return true;
  }

  /** For each emitter of a new plan, the present one of the same name. */
  namesakes(plan: EffectPlan): (EmitterState | undefined)[] {
    return plan.emitters.map(({ settings }) => this.emitters.find((old) => old.plan.settings.name === settings.name));
  }

  step(): void {
    const { emitters, world } = this;
    let status = 0;
    for (let i = 0; i < emitters.length; i++) status |= emitters[i].step();
    if (this.plan.hasLinks) {
      world.profiler?.start();
      spawnChildren(this);
      world.profiler?.lap('births');
      status = this.finished ? 0 : Status.busy;
    }
    if (!this.paused) this.time = Math.min(this.time + world.tick.dt * this.timeScale, Number.MAX_VALUE);
    this.fresh = false;
    this.#looksFinished = (status & Status.busy) === 0;
    if (!this.#looksFinished) this.announced = false;
    else if (!this.announced || this.autoDispose) world.hasNews = true;
  }

  deliverNews(): void {
    const { emitters } = this;
    for (let i = 0; i < emitters.length; i++) emitters[i].events?.deliver();
    // A hook or a listener may have brought it back to life since.
    if (!this.#looksFinished || this.disposed || !this.finished) return;
    // A snapshot that was taken in the listener holds an effect that is announced, and not yet disposed.
    if (!this.announced) {
      this.announced = true;
      this.onFinished.notify(this.handle, this.world.calls, 'finished');
    }
    if (this.autoDispose && !this.disposed && this.finished) this.dispose();
  }

  /** Passes a change of pause, stop or time scale on to the emitters. */
  syncControls(): void {
    for (const emitter of this.emitters) emitter.syncControls();
  }

  /** After the placement has changed. */
  follow(teleport: boolean): void {
    const { calls } = this.world;
    if (teleport && calls.simulating) calls.act(() => this.follow(true));
    else if (calls.simulating) calls.defer(this);
    // What was prewarmed belongs where the effect first appears.
    else if (this.fresh && this.plan.prewarm > 0 && !this.handFed && !this.stopped) calls.now(() => this.start());
    else {
      for (let i = 0; i < this.emitters.length; i++) {
        const emitter = this.emitters[i];
        this.placement.aim(emitter.storage, teleport || this.fresh || emitter.timeScale === 0);
      }
    }
  }

  /** A move that a hook asked for. */
  run(): void {
    this.follow(false);
  }

  /** Goes back to time 0, at the latest transform. */
  start(): void {
    this.time = 0;
    this.fresh = true;
    this.stopped = false;
    this.handFed = false;
    this.announced = false;
    this.#looksFinished = false;
    for (const emitter of this.emitters) emitter.start();
    if (this.plan.prewarm > 0) this.#prewarm();
  }

  /** The hooks that a replay runs would ask for another at each of its steps. */
  refuseEndlessReplay(method: string): void {
    if (this.world.replaying) this.world.calls.refuseReentry(method);
  }

  seek(seconds: number): void {
    this.start();
    this.#replay(seconds, (settings) => settings.timeScale, 0);
    this.time = seconds;
    this.fresh = seconds === 0;
  }

  dispose(): void {
    if (this.disposed) return;
    const { world } = this;
    this.disposed = true;
    // A restore may have given its id to another.
    if (world.effects.get(this.id) === this) world.effects.delete(this.id);
    world.effectsChanged();
    for (const emitter of this.emitters) emitter.dispose();
    this.emitters = [];
    world.heap.trim();
    world.onDispose.notify(this.handle, world.calls, 'dispose');
  }

  /** Every emitter's prewarm ends at time 0, so the longest starts first and the others join it. */
  #prewarm(): void {
    const starts = [
      ...new Set(this.emitters.map(({ plan }) => Math.min(plan.settings.prewarm, this.plan.prewarm))),
    ].sort((a, b) => b - a);
    const children = new Set(
      this.plan.emitters.flatMap(({ links }) => links.map(({ child }) => this.plan.emitters[child].settings)),
    );
    for (const [i, start] of starts.entries()) {
      this.#replay(
        start - (starts[i + 1] ?? 0),
        (settings) => Number(settings.prewarm >= start || children.has(settings)),
        start,
      );
    }
    this.time = 0;
    this.fresh = true;
  }

  /** Steps this effect alone and unheard. Only emitters with at least this `prewarm` follow their schedules. */
  #replay(seconds: number, timeScaleOf: (settings: EmitterState['plan']['settings']) => number, prewarm: number): void {
    const { world } = this;
    const { calls, tick, replayStep, replaying } = world;
    const steps = Math.floor((seconds + INSTANT) / replayStep);
    const rest = seconds - steps * replayStep;
    try {
      for (let step = 0; step < steps + Number(rest > INSTANT) && !this.disposed; step++) {
        for (const { storage, plan } of this.emitters) {
          storage.setDouble(EmitterAt.timeScale, timeScaleOf(plan.settings));
          if (plan.settings.prewarm < prewarm) storage.setFlag(EmitterAt.emitting, false);
        }
        tick.dt = step < steps ? replayStep : rest;
        tick.maxStep = Number.POSITIVE_INFINITY;
        tick.stepsLeft = 1;
        world.publishTick();
        world.replaying = true;
        calls.simulating = true;
        this.step();
        world.replaying = replaying;
        calls.resume();
      }
    } finally {
      world.replaying = replaying;
      calls.simulating = false;
      this.syncControls();
    }
  }
}
