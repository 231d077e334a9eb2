// The inside of an emitter: its plan, its memory, and whatever user code has attached to it.

import { Emitter } from '../api/emitter.js';
import type { Particles } from '../api/particles.js';
import { MotesError } from '../checks/errors.js';
import type { EmitterSettings } from '../definition/types.js';
import { hashSeed, mix } from '../math/hash.js';
import { EmitterAt, Status } from '../memory/generated/layout.js';
import type { Storage } from '../memory/storage.js';
import { CustomAttributes } from './custom-attributes.js';
import type { EffectState } from './effect-state.js';
import { EventLog } from './events.js';
import type { HookContext } from './hooks.js';
import type { InstanceBuffers } from './instances.js';
import type { EmitterPlan } from './plan.js';
import type { ContactViews } from './providers.js';
import { stepInStages } from './stages.js';
import type { WorldState } from './world-state.js';

const CLOCKS = [EmitterAt.time, EmitterAt.loopNumber, EmitterAt.owed, EmitterAt.owedByDistance, EmitterAt.dropped];
const COUNTERS = [EmitterAt.count, EmitterAt.nextId, EmitterAt.nextDraw, EmitterAt.pluginDraws];

/** What user code has not asked for is never made, which keeps adding an effect cheap. */
export class EmitterState {
  readonly handle: Emitter = new Emitter(this);
  readonly effect: EffectState;
  readonly world: WorldState;
  index: number;
  plan: EmitterPlan;
  storage: Storage;
  custom = CustomAttributes.NONE;
  disposed = false;
  /** Its own step is under way, so its working column is in use. */
  stepping = false;
  particles: Particles | undefined;
  /** The arrays that `particles` has handed out, by column. */
  views: (Float32Array | Uint32Array | undefined)[] = [];
  contactViews: ContactViews | undefined;
  instances: InstanceBuffers | undefined;
  events: EventLog | undefined;
  hookContext: HookContext | undefined;
  #settings: EmitterSettings | undefined;
  #needsStages = false;
  #hasWarned = false;

  constructor(effect: EffectState, index: number, plan: EmitterPlan, storage: Storage) {
    this.effect = effect;
    this.world = effect.world;
    this.index = index;
    this.plan = plan;
    this.storage = storage;
  }

  get seed(): number {
    return this.plan.settings.seed ?? mix(hashSeed(this.effect.seed), this.index) >>> 0;
  }

  get settings(): EmitterSettings {
    this.#settings ??= Object.freeze({ ...this.plan.settings, capacity: this.storage.capacity, seed: this.seed });
    return this.#settings;
  }

  /** Its own times the effect's, and 0 while that is paused. */
  get timeScale(): number {
    const { effect } = this;
    return effect.paused ? 0 : effect.timeScale * this.plan.settings.timeScale;
  }

  get isBusy(): boolean {
    return this.storage.kernels.status(this.storage.address) !== 0;
  }

  get log(): EventLog {
    this.events ??= new EventLog(this);
    return this.events;
  }

  /** Returns the kernels' `Status`. */
  step(): number {
    const { storage } = this;
    const status =
      this.#needsStages || this.world.profiler ? stepInStages(this) : storage.kernels.step(storage.address);
    if (status & Status.dropped) this.noteDrops();
    return status;
  }

  /** Back to time 0, with no particles. */
  start(): void {
    const { storage } = this;
    for (const clock of CLOCKS) storage.setDouble(clock, 0);
    for (const counter of COUNTERS) storage.setWord(counter, 0);
    storage.setDouble(EmitterAt.loopTime, 0 - this.plan.settings.delay);
    this.effect.placement.aim(storage, true);
    this.sync();
  }

  /** Brings the record up to date with the plan and the effect. */
  sync(): void {
    const { storage, plan } = this;
    this.#settings = undefined;
    storage.setWord(EmitterAt.seed, hashSeed(this.seed));
    storage.setDouble(EmitterAt.horizon, plan.horizon);
    storage.setFlag(EmitterAt.hooked, plan.updateHooks.length > 0);
    this.syncControls();
    this.syncRecording();
  }

  syncControls(): void {
    const { storage, effect } = this;
    const { enabled } = this.plan.settings;
    storage.setDouble(EmitterAt.timeScale, this.timeScale);
    storage.setFlag(EmitterAt.emitting, enabled && !effect.stopped);
  }

  syncRecording(): void {
    if (this.disposed) return;
    const { plan, storage } = this;
    const recording = plan.linkedEvents | (this.events?.heard ?? 0);
    const hasPlugins = plan.updateHooks.length + plan.emitHooks.length + this.custom.names.length > 0;
    const isShared = storage.capacity >= (this.world.crew?.threshold ?? Number.POSITIVE_INFINITY);
    storage.setWord(EmitterAt.recording, recording);
    this.#needsStages = recording !== 0 || hasPlugins || plan.contactColumns > 0 || isShared;
  }

  noteDrops(): void {
    if (this.#hasWarned || this.storage.double(EmitterAt.dropped) === 0) return;
    this.#hasWarned = true;
    const reason = `emitter "${this.plan.settings.name}" is full at ${this.storage.capacity} particles, so births are being dropped. Raise its capacity.`;
    this.world.calls.warn(new MotesError('births-dropped', reason, { path: `emitters[${this.index}].capacity` }));
  }

  dispose(): void {
    this.#settings = this.settings;
    this.disposed = true;
    this.storage.free();
    this.custom.freeAllBut(CustomAttributes.NONE);
    // A handle that is kept must not keep the arena alive.
    this.storage = undefined as never;
    this.custom = CustomAttributes.NONE;
    this.views = [];
    this.contactViews = undefined;
    this.instances = undefined;
  }
}
