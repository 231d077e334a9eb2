import type { Effect, Emitter, ParticleWorld, Unsubscribe } from '../index.js';
import { Batch } from './batch.js';
import type { CreateDrawable, Viewpoint } from './draw.js';
import { looksOf } from './look.js';
import { Member } from './member.js';

/** Up to this capacity, copying an emitter into a shared draw costs less than a draw of its own. */
const LARGEST_PACKED = 4096;

interface Followed {
  readonly effect: Effect;
  emitters: readonly Emitter[] | undefined;
  dimensions: number;
  members: readonly Member[];
}

/** Follows a world's effects as they are added, edited, restored and disposed of, and keeps a drawable for each draw. */
export class DrawList {
  readonly #create: CreateDrawable;
  readonly #batching: boolean;
  readonly #subscriptions: readonly Unsubscribe[];
  readonly #followed = new Map<Effect, Followed>();
  readonly #batches = new Map<string, Batch>();
  /** Lists of the above, since walking a map allocates. Dropped whenever the maps change. */
  #followedList: readonly Followed[] | undefined;
  #batchList: readonly Batch[] | undefined;

  constructor(world: ParticleWorld, create: CreateDrawable, batching = true) {
    this.#create = create;
    this.#batching = batching;
    this.#subscriptions = [
      world.on('add', (effect) => this.#follow(effect)),
      world.on('dispose', (effect) => this.#forget(effect)),
    ];
    for (const effect of world.effects) this.#follow(effect);
  }

  /**
   * Fills the instances and updates every drawable, lower layers first. Call it just before drawing, once for each
   * camera. With no viewpoint, nothing is sorted by depth.
   */
  refresh(viewpoint?: Viewpoint): void {
    this.#followedList ??= [...this.#followed.values()];
    const followed = this.#followedList;
    for (let i = 0; i < followed.length; i++) if (isStale(followed[i])) this.#regroup(followed[i]);
    this.#batchList ??= [...this.#batches.values()].sort((a, b) => a.layer - b.layer);
    const batches = this.#batchList;
    for (let i = 0; i < batches.length; i++) batches[i].refresh(viewpoint);
  }

  /** Disposes of every drawable, as after a lost context. The next refresh makes new ones. */
  release(): void {
    for (const batch of this.#batches.values()) batch.release();
  }

  dispose(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const effect of this.#followed.keys()) this.#forget(effect);
  }

  #follow(effect: Effect): void {
    if (effect.disposed || this.#followed.has(effect)) return;
    this.#followed.set(effect, { effect, emitters: undefined, dimensions: 0, members: [] });
    this.#followedList = undefined;
  }

  #forget(effect: Effect): void {
    this.#leave(this.#followed.get(effect)?.members ?? []);
    this.#followed.delete(effect);
    this.#followedList = undefined;
  }

  /** Joins the new batches before leaving the old, so that a batch that is still wanted keeps its buffers. */
  #regroup(followed: Followed): void {
    const { effect, members: old } = followed;
    let batch: Batch | undefined;
    let behind: Batch | undefined;
    let lastKind = '';
    followed.emitters = effect.emitters;
    followed.dimensions = effect.dimensions;
    followed.members = effect.emitters.map((emitter, index) => {
      const packed = this.#batching && emitter.capacity <= LARGEST_PACKED;
      const looks = looksOf(emitter, packed);
      const kind = looks.map((look) => look.key).join() + (packed ? '' : `${effect.id} ${emitter.name}`);
      // Each change of material within an effect starts a layer, so sharing draws never reorders its emitters.
      if (!batch || kind !== lastKind) {
        behind = batch;
        const layer = behind ? behind.layer + 1 : 0;
        const key = `${layer} ${kind}`;
        batch = this.#batches.get(key) ?? this.#open(new Batch(key, layer, looks, packed, this.#create));
      }
      lastKind = kind;
      const member = new Member(emitter, batch, behind, effect.id + index / effect.emitters.length);
      batch.add(member);
      return member;
    });
    this.#leave(old);
  }

  #open(batch: Batch): Batch {
    this.#batches.set(batch.key, batch);
    this.#batchList = undefined;
    return batch;
  }

  #leave(members: readonly Member[]): void {
    for (const member of members) {
      const { batch } = member;
      batch.remove(member);
      if (batch.size > 0) continue;
      batch.release();
      this.#batches.delete(batch.key);
      this.#batchList = undefined;
    }
  }
}

function isStale({ effect, emitters, dimensions, members }: Followed): boolean {
  if (effect.emitters !== emitters || effect.dimensions !== dimensions) return true;
  for (let i = 0; i < members.length; i++) if (members[i].settings !== members[i].emitter.settings) return true;
  return false;
}
