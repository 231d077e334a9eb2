// A level as plain data, which can go to other threads, and as colliders in a world.
import { Colliders } from '../../colliders/index.js';
import { MotesError, type ParticleWorld } from '../../index.js';

export const COLLIDER_TYPES = ['plane', 'sphere', 'box', 'capsule', 'tileGrid', 'heightfield', 'mesh'] as const;

export type ColliderType = (typeof COLLIDER_TYPES)[number];

export interface Solid {
  readonly type: ColliderType;
  readonly name: string | undefined;
  /** For the method of `Colliders` that has its type's name. */
  readonly options: Readonly<Record<string, unknown>>;
}

export interface Level {
  readonly solids: readonly Solid[];
  /** Each once, in the order that they first appear. */
  readonly names: readonly string[];
  /** The files that it was read from. */
  readonly files: readonly string[];
  /** Of all that decides a hit. */
  readonly digest: string;
}

/** Clear of the small numbers that a plugin's provider is likely to give. */
const FIRST_ID = 0x4000_0000;

/** A level's colliders in one world. */
export class PlacedLevel {
  readonly colliders: Colliders;
  readonly #firstIds: number[] = [];
  readonly #nameIndices: number[] = [];
  readonly #solids: readonly Solid[];

  constructor(world: ParticleWorld, { solids, names }: Level) {
    this.colliders = new Colliders(world);
    this.#solids = solids;
    const indices = new Map(names.map((name, index) => [name, index]));
    for (const [index, { type, name, options }] of solids.entries()) {
      try {
        // Each later one takes the next free id, which leaves room for the tiles of a grid.
        this.#firstIds.push(this.colliders[type]({ ...options, id: index === 0 ? FIRST_ID : undefined } as never).id);
      } catch (error) {
        if (!(error instanceof MotesError)) throw error;
        const path = [`colliders[${index}]`, error.path.replace(/^options\.?/, '')].filter(Boolean).join('.');
        throw new MotesError(error.code === 'invalid-argument' ? 'invalid-value' : error.code, error.reason, { path });
      }
      this.#nameIndices.push(indices.get(name as string) ?? -1);
    }
  }

  /** The place in the level's `names` of the collider that an event gives, or −1. */
  nameIndexOf(collider: number): number {
    return this.#nameIndices[this.#indexOf(collider)] ?? -1;
  }

  isTrigger(collider: number): boolean {
    return this.#solids[this.#indexOf(collider)]?.options.trigger === true;
  }

  #indexOf(collider: number): number {
    let low = -1;
    for (let high = this.#firstIds.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.#firstIds[middle] <= collider) low = middle;
      else high = middle;
    }
    return low;
  }
}
