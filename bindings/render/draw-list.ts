import { worldStates } from '../core/api/insides.js';
import { badArgument, checkFlag, checkFunction, checkOptions } from '../core/checks/arguments.js';
import { publishCamera } from '../core/memory/camera.js';
import { disposedError } from '../core/runtime/calls.js';
import type { EffectState } from '../core/runtime/effect-state.js';
import type { EmitterState } from '../core/runtime/emitter-state.js';
import { isWatched } from '../core/runtime/sleep.js';
import type { WorldState } from '../core/runtime/world-state.js';
import type { Effect, Emitter, ParticleWorld, Unsubscribe } from '../index.js';
import { Arrangement } from './arrangement.js';
import { Batch, type BatchPlan, type Member } from './batch.js';
import { type CreateDrawable, Viewpoint } from './draw.js';
import { type Look, looksOf } from './look.js';
import type { ShapeOptions } from './shape.js';
import { type Listed, SlotList } from './slot-list.js';
import { stripLooksOf } from './strip-looks.js';

/** Options for a {@link DrawList}. */
export interface DrawListOptions extends ShapeOptions {
  /** Whether small emitters of one look share a draw. True by default. */
  readonly batching?: boolean;
  /**
   * Whether even a large emitter is copied, rather than uploaded from its own arrays. A render that is nested in another
   * needs this, and a list of its own. False by default.
   */
  readonly copies?: boolean;
  /** Which effects it draws, so that one world can have layers. Asked when an effect is first to be drawn, and after an edit. */
  readonly filter?: (effect: Effect) => boolean;
  /** Is shown an emitter of each new definition before it is drawn, to warn of what your renderer cannot honour. */
  readonly inspect?: (emitter: Emitter) => void;
}

/** Up to this capacity, packing an emitter into a shared draw costs less than a draw of its own. */
const LARGEST_PACKED = 4096;

interface Followed {
  readonly members: readonly Member[];
  /** When it may sleep, or be too far away. */
  readonly watch: Listed | undefined;
}

interface Appearance {
  readonly looks: readonly Look[];
  readonly key: string;
}

const EVERYWHERE = /* @__PURE__ */ Object.assign(/* @__PURE__ */ new Viewpoint(), { hasDepth: false });

/**
 * Follows a world's effects as they are added, edited, restored and disposed of, and keeps a drawable for each draw.
 * Each refresh skips what the camera cannot see, orders the rest, and packs it in WebAssembly.
 *
 * You supply the drawables. Each gets its arrays once, and is told in every frame how many instances to upload. Set the
 * viewpoint's planes for culling, and its `position` and `forward` for sorting. {@link STREAMS} gives each array's type
 * and width.
 */
export class DrawList {
  readonly #world: WorldState;
  readonly #create: CreateDrawable;
  readonly #options: DrawListOptions;
  readonly #followed = new Map<EffectState, Followed>();
  /** New or edited since the last refresh. */
  readonly #pending: Set<EffectState>;
  readonly #watched = new SlotList<Listed>();
  readonly #batches = new Map<string, Batch>();
  /** Of packed emitters, by plan, since hundreds share one. */
  readonly #appearances = new WeakMap<object, readonly Appearance[]>();
  /** A list of the batches, since walking a map allocates. Dropped whenever they change. */
  #batchList: readonly Batch[] | undefined;
  readonly #arrangement = new Arrangement();
  #isPrimed = false;
  #unsubscribe: Unsubscribe | undefined;

  /** @param create - Makes your renderer's side of a draw. */
  constructor(world: ParticleWorld, create: CreateDrawable, options?: DrawListOptions) {
    const state = worldStates.get(world);
    if (!state) throw badArgument('a ParticleWorld', world, 'world');
    if (state.disposed) throw disposedError('world');
    checkFunction(create, 'create');
    checkOptions(options, ['batching', 'copies', 'hasMesh', 'followsAspect', 'filter', 'inspect']);
    if (options?.batching !== undefined) checkFlag(options.batching, 'batching');
    if (options?.copies !== undefined) checkFlag(options.copies, 'copies');
    if (options?.followsAspect !== undefined) checkFlag(options.followsAspect, 'followsAspect');
    if (options?.hasMesh !== undefined) checkFunction(options.hasMesh, 'hasMesh');
    if (options?.filter !== undefined) checkFunction(options.filter, 'filter');
    if (options?.inspect !== undefined) checkFunction(options.inspect, 'inspect');
    this.#world = state;
    this.#create = create;
    this.#options = { ...options };
    this.#pending = new Set(state.list);
    this.#unsubscribe = state.onReshape.add((effect) => this.#notice(effect));
    state.sleep.views++;
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'DrawList';
  }

  /**
   * Fills the instances and updates every drawable, lower layers first. Call it just before drawing, once for each
   * camera. With no viewpoint, everything is drawn, and nothing is sorted by depth.
   */
  refresh(viewpoint?: Viewpoint): void {
    const { machine, sleep, calls, profiler } = this.#world;
    if (viewpoint !== undefined && !(viewpoint instanceof Viewpoint))
      throw badArgument('a Viewpoint', viewpoint, 'viewpoint');
    if (calls.simulating) calls.refuseReentry('refresh');
    this.#takeUpPending();
    sleep.look(viewpoint ?? EVERYWHERE, viewpoint !== undefined, this.#watched.slots, this.#watched.size);
    // The hooks of an effect that was catching up may have changed others.
    this.#takeUpPending();
    profiler?.start();
    publishCamera(machine.heap, viewpoint ?? EVERYWHERE, viewpoint !== undefined);
    this.#batchList ??= ranked([...this.#batches.values()]);
    const batches = this.#batchList;
    for (let i = 0; i < batches.length; i++) batches[i].cull(viewpoint ?? EVERYWHERE);
    this.#arrangement.arrange(batches, viewpoint ?? EVERYWHERE);
    for (let i = 0; i < batches.length; i++) batches[i].upload(viewpoint ?? EVERYWHERE);
    profiler?.lap('instances');
  }

  /** Makes a drawable for each look that has none, even with nothing to draw yet, so that its shaders can be compiled. */
  prime(): void {
    if (this.#world.calls.simulating) return;
    this.#takeUpPending();
    if (!this.#isPrimed) this.#primeLooks();
  }

  /** Disposes of every drawable, as after a lost context. The next refresh makes new ones. */
  release(): void {
    for (const batch of this.#batches.values()) batch.release();
    this.#isPrimed = false;
  }

  /** Disposes of every drawable, and stops following the world. */
  dispose(): void {
    if (!this.#unsubscribe) return;
    this.#unsubscribe();
    this.#unsubscribe = undefined;
    this.#world.sleep.views--;
    this.#pending.clear();
    for (const effect of this.#followed.keys()) this.#forget(effect);
  }

  #primeLooks(): void {
    this.#isPrimed = true;
    const batches = [...this.#batches.values()];
    const drawn = new Set(batches.filter((batch) => batch.hasDrawables).map(({ looks }) => looks[0].key));
    for (const batch of batches) {
      if (!drawn.has(batch.looks[0].key)) batch.prime();
      drawn.add(batch.looks[0].key);
    }
  }

  #notice(effect: EffectState): void {
    if (!effect.disposed) {
      this.#pending.add(effect);
      return;
    }
    this.#pending.delete(effect);
    this.#forget(effect);
  }

  #takeUpPending(): void {
    if (this.#pending.size === 0) return;
    for (const effect of this.#pending) {
      this.#pending.delete(effect);
      // It joins its new batches before it leaves the old, so that a batch that is still wanted keeps its buffers.
      let followed: Followed | undefined;
      try {
        if ((this.#options.filter?.(effect.handle as Effect) ?? true) && !effect.disposed)
          followed = this.#join(effect);
      } finally {
        this.#forget(effect);
      }
      if (followed) this.#followed.set(effect, followed);
    }
  }

  #join(effect: EffectState): Followed {
    const { id, slot, emitters } = effect;
    let batch: Batch | undefined;
    let behind: Batch | undefined;
    let lastKind = '';
    const members: Member[] = [];
    for (const [index, emitter] of inDrawingOrder(emitters).entries()) {
      const { order } = emitter.plan.settings.render;
      if (batch?.order !== order) batch = undefined;
      const shares = (this.#options.batching ?? true) && emitter.segment.capacity <= LARGEST_PACKED;
      for (const { looks, key } of this.#appearancesOf(emitter, shares)) {
        const kind = shares ? key : `${key}${id} ${emitter.plan.settings.name}`;
        // Each change of material within an effect starts a layer, so sharing draws never reorders its emitters.
        if (!batch || kind !== lastKind) {
          behind = batch;
          const layer = behind ? behind.layer + 1 : 0;
          const packs = shares || looks[0].kind === 'strip' || this.#options.copies === true;
          const name = `${order} ${layer} ${kind}`;
          batch =
            this.#batches.get(name) ?? this.#addBatch({ key: name, looks, order, layer, isShared: shares, packs });
        }
        lastKind = kind;
        const member = {
          emitter,
          slot: emitter.slot,
          order: id + index / emitters.length,
          batch,
          behind,
          removed: false,
        };
        batch.add(member);
        members.push(member);
      }
    }
    const watch = isWatched(effect) ? { slot, order: id, removed: false } : undefined;
    if (watch) this.#watched.add(watch);
    return { members, watch };
  }

  #forget(effect: EffectState): void {
    const followed = this.#followed.get(effect);
    if (!followed) return;
    this.#followed.delete(effect);
    if (followed.watch) this.#watched.remove(followed.watch);
    for (const member of followed.members) {
      const { batch } = member;
      batch.remove(member);
      if (!batch.isEmpty) continue;
      batch.release();
      this.#batches.delete(batch.key);
      this.#batchList = undefined;
    }
  }

  /** One for each draw that it feeds: its trails, and in front of those its ribbon or its particles. */
  #appearancesOf({ plan, handle }: EmitterState, packs: boolean): readonly Appearance[] {
    let appearances = packs ? this.#appearances.get(plan) : undefined;
    if (!appearances) {
      this.#options.inspect?.(handle as Emitter);
      const { mode } = plan.settings.render;
      const own = looksOf(handle as Emitter, packs, this.#options);
      const draws = stripLooksOf(handle as Emitter, own[0]).map((look) => [look]);
      if (mode !== 'ribbon' && mode !== 'none') draws.push(own);
      appearances = draws.map((looks) => ({ looks, key: looks.map((look) => look.key).join() }));
      if (packs) this.#appearances.set(plan, appearances);
    }
    return appearances;
  }

  #addBatch(plan: BatchPlan): Batch {
    const batch = new Batch(plan, this.#world.machine, this.#create);
    this.#batches.set(plan.key, batch);
    this.#batchList = undefined;
    this.#isPrimed = false;
    return batch;
  }
}

function inDrawingOrder(emitters: readonly EmitterState[]): readonly EmitterState[] {
  if (emitters.length < 2) return emitters;
  return [...emitters].sort((a, b) => a.plan.settings.render.order - b.plan.settings.render.order);
}

/** Sorts batches by order and then by layer, and numbers those steps. */
function ranked(batches: Batch[]): Batch[] {
  batches.sort((a, b) => a.order - b.order || a.layer - b.layer);
  for (const [i, batch] of batches.entries()) {
    const last = batches[i - 1];
    batch.rank = last ? last.rank + Number(last.order !== batch.order || last.layer !== batch.layer) : 0;
  }
  return batches;
}
