// The inside of an effect: its emitters, clock and place, and how it starts and ends.

import type { EffectDefinition } from '../definition/types.js';
import { Sight } from '../memory/directory.js';
import { Status } from '../memory/generated/layout.js';
import type { Numbers } from '../memory/record.js';
import type { Segment } from '../memory/segment.js';
import { spawnChildren } from './births.js';
import type { Action } from './calls.js';
import type { EmitterState } from './emitter-state.js';
import type { Listeners } from './listeners.js';
import type { Placement } from './placement.js';
import type { EffectPlan, EmitterPlan } from './plan.js';
import { prewarm, replay } from './replay.js';
import type { Offscreen } from './sleep.js';
import { Steering } from './steering.js';
import type { WorldState } from './world-state.js';

/** The options of `add` that hold for an effect's whole life. */
export interface Terms {
  readonly autoDispose: boolean;
  readonly offscreen: Offscreen;
  /** Undefined for no limit. */
  readonly maxDistance: number | undefined;
  readonly priority: number;
}

const isFrozen = ({ settings }: EmitterPlan): boolean => settings.timeScale === 0;

const NO_EMITTERS: readonly EmitterState[] = [];

/** What user code has not asked for is never made, since the collector must copy all that a new effect keeps. */
export class EffectState implements Action {
  // Steering reads these four, so they share a cache line.
  disposed = false;
  plan: EffectPlan;
  /** That of `emitters[0]`. The way round through the list would cost steering three cache misses. */
  firstSegment: Segment | undefined;
  /** Undefined until it is steered, unless it has parameters. */
  steering: Steering | undefined;

  readonly handle: object;
  readonly world: WorldState;
  readonly id: number;
  readonly placement: Placement;
  readonly terms: Terms;
  /** The definition that it was first added with, or a snapshot's digest of that and `firstSeed`. */
  readonly origin: EffectDefinition | number;
  readonly firstSeed: number;
  onFinished: Listeners<object> | undefined;
  /** Its number in the world's dense tables, from `open` until it is disposed of. */
  slot = -1;
  emitters = NO_EMITTERS;
  seed: number;
  timeScale = 1;
  paused = false;
  stopped = false;
  visible = true;
  /** Its `time` when it fell asleep. Undefined while it is awake. */
  asleepSince: number | undefined;
  /** `emit` has been called since it started. */
  handFed = false;
  /** Listeners have heard that it finished. */
  announced = false;
  /** Some emitter of it cannot be pooled. Its hooks may read the others, so all are stepped in the definition's order. */
  needsOrder = false;
  /** A bit for each of the world's queues that it is in. */
  queued = 0;
  /** What births inherit, when the program has said so. */
  velocity: Float64Array | undefined;
  #handles: readonly object[] | undefined;
  /** Those that it had when it was disposed of, which it still lists. */
  #lastEmitters = NO_EMITTERS;
  #freshAtStep: number;
  /** The world's steps pass it by. */
  #isFrozen = false;
  /** None of its emitters is frozen. */
  #isPlaying = false;
  #looksFinished = false;
  /** Its `time`, once it has given up its slot. */
  #lastTime = 0;

  constructor(
    world: WorldState,
    id: number,
    plan: EffectPlan,
    placement: Placement,
    seed: number,
    terms: Terms,
    origin?: number,
  ) {
    this.world = world;
    this.id = id;
    this.plan = plan;
    this.placement = placement;
    this.seed = seed;
    this.terms = terms;
    this.origin = origin ?? plan.definition;
    this.firstSeed = seed;
    this.handle = world.make.effect(this);
    this.#freshAtStep = world.steps;
  }

  get handles(): readonly object[] {
    this.#handles ??= Object.freeze((this.disposed ? this.#lastEmitters : this.emitters).map(({ handle }) => handle));
    return this.#handles;
  }

  get time(): number {
    return this.slot < 0 ? this.#lastTime : this.world.effectClocks.times[this.slot];
  }

  set time(time: number) {
    if (this.slot >= 0) this.world.effectClocks.times[this.slot] = time;
  }

  /** It has not stepped since it started, so a move is a teleport. */
  get fresh(): boolean {
    return this.#freshAtStep === this.world.steps || (this.#isFrozen && this.#freshAtStep >= 0);
  }

  set fresh(fresh: boolean) {
    this.#freshAtStep = fresh ? this.world.steps : -1;
  }

  get asleep(): boolean {
    return this.asleepSince !== undefined;
  }

  get finished(): boolean {
    const { emitters } = this;
    for (let i = 0; i < emitters.length; i++) if (emitters[i].segment.isBusy) return false;
    return true;
  }

  /** Takes its slot, once nothing can refuse it. */
  open(): void {
    if (this.slot >= 0) return;
    const { world } = this;
    this.slot = world.effectSlots.take();
    world.effectClocks.open(this.slot);
    world.sleep.open(this);
  }

  /** Disposes of those that are left out. */
  takeEmitters(emitters: readonly EmitterState[]): void {
    const before = this.emitters;
    this.emitters = emitters;
    this.firstSegment = emitters[0]?.segment;
    if (before.length !== emitters.length) this.#handles = undefined;
    for (let i = 0; i < before.length; i++) {
      if (before[i] === emitters[i]) continue;
      this.#handles = undefined;
      if (!emitters.includes(before[i])) before[i].dispose();
    }
  }

  segmentAt(index: number): Segment {
    return index === 0 ? (this.firstSegment as Segment) : this.emitters[index].segment;
  }

  steer(): Steering {
    this.steering ??= new Steering(this.plan);
    return this.steering;
  }

  /** For each emitter of a new plan, the present one of the same name. */
  namesakes(plan: EffectPlan): (EmitterState | undefined)[] {
    return plan.emitters.map(({ settings }) => this.emitters.find((old) => old.plan.settings.name === settings.name));
  }

  /** After any change of its controls or its plan: passes that on to the emitters, and wakes them. */
  sync(): void {
    if (this.disposed) return;
    const { emitters, world } = this;
    const { fresh } = this;
    this.#isFrozen = this.paused || this.timeScale === 0 || this.plan.emitters.every(isFrozen);
    this.fresh = fresh;
    this.needsOrder = false;
    this.#isPlaying = true;
    for (let i = 0; i < emitters.length; i++) {
      this.needsOrder ||= emitters[i].needsOrder;
      this.#isPlaying &&= emitters[i].timeScale !== 0;
    }
    for (let i = 0; i < emitters.length; i++) emitters[i].sync();
    world.toReview.add(this);
    // One that a hook has added takes no part in the step under way.
    if (world.calls.simulating) world.calls.defer({ run: () => this.#syncClock() });
    else this.#syncClock();
  }

  show(visible: boolean): void {
    const { emitters, world } = this;
    this.visible = visible;
    for (let i = 0; i < emitters.length; i++)
      world.machine.directory.mark(emitters[i].slot, Sight.hidden, !visible || this.asleep);
  }

  /** Its part of one of the world's steps, when it is in no pool. */
  stepInOrder(): void {
    const { emitters, world } = this;
    if (!this.needsOrder) return;
    let areFrozen = true;
    for (let i = 0; i < emitters.length; i++) {
      world.profiler?.start();
      const status = world.machine.stepAlone(emitters[i].segment);
      if (status !== 0) emitters[i].hear(status);
      areFrozen &&= (status & Status.frozen) !== 0;
    }
    if (this.plan.hasLinks) {
      spawnChildren(this);
      world.profiler?.lap('births');
    }
    if (!areFrozen) world.inOrder.add(this);
  }

  /** At the end of a step in which it may have finished. */
  review(): void {
    this.#looksFinished = this.finished;
    if (!this.#looksFinished) this.announced = false;
    else if (!this.announced || this.terms.autoDispose) this.world.withNews.add(this);
  }

  deliverNews(): void {
    const { emitters } = this;
    for (let i = 0; i < emitters.length; i++) emitters[i].events?.deliver();
    // A hook or a listener may have brought it back to life since.
    if (!this.#looksFinished || this.disposed || !this.finished) return;
    // A snapshot that was taken in the listener holds an effect that is announced, and not yet disposed.
    if (!this.announced) {
      this.announced = true;
      this.onFinished?.notify(this.handle, this.world.calls, 'finished');
    }
    if (this.terms.autoDispose && !this.disposed && this.finished) this.dispose();
  }

  /** After the placement has changed. */
  follow(teleport: boolean): void {
    const { calls, machine, sleep } = this.world;
    if (teleport && calls.simulating) calls.act(() => this.follow(true));
    else if (calls.simulating) calls.defer(this);
    else if (this.disposed) return;
    // What was prewarmed belongs where the effect first appears.
    else if (this.fresh && this.plan.prewarm > 0 && !this.handFed && !this.stopped) calls.now(() => this.start());
    else {
      sleep.moved(this.slot);
      for (let i = 0; i < this.emitters.length; i++) {
        const emitter = this.emitters[i];
        const jumps = teleport || this.fresh || emitter.timeScale === 0;
        this.placement.aim(emitter.segment, jumps);
        machine.directory.mark(emitter.slot, Sight.boxed, false);
        if (!jumps && emitter.idleRow >= 0) emitter.wake();
      }
    }
  }

  /** `follow` for the commonest move: of the translation alone, while it plays. */
  slide(): void {
    const { emitters, world } = this;
    if (!this.#isPlaying || this.fresh || world.calls.simulating || world.calls.hasBacklog) {
      this.follow(false);
      return;
    }
    for (let i = 0; i < emitters.length; i++) {
      this.placement.slide(emitters[i].segment);
      if (emitters[i].idleRow >= 0) emitters[i].wake();
    }
  }

  /** A move that a hook asked for. */
  run(): void {
    this.follow(false);
  }

  /** Widens a box, the six numbers from `at`, to hold all that it draws. */
  widenToDrawn(box: Numbers, at: number): void {
    for (let i = 0; i < this.emitters.length; i++) this.emitters[i].segment.widenToDrawn(box, at);
  }

  /** Goes back to time 0, at the latest transform. */
  start(): void {
    this.world.sleep.forget(this);
    this.time = 0;
    this.fresh = true;
    this.stopped = false;
    this.handFed = false;
    this.announced = false;
    this.#looksFinished = false;
    for (const emitter of this.emitters) emitter.rewind();
    this.sync();
    if (this.plan.prewarm > 0) prewarm(this);
  }

  /** The hooks that a replay runs would ask for another at each of its steps. */
  refuseEndlessReplay(method: string): void {
    if (this.world.replaying) this.world.calls.refuseReentry(method);
  }

  seek(seconds: number): void {
    this.start();
    replay(this, seconds);
    this.time = seconds;
    this.fresh = seconds === 0;
  }

  /** @param isKnown - Listeners have heard that it was added. */
  dispose(isKnown = true): void {
    if (this.disposed) return;
    const { world, slot } = this;
    this.disposed = true;
    // A restore may have given its id to another.
    if (world.effects.get(this.id) === this) world.effects.delete(this.id);
    world.effectsChanged();
    world.toReview.thin(world.effects.size);
    for (const emitter of this.emitters) emitter.dispose();
    this.#lastEmitters = this.emitters;
    this.emitters = NO_EMITTERS;
    this.firstSegment = undefined;
    world.reshaped(this);
    world.sleep.close(this);
    this.#lastTime = this.time;
    this.slot = -1;
    world.effectSlots.giveBack(slot);
    world.machine.heap.trim();
    if (isKnown) world.onDispose.notify(this.handle, world.calls, 'dispose');
  }

  #syncClock(): void {
    const { world, slot } = this;
    const standsStill = this.paused || (this.asleep && !world.sleep.keepsTime(this));
    if (slot >= 0) world.effectClocks.rates[slot] = standsStill ? 0 : this.timeScale;
  }
}
