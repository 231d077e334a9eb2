/// <reference lib="esnext.disposable" preserve="true" />

import {
  badArgument,
  checkFlag,
  checkNonNegative,
  checkOptions,
  checkSeed,
  isCoordinate,
  type Matrix,
  type Point,
  readColor,
  readPoint,
} from '../checks/arguments.js';
import { describe, MotesError } from '../checks/errors.js';
import { copyJson } from '../checks/json.js';
import { suggest } from '../checks/nearest.js';
import type { Color } from '../checks/types.js';
import type { EffectDefinition } from '../definition/types.js';
import { emptyBox } from '../memory/camera.js';
import { Multiplier } from '../memory/multipliers.js';
import { disposedError } from '../runtime/calls.js';
import { replaceDefinition } from '../runtime/edits.js';
import type { EffectState } from '../runtime/effect-state.js';
import { checkSubscription, Listeners, type Unsubscribe } from '../runtime/listeners.js';
import { Moved } from '../runtime/placement.js';
import { findRoute } from '../runtime/routes.js';
import { incoming, type ParamInput, type ParamValue, refuseNumber } from '../runtime/steering.js';
import { type Bounds, checkBounds } from './bounds.js';
import type { Emitter } from './emitter.js';
import type { ParticleWorld } from './world.js';

const box = new Float64Array(6);
const checkedVelocity = new Float64Array(3);

/** A playing copy of a definition. Make one with `world.add`. */
export class Effect {
  readonly #state: EffectState;

  /** @internal */
  constructor(state: EffectState) {
    this.#state = state;
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Effect';
  }

  /** Unique in its world. */
  get id(): number {
    return this.#state.id;
  }

  /** The definition's name, if it has one. */
  get name(): string | undefined {
    return this.#state.plan.name;
  }

  /** The definition's `dimensions`. */
  get dimensions(): 2 | 3 {
    return this.#state.plan.dimensions;
  }

  /** The world that it plays in. */
  get world(): ParticleWorld {
    return this.#state.world.handle as ParticleWorld;
  }

  /** In the definition's order. The array is replaced when emitters come or go. */
  get emitters(): readonly Emitter[] {
    return this.#state.handles as readonly Emitter[];
  }

  /** The seed that it was given, or that was derived for it. */
  get seed(): number {
    return this.#state.seed;
  }

  /** Seconds played since it started, after its time scale. It is 0 after prewarming. */
  get time(): number {
    return this.#state.time;
  }

  /** Multiplies the time of all its emitters. 0 freezes them. */
  get timeScale(): number {
    return this.#state.timeScale;
  }

  set timeScale(timeScale: number) {
    const state = this.#live();
    if (!(isCoordinate(timeScale) && timeScale >= 0))
      throw badArgument('a finite number of at least 0', timeScale, 'timeScale');
    this.#control(() => {
      state.timeScale = timeScale;
    });
  }

  /**
   * Multiplies both rates, and the counts of bursts: a single one to the nearest birth, and a repeating one on average.
   * It does not multiply `emit`, or a sub-emitter's births for each parent. Like the other scales, it is from 0 to 10,000.
   *
   * A derived capacity grows when this passes 1, 1.5, 2, 4, 8 and so on, as do those of sub-emitters. Growing replaces the
   * emitter's arrays. If a hook causes it, the new value starts with the next step.
   */
  get rateScale(): number {
    return this.#state.steer().multipliers[Multiplier.rate];
  }

  set rateScale(rateScale: number) {
    incoming[0] = typeof rateScale === 'number' ? rateScale : refuseNumber(rateScale, 'rateScale');
    this.#multiply(Multiplier.rate);
  }

  /** Multiplies the starting speed of new particles, but not a velocity that is inherited or given to `emit`. */
  get speedScale(): number {
    return this.#state.steer().multipliers[Multiplier.speed];
  }

  set speedScale(speedScale: number) {
    incoming[0] = typeof speedScale === 'number' ? speedScale : refuseNumber(speedScale, 'speedScale');
    this.#multiply(Multiplier.speed);
  }

  /** Multiplies the starting size of new particles. */
  get sizeScale(): number {
    return this.#state.steer().multipliers[Multiplier.size];
  }

  set sizeScale(sizeScale: number) {
    incoming[0] = typeof sizeScale === 'number' ? sizeScale : refuseNumber(sizeScale, 'sizeScale');
    this.#multiply(Multiplier.size);
  }

  /** Multiplies the lifetime of new particles. A derived capacity grows as it does for `rateScale`. */
  get lifetimeScale(): number {
    return this.#state.steer().multipliers[Multiplier.lifetime];
  }

  set lifetimeScale(lifetimeScale: number) {
    incoming[0] = typeof lifetimeScale === 'number' ? lifetimeScale : refuseNumber(lifetimeScale, 'lifetimeScale');
    this.#multiply(Multiplier.lifetime);
  }

  /** From 0 to 1. Multiplies the alpha of all that it draws, at once. */
  get opacity(): number {
    return this.#state.steer().multipliers[Multiplier.opacity];
  }

  set opacity(opacity: number) {
    incoming[0] = typeof opacity === 'number' ? opacity : refuseNumber(opacity, 'opacity');
    this.#multiply(Multiplier.opacity);
  }

  /** Multiplies the colour of all that it draws, at once. It reads back as a new `[r, g, b, a]`. */
  get tint(): Color {
    return this.#state.steer().multipliers.slice(Multiplier.tint);
  }

  set tint(tint: Color) {
    readColor(incoming, tint, 'tint');
    this.#multiply(Multiplier.tint);
  }

  /**
   * The effect's own frame, column-major: the latest matrix, moved to the offset, and without its scale
   * unless that is inherited. It takes local-space particles to the world. Read it; do not write to it.
   */
  get transform(): readonly number[] {
    return this.#state.placement.frame;
  }

  /** Between `pause` and `play`. */
  get paused(): boolean {
    return this.#state.paused;
  }

  /** While false, it is simulated but not drawn. */
  get visible(): boolean {
    return this.#state.visible;
  }

  set visible(visible: boolean) {
    checkFlag(visible, 'visible');
    this.#live().show(visible);
  }

  /** No view sees it, and its `offscreen` option has stopped its steps. */
  get asleep(): boolean {
    return this.#state.asleep;
  }

  /** No birth is scheduled, and nothing is alive. An effect that only `emit` feeds is finished whenever it is empty. */
  get finished(): boolean {
    return this.#state.finished;
  }

  /** Any method but `dispose` now throws. */
  get disposed(): boolean {
    return this.#state.disposed;
  }

  /**
   * The emitter of this name.
   *
   * @throws {@link MotesError} when there is none.
   */
  emitter(name: string): Emitter {
    const handles = this.#live().handles as readonly Emitter[];
    for (let i = 0; i < handles.length; i++) if (handles[i].name === name) return handles[i];
    if (typeof name !== 'string') throw badArgument("an emitter's name", name, 'name');
    const names = handles.map((emitter) => emitter.name);
    throw new MotesError('unknown-emitter', `no emitter is named ${describe(name)}. ${suggest(name, names)}`, {
      path: 'name',
    });
  }

  /**
   * A box in the world that holds all that it draws, sizes and stretch included. It may be generous. With nothing
   * alive, `min` is Infinity and `max` is −Infinity.
   *
   * It allows for a mesh larger than a unit cube, or a tall image, once a view has drawn it.
   *
   * @param target - Filled and returned, to save making a new object.
   */
  bounds(target: Bounds = { min: [0, 0, 0], max: [0, 0, 0] }): Bounds {
    const state = this.#live();
    checkBounds(target);
    emptyBox(box, 0);
    state.widenToDrawn(box, 0);
    for (let axis = 0; axis < 3; axis++) {
      target.min[axis] = box[axis];
      target.max[axis] = box[3 + axis];
    }
    return target;
  }

  /** Goes on from where `pause` or `stop` left it. */
  play(): void {
    this.#control((state) => {
      state.paused = false;
      state.stopped = false;
    });
  }

  /** Freezes its particles and its clock. */
  pause(): void {
    this.#control((state) => {
      state.paused = true;
    });
  }

  /** Ends emission, and lets the living finish. */
  stop(): void {
    this.#control((state) => {
      state.stopped = true;
    });
  }

  /** Removes the living, with no events. Emission goes on. */
  clear(): void {
    this.#control((state) => {
      state.handFed = true;
      for (const { segment } of state.emitters) segment.count = 0;
    });
  }

  /** Plays again from the beginning, at the latest transform, with the same seed unless given another. */
  restart(options?: { readonly seed?: number }): void {
    this.#live();
    checkOptions(options, ['seed']);
    if (this.#state.plan.prewarm > 0) this.#state.refuseEndlessReplay('restart');
    const seed = options?.seed;
    checkSeed(seed);
    this.#control((state) => {
      state.seed = seed ?? state.seed;
      state.paused = false;
      state.start();
    }, false);
  }

  /**
   * Restarts, and steps to this `time` by the world's `fixedStep`, or by 1/60 s. It calls no listener,
   * and a paused effect stays paused, so that a timeline can scrub.
   *
   * Its cost grows with `seconds`. It does not replay your moves or your calls of `emit`.
   */
  seek(seconds: number): void {
    const { world } = this.#live();
    checkNonNegative(seconds, 'seconds');
    world.checkReplayLength(seconds, 'seconds');
    this.#state.refuseEndlessReplay('seek');
    this.#control((state) => state.seek(seconds), false);
  }

  /**
   * Says where the effect is at the end of the next `step` or `update`. The move is spread over all its
   * steps. Before the effect's first step, and while it is frozen, it is a teleport.
   *
   * - Position and scale blend in a straight line, and orientation the shorter way round, so an offset swings on an
   *   arc.
   * - With a `fixedStep`, the steps fall short of the frame, and the rest of the move waits for the next step, so
   *   inherited velocity is steady. An effect that is moved only in frames that take a step gets all the way in that
   *   step.
   * - A move straight after `add` or `restart` prewarms again at the new place, which undoes writes to the particles.
   *   After a step, `emit`, `clear` or `stop`, they stay where they are.
   * - A mirrored matrix gives the mirror image of each particle. What belongs to the world is not mirrored:
   *   `acceleration`, wind, grounds, homing targets, modules with `axes: "world"` and, in world space, the noise field.
   *   World-space sprites are turned and mirrored only with `inheritRotation`.
   * - A flip from one frame to the next happens at once, and flings nothing. If the effect also jumps much further than
   *   its speed explains, as one on a hand does when the body turns round, that is a teleport.
   * - A singular matrix is accepted, and everything stays finite.
   *
   * @param offset - A point in the matrix's own frame, such as the muzzle of a weapon. Left out, the last one stays.
   */
  setTransform(matrix: Matrix, offset?: Point): void {
    const state = this.#live();
    const moved = state.placement.set(matrix ?? null, offset, 'matrix');
    if (moved === Moved.translation) state.slide();
    else if (moved === Moved.frame) state.follow(false);
  }

  /** `setTransform` with a new translation, keeping the rotation, scale and offset. */
  setPosition(x: number, y: number, z = 0): void {
    const state = this.#live();
    if (!(isCoordinate(x) && isCoordinate(y) && isCoordinate(z)))
      throw badArgument('finite numbers', `${describe(x)}, ${describe(y)}, ${describe(z)}`, 'position');
    const given = state.placement.writable();
    if (given[12] === x && given[13] === y && given[14] === z) return;
    given[12] = x + 0;
    given[13] = y + 0;
    given[14] = z + 0;
    state.placement.deriveOrigin();
    state.slide();
  }

  /**
   * Gives the velocity that births inherit, for a body whose physics ticks at another rate. It holds until the next
   * call, and `null` goes back to measuring it from the effect's moves.
   */
  setVelocity(velocity: Point | null): void {
    const state = this.#live();
    if (velocity === null) {
      state.velocity = undefined;
    } else {
      readPoint(checkedVelocity, 0, velocity, 'velocity');
      state.velocity ??= new Float64Array(3);
      for (let axis = 0; axis < 3; axis++) state.velocity[axis] = checkedVelocity[axis] + 0;
    }
    for (let i = 0; i < state.emitters.length; i++) state.emitters[i].segment.giveVelocity(state.velocity);
  }

  /** `setTransform` with no path between: no streak, no distance and no inherited velocity. */
  teleport(matrix: Matrix, offset?: Point): void {
    const state = this.#live();
    if (state.placement.set(matrix ?? null, offset, 'matrix') !== Moved.nothing || !state.fresh) state.follow(true);
  }

  /**
   * Sets one of the definition's `params`, for this effect alone. A number is clamped to its `min` and `max`.
   *
   * The value is also kept within the bounds of each field that it is bound to, and lasts through `restart`, live edits
   * and snapshots. A derived capacity allows for the whole range, and with no `max` grows as it does for `rateScale`.
   *
   * The call allocates nothing, unless the parameter is bound to a direction, an axis, `spread`, `speedLimit.damping`,
   * `path.length`, `shapeTransform.scale`, a line's point, a hollow box or a cylinder in two dimensions. Those work out
   * their module's numbers again, which takes microseconds.
   *
   * @throws {@link MotesError} for an unknown name or a value of another type.
   */
  setParam(name: string, value: ParamInput): void {
    if (typeof value === 'number') incoming[0] = value;
    this.#setParam(name, typeof value === 'number' ? incoming : value);
  }

  /** A parameter's value: a number, or a new `[x, y, z]` or `[r, g, b, a]`. */
  getParam(name: string): ParamValue {
    const state = this.#live();
    return state.steer().valueOfParam(findRoute(state.plan, name).param);
  }

  /**
   * Hot reload: takes a new definition. Emitters that are matched by name keep their particles, by the rules of {@link
   * Emitter.set}. New ones start from 0 without prewarming, and the rest are disposed of.
   */
  set(definition: EffectDefinition): void {
    replaceDefinition(this.#live(), definition);
  }

  /** Hears, at the end of a step, each time that the effect finishes. */
  on(event: 'finished', listener: (effect: Effect) => void): Unsubscribe {
    const state = this.#live();
    checkSubscription(event, ['finished'], listener);
    state.onFinished ??= new Listeners();
    return state.onFinished.add(listener as (effect: object) => void);
  }

  /** A copy of the definition as it was given, with any live edits. */
  toJSON(): EffectDefinition {
    return copyJson(this.#live().plan.definition);
  }

  /** Takes it out of the world and frees its memory. Disposing twice is harmless. */
  dispose(): void {
    const state = this.#state;
    if (!state.disposed) state.world.calls.act(() => state.dispose());
  }

  /** For `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Apart from their callers, which are then small enough to be inlined, so that no number is boxed. */
  #setParam(name: string, value: unknown): void {
    const state = this.#live();
    state.steer().set(state, findRoute(state.plan, name), value);
  }

  #multiply(which: Multiplier): void {
    const state = this.#live();
    state.steer().set(state, which, incoming);
  }

  #control(change: (state: EffectState) => void, catchesUp = true): void {
    const state = this.#live();
    state.world.calls.act(() => {
      if (catchesUp) state.world.sleep.rouse(state);
      if (state.disposed) return;
      change(state);
      state.sync();
    });
  }

  #live(): EffectState {
    if (this.#state.disposed) throw disposedError('effect');
    return this.#state;
  }
}
