/// <reference lib="esnext.disposable" preserve="true" />

import {
  badArgument,
  checkFlag,
  checkNonNegative,
  checkOptions,
  isCoordinate,
  type Point,
  readPoint,
  toVector,
} from '../checks/arguments.js';
import { MAX_STEPS, overLimit } from '../checks/limits.js';
import { INSTANT } from '../definition/emission.js';
import type { EffectDefinition } from '../definition/types.js';
import { hashSeed, mix } from '../math/hash.js';
import { inlinedModule } from '../memory/kernels.js';
import { Machine } from '../memory/machine.js';
import { disposedError } from '../runtime/calls.js';
import { configure } from '../runtime/configure.js';
import { registerPlugin } from '../runtime/edits.js';
import { EffectState } from '../runtime/effect-state.js';
import { checkSubscription, type Unsubscribe } from '../runtime/listeners.js';
import { shiftOrigin } from '../runtime/origin.js';
import { type ProfiledStage, Profiler } from '../runtime/profiler.js';
import { Steering, withRoomFor } from '../runtime/steering.js';
import { type HandleMaker, WorldState } from '../runtime/world-state.js';
import { hashWorld } from '../snapshot/hash.js';
import { restoreSnapshot } from '../snapshot/restore.js';
import { writeSnapshot } from '../snapshot/write.js';
import { type AddOptions, readAddOptions } from './add-options.js';
import type { CollisionProvider } from './collision-provider.js';
import { defineModule, type PluginModule } from './define-module.js';
import { Effect } from './effect.js';
import { Emitter } from './emitter.js';
import { JOIN_LEVEL, type LevelMember, worldStates } from './insides.js';
import { Particles } from './particles.js';
import { type HostedOptions, MACHINE, readWorldOptions, type WorldOptions } from './world-options.js';

/** What a world holds and, while `profile` is on, where its time goes. */
export interface WorldStats {
  /** The WebAssembly memory held. */
  readonly bytes: number;
  /** Milliseconds in each stage, from the start of the latest `step` or `update`. Ground collision is part of `motion`. */
  readonly stages: Readonly<Partial<Record<ProfiledStage, number>>>;
  /** Milliseconds in each plugin's hooks, by type. */
  readonly plugins: Readonly<Record<string, number>>;
}

const HANDLES: HandleMaker = {
  effect: (state) => new Effect(state),
  emitter: (state) => new Emitter(state),
  particles: (state) => new Particles(state),
};

const checkedWind = new Float64Array(3);

/**
 * Holds effects and steps them together. Share one world between all your effects.
 *
 * In a steady state, `step`, `update`, `emit`, `setTransform` and `instances` allocate nothing on the JavaScript heap.
 * Points and matrices that you pass are copied. Worlds, effects, emitters, colliders and views can be kept in Vue's
 * `ref` or `reactive`, which leave them unwrapped.
 *
 * @example
 * const world = new ParticleWorld();
 * const effect = world.add({ emitters: [{ rate: 100, speed: 5, spread: 20 }] });
 * world.update(1 / 60);
 */
export class ParticleWorld {
  readonly #state: WorldState;

  constructor(options?: WorldOptions) {
    const { settings, interpolate, modules, maxBytes, wasm, onWarning } = readWorldOptions(options);
    const machine = (options as HostedOptions | undefined)?.[MACHINE] ?? new Machine(wasm ?? inlinedModule(), maxBytes);
    this.#state = new WorldState(this, HANDLES, settings, machine, onWarning, interpolate);
    worldStates.set(this, this.#state);
    for (const module of modules) this.registerModule(module);
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'ParticleWorld';
  }

  /** The velocity that drag pulls towards, in emitters with `followWind`. Assign a vector, or write to its parts. */
  get wind(): [x: number, y: number, z: number] {
    return this.#state.wind;
  }

  set wind(wind: Point) {
    const state = this.#live();
    readPoint(checkedWind, 0, wind, 'wind');
    state.wind.length = 3;
    for (let axis = 0; axis < 3; axis++) state.wind[axis] = checkedWind[axis];
  }

  /** In the order that they were added. The array is replaced when effects come or go. */
  get effects(): readonly Effect[] {
    return this.#state.handles as readonly Effect[];
  }

  /** How many particles are alive in all its effects. */
  get particleCount(): number {
    const { list } = this.#state;
    let count = 0;
    for (let i = 0; i < list.length; i++) {
      const { emitters } = list[i];
      for (let at = 0; at < emitters.length; at++) count += emitters[at].segment.count;
    }
    return count;
  }

  /**
   * While more than this many are alive and awake, scheduled births are thinned, in the effects of lowest `priority`
   * first. Births by `emit` and by sub-emitters never are. Infinity by default.
   *
   * Thinning is even among the effects of one priority. Nothing is killed: a higher priority takes the room that it
   * needs at once, and the count stays over the budget until those below it have died. Prewarming,
   * seeking and catching up are thinned too, except the prewarming of an effect that may sleep.
   */
  get particleBudget(): number {
    return this.#state.budget.limit ?? Number.POSITIVE_INFINITY;
  }

  set particleBudget(budget: number) {
    const state = this.#live();
    if (!(typeof budget === 'number' && budget >= 0))
      throw badArgument('a number of at least 0, or Infinity for none', budget, 'particleBudget');
    state.budget.limit = Number.isFinite(budget) ? Math.floor(budget) + 0 : undefined;
  }

  /** Seconds stepped so far. During a step, that is the time at its end. */
  get time(): number {
    return this.#state.time;
  }

  /** With a `fixedStep`, the time that `update` has yet to step, as a share of one step. Otherwise 1. */
  get alpha(): number {
    return this.#state.alpha;
  }

  /** A new report each time that it is read. */
  get stats(): WorldStats {
    const { machine, profiler } = this.#state;
    return { bytes: machine.heap.bytes, stages: { ...profiler?.stages }, plugins: { ...profiler?.plugins } };
  }

  /** Whether `stats` times each stage and plugin. Stages then run apart, which is slower but gives the same result. */
  get profile(): boolean {
    return this.#state.profiler !== undefined;
  }

  set profile(profile: boolean) {
    const state = this.#live();
    checkFlag(profile, 'profile');
    state.profiler = profile ? (state.profiler ?? new Profiler()) : undefined;
  }

  /** Any method but `dispose` now throws. */
  get disposed(): boolean {
    return this.#state.disposed;
  }

  /**
   * Starts playing a definition. Adding the same one again is cheap: it is checked only once.
   *
   * From a hook, provider or listener, it returns the effect, which takes its first step next time. If a hook throws
   * while the effect is prewarming, the effect is not added.
   *
   * @throws {@link MotesError} with the path of the first fault in the definition.
   */
  add(definition: EffectDefinition, options?: AddOptions): Effect {
    const state = this.#live();
    state.calls.refuseRunaway();
    const { seed, placement, terms } = readAddOptions(options);
    const bare = state.planner.plan(definition);
    const steering = Steering.from(bare, options);
    const plan = withRoomFor(state.planner, bare, steering);
    state.checkPrewarm(plan);

    const id = state.nextEffectId;
    const effect = new EffectState(
      state,
      id,
      plan,
      placement,
      seed ?? mix(hashSeed(state.settings.seed), id) >>> 0,
      terms,
    );
    configure(state, [{ effect, plan, steering, survivors: [] }]);
    state.nextEffectId++;
    state.effects.set(id, effect);
    state.effectsChanged();
    state.calls.act(() => {
      if (plan.prewarm > 0 && !effect.disposed) effect.start();
      // The caller will get a hook's error, and no handle.
      if (state.calls.isFailing) effect.dispose(false);
      if (!effect.disposed) state.onAdd.notify(effect.handle, state.calls, 'add');
    });
    return effect.handle as Effect;
  }

  /** The effect with this id, if it is still in the world. */
  effect(id: number): Effect | undefined {
    return this.#live().effects.get(id)?.handle as Effect | undefined;
  }

  /**
   * Takes exactly one step of `dt` seconds. 0 does nothing.
   *
   * The work is bounded by the emitters' capacities, whatever the rates or `dt`. Births that could not still be alive
   * at the end of a very long step are numbered and skipped, and have no events. A step that crosses more loop ends and
   * bursts than 32,768 beyond an emitter's capacity drops the births of the rest. The loop of a rate curve counts as
   * about 17.
   *
   * If a hook, provider or listener throws, its writes so far stay and the step completes. The call then throws
   * `callback-failed`, which names the first culprit, and the world stays usable.
   */
  step(dt: number): void {
    const state = this.#ready('step');
    checkNonNegative(dt, 'dt');
    state.tick.dt = dt;
    state.tick.maxStep = Number.POSITIVE_INFINITY;
    state.tick.remainder = state.remainder;
    state.tick.lead = 0;
    state.advance(dt > 0 ? 1 : 0);
  }

  /**
   * For frame loops. Clamps `elapsed` seconds to `maxElapsed`, then takes equal steps of at most `maxStep`
   * or, with a `fixedStep`, whole steps of that, and carries the rest.
   *
   * An emitter whose time scale would take it past `maxStep` divides each of its own steps, into at most 1,024.
   * Otherwise the rules are those of {@link ParticleWorld.step}.
   */
  update(elapsed: number): void {
    const state = this.#ready('update');
    checkNonNegative(elapsed, 'elapsed');
    const { maxStep, maxElapsed, fixedStep } = state.settings;
    const seconds = Math.min(elapsed, maxElapsed) + state.remainder;
    const steps =
      fixedStep === undefined
        ? Math.max(Math.ceil((seconds - INSTANT) / maxStep), Math.sign(seconds))
        : Math.floor((seconds + INSTANT) / fixedStep);
    if (steps > MAX_STEPS) throw overLimit(MAX_STEPS, 'steps in one call', 'elapsed');
    if (fixedStep === undefined) {
      state.tick.dt = seconds / steps;
      state.tick.remainder = 0;
      state.tick.lead = 0;
    } else {
      state.tick.dt = fixedStep;
      state.tick.remainder = Math.max(seconds - steps * fixedStep, 0);
      state.tick.lead = state.tick.remainder > INSTANT ? state.tick.remainder / fixedStep : 0;
    }
    state.tick.maxStep = maxStep;
    state.advance(steps | 0);
  }

  /**
   * Makes this point the origin, so that float32 stays precise round the player. Particles, effects, grounds, colliders
   * and noise keep their places in the level, with no streak. From then on, give positions from the new origin.
   *
   * Places that are written in a definition, such as a ground or a homing target, still count from the first origin. A
   * parameter that gives a homing target or the place of a kill zone is shifted for you. Your own collision providers
   * and plugins must shift any positions that they keep.
   */
  shiftOrigin(point: Point): void {
    const state = this.#live();
    const shift = toVector(point, 'point');
    const places = [
      state.origin.map((part) => -part),
      ...state.list.map(({ placement }) => placement.given.slice(12, 15)),
    ];
    if (!places.every((place) => place.every((part, axis) => isCoordinate(part - shift[axis]))))
      throw badArgument('a point that leaves every position within range', point, 'point');
    state.calls.act(() => shiftOrigin(state, shift));
  }

  /**
   * Adds a plugin. Effects that already name its type take it up at once. A type that is registered already stays as it
   * is, unless `replace` is set, which is for hot reload.
   *
   * @throws {@link MotesError} if a playing effect does not fit the plugin's fields. Nothing changes.
   */
  registerModule(module: PluginModule, options?: { readonly replace?: boolean }): void {
    const state = this.#live();
    checkOptions(options, ['replace']);
    const replace = options?.replace ?? false;
    checkFlag(replace, 'replace');
    const plugin = defineModule(module);
    state.calls.act(() => registerPlugin(state, plugin, replace));
  }

  /** Adds a provider, and returns a function that removes it. */
  addCollisionProvider(provider: CollisionProvider): Unsubscribe {
    const state = this.#live();
    if (typeof provider?.collide !== 'function')
      throw badArgument('an object with a collide method', provider, 'provider');
    const leave = (provider as LevelMember)[JOIN_LEVEL]?.(state);
    return leave ?? state.providers.add(provider, () => state.providersChanged());
  }

  /** Hears of each effect that comes or goes, which is what a renderer needs. */
  on(event: 'add' | 'dispose', listener: (effect: Effect) => void): Unsubscribe;
  /** Called once at the start of each `step` or `update`: the moment to move effects to where their owners are. */
  on(event: 'beforeUpdate', listener: (world: ParticleWorld) => void): Unsubscribe;
  on(event: 'add' | 'dispose' | 'beforeUpdate', listener: (subject: Effect & ParticleWorld) => void): Unsubscribe {
    const state = this.#live();
    checkSubscription(event, ['add', 'dispose', 'beforeUpdate'], listener);
    if (event === 'beforeUpdate') return state.onBeforeUpdate.add(listener as (world: object) => void);
    return (event === 'add' ? state.onAdd : state.onDispose).add(listener as (effect: object) => void);
  }

  /**
   * The whole state, as versioned bytes with a checksum. It holds:
   *
   * - the world's `seed`, `fixedStep`, `maxStep`, `maxElapsed`, time, remainder, wind, budget and origin;
   * - each effect's id, definition with live edits, seed, transform, pending move, time scale, steering, pause and
   *   stop;
   * - each emitter's capacity, clocks, random state, trails and particles, with their custom attributes.
   *
   * It does not hold plugins or any state that they keep outside attributes, colliders, providers, listeners,
   * `maxBytes`, threads, `onWarning` or `profile`.
   *
   * A particle takes 4 bytes for each attribute that differs between particles, which makes about 40 in a plain
   * fountain.
   *
   * Call it between steps or from a listener, but not from a hook or provider. From a listener it sees the end of that
   * step, and what is left of the `update` is not saved.
   */
  snapshot(): Uint8Array<ArrayBuffer> {
    return writeSnapshot(this.#settled('snapshot'));
  }

  /**
   * Takes up a snapshot of this world or another, with its seed and step settings, and goes on bit for bit as that one
   * did. Call it only between steps.
   *
   * - An effect that was there then, and still is, keeps its handle and listeners. So do its emitters, matched by name.
   *   Their views stay valid unless a capacity changes back.
   * - An effect that was added since is disposed of, and the `dispose` listeners hear of it.
   * - An effect that was disposed of since returns as a new object, `world.effect(id)`, and the `add` listeners hear of
   *   it.
   *
   * An effect counts as the same when it has the same id, and was added with the same definition, seed, `inheritScale`
   * and `autoDispose`. A plugin may be registered afterwards. Until then it does nothing, and its attributes stay with
   * their particles.
   *
   * Returning effects get their memory before the others free theirs, so leave room for both under `maxBytes`. A
   * snapshot from after an edit that needs more memory can be refused as {@link Emitter.set} would refuse that edit.
   * Dispose of the effect first, and the restore makes it afresh.
   *
   * @throws {@link MotesError} with `invalid-snapshot` for damaged bytes. A refusal of any kind changes nothing.
   */
  restore(bytes: Uint8Array | ArrayBuffer): void {
    const state = this.#live();
    state.calls.refuseReentry('restore');
    state.calls.now(() => restoreSnapshot(state, bytes));
  }

  /**
   * 16 hex digits that sum up the live state. Runs that agree have the same, in every engine.
   *
   * It covers the particles, each emitter's clocks and random state, transforms, time scales, pause, stop and the wind.
   * It leaves out what cannot change the coming steps (`time`, ids, the remainder, spare capacity, the kind of a NaN),
   * and definitions, which show through the particles. It detects accidents, not cheats, since it is not cryptographic.
   * It can be called wherever `snapshot` can.
   */
  hash(): string {
    return hashWorld(this.#settled('hash'));
  }

  /** Disposes of every effect, and lets go of all memory. A world that is simply dropped is collected too. */
  dispose(): void {
    const state = this.#state;
    state.calls.act(() => {
      if (state.disposed) return;
      state.disposed = true;
      for (const effect of state.list) effect.dispose();
      state.machine.crew.dispose();
      state.releaseMemory();
    });
  }

  /** For `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #ready(method: string): WorldState {
    this.#state.calls.refuseReentry(method);
    return this.#settled(method);
  }

  /** Listeners get this far, but hooks and providers see a step that is half done. */
  #settled(method: string): WorldState {
    const state = this.#live();
    if (state.calls.simulating) state.calls.refuseReentry(method);
    readPoint(checkedWind, 0, state.wind, 'wind');
    return state;
  }

  #live(): WorldState {
    if (this.#state.disposed) throw disposedError('world');
    return this.#state;
  }
}
