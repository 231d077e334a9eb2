import { badArgument } from '../checks/arguments.js';
import type { EmitterDefinition, EmitterSettings } from '../definition/types.js';
import { EmitterAt, TICK, TickAt } from '../memory/generated/layout.js';
import { type EmitOptions, emit } from '../runtime/births.js';
import { disposedError } from '../runtime/calls.js';
import { patchEmitter, patchModule } from '../runtime/edits.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import type { CollisionEvents, DeathEvents } from '../runtime/events.js';
import { InstanceBuffers, type InstanceOptions, type Instances } from '../runtime/instances.js';
import { checkSubscription, type Unsubscribe } from '../runtime/listeners.js';
import type { Effect } from './effect.js';
import { Particles } from './particles.js';

/** A box along the axes. */
export interface Bounds {
  min: [x: number, y: number, z: number];
  max: [x: number, y: number, z: number];
}

/** One source of particles in an effect. Get it from `effect.emitters` or `effect.emitter(name)`. */
export class Emitter {
  readonly #state: EmitterState;

  /** @internal */
  constructor(state: EmitterState) {
    this.#state = state;
  }

  /** Its name in the effect. */
  get name(): string {
    return this.#state.plan.settings.name;
  }

  /** The effect that it belongs to. */
  get effect(): Effect {
    return this.#state.effect.handle;
  }

  /** How many particles are alive. */
  get count(): number {
    return this.#state.disposed ? 0 : this.#state.storage.count;
  }

  /** The most particles that it can hold. */
  get capacity(): number {
    return this.#state.settings.capacity;
  }

  /** How many births have not fitted since it started. */
  get dropped(): number {
    return this.#state.disposed ? 0 : this.#state.storage.double(EmitterAt.dropped);
  }

  /** Read-only, with defaults filled in. An edit replaces the object, so comparing it tells of changes. */
  get settings(): EmitterSettings {
    return this.#state.settings;
  }

  /** The particles' own arrays. */
  get particles(): Particles {
    const state = this.#live();
    state.particles ??= new Particles(state);
    return state.particles;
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
   * Changes settings while it plays. The living stay, as far as they fit. A refused patch changes
   * nothing, and a key set to `undefined` goes back to its default.
   */
  set(patch: EmitterDefinition): void {
    patchEmitter(this.#live(), patch);
  }

  /** Changes the fields of one entry of `modules`, as {@link Emitter.set} does settings. */
  setModule(index: number, patch: Readonly<Record<string, unknown>>): void {
    patchModule(this.#live(), index, patch);
  }

  /** Fills the arrays that a renderer uploads, and returns the same object each time. It never changes the simulation. */
  instances(options?: InstanceOptions): Instances {
    const state = this.#live();
    state.instances ??= new InstanceBuffers(state.storage);
    return state.instances.fill(state, options);
  }

  /**
   * The box around the centres of the living, in the emitter's space. With none alive, `min` is
   * Infinity and `max` is −Infinity.
   *
   * @param target - Filled and returned, to save making a new object.
   */
  bounds(target: Bounds = { min: [0, 0, 0], max: [0, 0, 0] }): Bounds {
    const { storage } = this.#live();
    if (!(Array.isArray(target?.min) && Array.isArray(target.max)))
      throw badArgument('{ min: [x, y, z], max: [x, y, z] }', target, 'target');
    storage.kernels.measureBounds(storage.address);
    for (let axis = 0; axis < 3; axis++) {
      target.min[axis] = storage.arena.f32[((TICK + TickAt.low) >> 2) + axis];
      target.max[axis] = storage.arena.f32[((TICK + TickAt.high) >> 2) + axis];
    }
    return target;
  }

  /** Hears of a step's collisions, all in one call. A killing hit is also a death. */
  on(event: 'collision', listener: (events: CollisionEvents) => void): Unsubscribe;
  /** Hears of a step's deaths, all in one call. */
  on(event: 'death', listener: (events: DeathEvents) => void): Unsubscribe;
  on(event: 'collision' | 'death', listener: (events: CollisionEvents) => void): Unsubscribe {
    const state = this.#live();
    checkSubscription(event, ['collision', 'death'], listener);
    return state.log.listeners(event).add(listener, () => state.syncRecording());
  }

  #live(): EmitterState {
    if (this.#state.disposed) throw disposedError('emitter');
    return this.#state;
  }
}
