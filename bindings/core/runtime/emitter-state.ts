// The inside of an emitter: its plan, its memory, whatever user code has attached to it, and whether it is awake.

import { MotesError } from '../checks/errors.js';
import { deepFreeze } from '../checks/json.js';
import type { EmitterSettings } from '../definition/types.js';
import { hashSeed, mix } from '../math/hash.js';
import { Sight } from '../memory/directory.js';
import { Call, type Column, Status } from '../memory/generated/layout.js';
import type { MeshPose } from '../memory/mesh-pose.js';
import { OwnInstances } from '../memory/own-instances.js';
import type { OwnStrips } from '../memory/own-strips.js';
import type { Segment } from '../memory/segment.js';
import type { EffectState } from './effect-state.js';
import { EventLog } from './events.js';
import type { HookContext } from './hooks.js';
import type { InstanceResult } from './instances.js';
import type { EmitterPlan } from './plan.js';
import type { ContactViews } from './providers.js';
import type { WorldState } from './world-state.js';

type View = Float32Array | Uint32Array;

const NO_VIEWS: readonly (View | undefined)[] = [];

/** What user code has not asked for is never made, which keeps adding an effect cheap. */
export class EmitterState {
  readonly effect: EffectState;
  readonly world: WorldState;
  /** Its number in the world's dense tables, and in its record. */
  readonly slot: number;
  index: number;
  plan: EmitterPlan;
  segment: Segment;
  /** What it may hold. Its segment can be smaller for now: see `lean.ts`. */
  capacity: number;
  /** Its arrays have been handed out, so its segment must always have its whole capacity. */
  isSeenWhole = false;
  disposed = false;
  /** Its own hooks or providers are running, so its working column is in use. */
  stepping = false;
  /** While it is idle, its clocks are in this row of the world's `idleClocks`, and those of its record are stale. */
  idleRow = -1;
  /** The arrays that `particles` has handed out, by column. */
  views = NO_VIEWS;
  contactViews: ContactViews | undefined;
  events: EventLog | undefined;
  meshPose: MeshPose | undefined;
  hookContext: HookContext | undefined;
  instanceResult: InstanceResult | undefined;
  strips: OwnStrips | undefined;
  #handle: object | undefined;
  #particles: object | undefined;
  #instances: OwnInstances | undefined;
  #settings: EmitterSettings | undefined;
  /** Its steps never call JavaScript. */
  #isQuiet = true;
  #hasWarned = false;

  constructor(effect: EffectState, index: number, plan: EmitterPlan, segment: Segment) {
    const { world } = effect;
    this.effect = effect;
    this.world = world;
    this.index = index;
    this.plan = plan;
    this.segment = segment;
    this.capacity = segment.capacity;
    this.slot = world.machine.directory.open(segment);
    world.emitters[this.slot] = this;
  }

  get handle(): object {
    this.#handle ??= this.world.make.emitter(this);
    return this.#handle;
  }

  get seed(): number {
    return this.plan.settings.seed ?? mix(hashSeed(this.effect.seed), this.index) >>> 0;
  }

  get settings(): EmitterSettings {
    this.#settings ??= deepFreeze({ ...this.plan.settings, capacity: this.capacity, seed: this.seed });
    return this.#settings;
  }

  /** Its own times the effect's, and 0 while that is paused or asleep. */
  get timeScale(): number {
    const { effect } = this;
    return effect.paused || effect.asleep ? 0 : effect.timeScale * this.plan.settings.timeScale;
  }

  get log(): EventLog {
    this.events ??= new EventLog(this);
    return this.events;
  }

  get particles(): object {
    this.#particles ??= this.world.make.particles(this);
    return this.#particles;
  }

  get instances(): OwnInstances {
    this.#instances ??= new OwnInstances(this.world.machine, this.segment);
    return this.#instances;
  }

  /** Its step runs the user's code, or moves columns that only JavaScript can reach. */
  get needsOrder(): boolean {
    const { plan } = this;
    const plugins = plan.updateHooks.length + plan.emitHooks.length + this.segment.optional.custom.length;
    return plugins > 0 || this.#asksProviders;
  }

  get #asksProviders(): boolean {
    return this.plan.asksProviders && this.world.providers.entries.length > 0;
  }

  /** Back to time 0, with no particles. */
  rewind(): void {
    this.resumeClocks();
    this.segment.rewind(this.plan.settings.delay);
    this.segment.loadHistory();
    this.effect.placement.aim(this.segment, true);
    this.identify();
  }

  /** After a change of its plan, its place in the effect or the effect's seed. */
  identify(): void {
    this.#settings = undefined;
    this.segment.setIdentity(this.slot, hashSeed(this.seed));
  }

  /** Brings the record up to date with the plan, the effect's controls and the listeners, and wakes it. */
  sync(): void {
    const { plan, segment, effect } = this;
    segment.setPace(this.timeScale, plan.settings.enabled && !effect.stopped, plan.horizon);
    segment.allow(-1);
    segment.giveVelocity(effect.velocity);
    this.world.machine.directory.mark(this.slot, Sight.hidden, !effect.visible || effect.asleep);
    this.syncCalls();
  }

  /** The part of `sync` that is safe in the middle of a step. */
  syncCalls(): void {
    if (this.disposed) return;
    const { plan, segment, world } = this;
    const recording = plan.linkedEvents | (this.events?.heard ?? 0);
    const hooked = plan.updateHooks.length > 0;
    const staysHere = plan.asksProviders && world.machine.level?.staysHere === true;
    const calls =
      (hooked ? Call.updateHooks : 0) |
      (plan.emitHooks.length > 0 ? Call.emitHooks : 0) |
      (segment.optional.custom.length > 0 ? Call.emitHooks | Call.moveCustom : 0) |
      (this.#asksProviders ? Call.providers : 0) |
      (segment.capacity >= world.machine.crew.threshold && !staysHere ? Call.share | Call.shareMoves : 0);
    this.#isQuiet = calls === 0 && recording === 0 && !staysHere;
    segment.setCalls(calls, recording, hooked);
    this.wake();
  }

  /** After anything that may give it something to do. If it has nothing, the next step puts it to rest again. */
  wake(): void {
    const { effect, world, segment } = this;
    this.resumeClocks();
    world.machine.directory.mark(this.slot, Sight.empty | Sight.resting | Sight.boxed, false);
    world.toReview.add(effect);
    if (effect.needsOrder) {
      segment.leavePool();
      world.inOrder.add(effect);
    } else {
      segment.joinPool(this.#isQuiet);
    }
  }

  resumeClocks(): void {
    if (this.idleRow >= 0) this.world.idleClocks.remove(this);
  }

  /** Acts on the `Status` of one of the world's steps. */
  hear(status: number): void {
    const { effect, world, segment } = this;
    if (status & Status.dropped) this.noteDrops();
    if (status & Status.spent) world.toReview.add(effect);
    // Hooks and providers are called even when there are no particles.
    const isIdle = (status & Status.idle) !== 0 && !effect.needsOrder;
    if (!(status & Status.frozen || isIdle)) return;
    segment.leavePool();
    if (!(status & Status.frozen)) world.idleClocks.add(this);
    // The user may write through a view at any time.
    const sight = segment.count === 0 && !segment.hasTrails ? Sight.empty : this.views.length === 0 ? Sight.resting : 0;
    world.machine.directory.mark(this.slot, sight, true);
  }

  noteDrops(): void {
    if (this.#hasWarned || this.segment.dropped === 0) return;
    this.#hasWarned = true;
    const reason = `emitter "${this.plan.settings.name}" is full at ${this.segment.capacity} particles, so births are being dropped. Raise its capacity.`;
    this.world.calls.warn(new MotesError('births-dropped', reason, { path: `emitters[${this.index}].capacity` }));
  }

  openView(column: Column): View {
    const views = [...this.views];
    const view = this.segment.view(column);
    views[column] = view;
    this.views = views;
    return view;
  }

  /** After an edit, which may have taken columns away. */
  dropLostViews(): void {
    if (this.views.length > 0)
      this.views = this.views.map((view, column) => (this.segment.has(column) ? view : undefined));
  }

  /** Gives up its segment for one that has taken over its state. */
  moveTo(segment: Segment): void {
    this.#releaseMemory();
    this.segment = segment;
    if (this.index === 0) this.effect.firstSegment = segment;
    this.world.machine.directory.point(this.slot, segment);
  }

  dispose(): void {
    this.disposed = true;
    this.resumeClocks();
    this.#releaseMemory();
    // A handle that is kept must not keep the arena alive.
    this.segment = undefined as never;
    this.instanceResult = undefined;
    this.meshPose = undefined;
    this.world.emitters[this.slot] = undefined;
    this.world.machine.directory.close(this.slot);
  }

  #releaseMemory(): void {
    this.segment.free();
    this.#instances?.free();
    this.#instances = undefined;
    this.views = NO_VIEWS;
    this.contactViews = undefined;
  }
}
