import type { EmitterDefinition, EmitterSettings, ModulePatch } from '../definition/types.js';
import { OwnStrips, type Strips } from '../memory/own-strips.js';
import { emit } from '../runtime/births.js';
import { disposedError } from '../runtime/calls.js';
import { patchEmitter, patchModule } from '../runtime/edits.js';
import type { EmitOptions } from '../runtime/emit-options.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import {
  type BirthEvents,
  type CollisionEvents,
  type DeathEvents,
  EVENT_NAMES,
  type EventName,
} from '../runtime/events.js';
import { type InstanceOptions, InstanceResult, type Instances } from '../runtime/instances.js';
import { takeAllRoom } from '../runtime/lean.js';
import { checkSubscription, type Unsubscribe } from '../runtime/listeners.js';
import { setMeshPositions } from '../runtime/mesh-pose.js';
import { type Bounds, checkBounds } from './bounds.js';
import type { Effect } from './effect.js';
import type { Particles } from './particles.js';

/** One source of particles in an effect. Get it from `effect.emitters` or `effect.emitter(name)`. */
export class Emitter {
  readonly #state: EmitterState;

  /** @internal */
  constructor(state: EmitterState) {
    this.#state = state;
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Emitter';
  }

  /** Its name in the effect. */
  get name(): string {
    return this.#state.plan.settings.name;
  }

  /** The effect that it belongs to. */
  get effect(): Effect {
    return this.#state.effect.handle as Effect;
  }

  /** How many particles are alive. */
  get count(): number {
    return this.#state.disposed ? 0 : this.#state.segment.count;
  }

  /** The most particles that it can hold. */
  get capacity(): number {
    return this.#state.capacity;
  }

  /** How many births have not fitted since it started. */
  get dropped(): number {
    return this.#state.disposed ? 0 : this.#state.segment.dropped;
  }

  /** Read-only, with defaults filled in. An edit replaces the object, so comparing it tells of changes. */
  get settings(): EmitterSettings {
    return this.#state.settings;
  }

  /** The particles' own arrays. */
  get particles(): Particles {
    return this.#live().particles as Particles;
  }

  /** True once its effect is disposed, or a new definition has left it out. */
  get disposed(): boolean {
    return this.#state.disposed;
  }

  /**
   * Gives birth now, at the latest transform, also when the effect is stopped.
   *
   * @returns How many fitted. They are the last in the arrays. From a hook or provider, how many were queued.
   */
  emit(count: number, options?: EmitOptions): number {
    return emit(this.#live(), count, options);
  }

  /**
   * Changes settings while it plays. Each key replaces its whole setting, except `render`, which is merged. A key set
   * to `undefined` goes back to its default. A refused patch changes nothing.
   *
   * - The living keep their starting values, and feel new forces and appearance modules at once. They keep their place
   *   in the world when `space` changes.
   * - A new `delay` counts only until the first loop has begun.
   * - A derived capacity grows when it must, by at least half, and never shrinks. With a lower `capacity`, the living
   *   stay as far as they fit.
   * - The edit checks and compiles this emitter again, and takes it out of its pool. To change something in every
   *   frame, use a multiplier or a parameter.
   *
   * Some edits need more memory beside the emitter's arrays, such as turning on collision providers, going to local
   * space while they are on, or adding a trail, an orientation or a very large mesh. The arrays cannot move once you or
   * a plugin have taken a view of them, so in an emitter of thousands such an edit may be refused with `out-of-memory`.
   * Change `capacity` in the same call, or have the setting on from the start.
   */
  set(patch: EmitterDefinition): void {
    patchEmitter(this.#live(), patch);
  }

  /**
   * Changes the fields of one entry of `modules`, found by its index or its `name`, as {@link Emitter.set} does settings.
   *
   * In TypeScript, `setModule<'noise'>('gusts', patch)` checks the patch against that module's fields.
   */
  setModule<Type extends string = string>(index: number | string, patch: ModulePatch<Type>): void {
    patchModule(this.#live(), index, patch);
  }

  /**
   * Moves the vertices of its first `mesh` shape, for this emitter alone. It is cheap enough for every frame. An edit
   * that changes the mesh's own `positions` ends it.
   *
   * @param positions - x, y and z of each vertex in the effect's frame, as many as the mesh has. They are copied.
   */
  setMeshPositions(positions: ArrayLike<number>): void {
    setMeshPositions(this.#live(), positions);
  }

  /** Fills the arrays that a renderer uploads, and returns the same object each time. It never changes the simulation. */
  instances(options?: InstanceOptions): Instances {
    const state = this.#live();
    takeAllRoom(state);
    state.instanceResult ??= new InstanceResult();
    return state.instanceResult.fill(state, options);
  }

  /**
   * Its ribbon and trails as points, in the same object each time. It never changes the simulation.
   *
   * On a ribbon, it overwrites the results of `instances()`.
   */
  strips(): Strips {
    const state = this.#live();
    const { mode, edge } = state.plan.settings.render;
    if (state.stepping) state.world.calls.refuseReentry('strips');
    state.strips ??= new OwnStrips();
    return state.strips.fill(state.segment, mode === 'ribbon' && edge !== undefined);
  }

  /**
   * The box around the centres of the living, in the emitter's space. With none alive, `min` is
   * Infinity and `max` is −Infinity.
   *
   * @param target - Filled and returned, to save making a new object.
   */
  bounds(target: Bounds = { min: [0, 0, 0], max: [0, 0, 0] }): Bounds {
    const { segment } = this.#live();
    checkBounds(target);
    segment.measureCenters(target.min, target.max);
    return target;
  }

  /** Hears of a step's births, all in one call, with those by `emit` since the step before. */
  on(event: 'birth', listener: (events: BirthEvents) => void): Unsubscribe;
  /** Hears of a step's collisions, all in one call. A killing hit is also a death. */
  on(event: 'collision', listener: (events: CollisionEvents) => void): Unsubscribe;
  /** Hears of a step's deaths, all in one call. */
  on(event: 'death', listener: (events: DeathEvents) => void): Unsubscribe;
  on(event: EventName, listener: (events: CollisionEvents) => void): Unsubscribe {
    const state = this.#live();
    checkSubscription(event, EVENT_NAMES, listener);
    return state.log.listeners(event).add(listener, () => state.syncCalls());
  }

  #live(): EmitterState {
    if (this.#state.disposed) throw disposedError('emitter');
    return this.#state;
  }
}
