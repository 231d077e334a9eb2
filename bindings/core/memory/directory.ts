import type { Arena } from './arena.js';
import { Slots, withRoom } from './arrays.js';
import type { Segment } from './segment.js';

/** Why a view may pass over an emitter without a look at it. */
export enum Sight {
  /** Its effect is invisible or asleep. */
  hidden = 1,
  empty = 2,
  /** Its effect is beyond its `maxDistance` from the camera at hand. */
  far = 4,
  /** Nothing moves its particles, so a box round them stays true. */
  resting = 8,
  /** `boxes` has that box. */
  boxed = 16,
}

/** A world's emitters by slot, in dense arrays, so that a frame can pass over thousands without visiting an object. */
export class Directory {
  readonly segments: (Segment | undefined)[] = [];
  readonly arenas: (Arena | undefined)[] = [];
  addresses = new Int32Array(16);
  sights = new Uint8Array(16);
  /** The least corner and then the greatest. */
  boxes = new Float32Array(6 * 16);
  readonly #slots = new Slots();

  open(segment: Segment): number {
    const slot = this.#slots.take();
    this.addresses = withRoom(this.addresses, slot + 1);
    this.sights = withRoom(this.sights, slot + 1);
    this.boxes = withRoom(this.boxes, 6 * (slot + 1));
    this.sights[slot] = 0;
    this.point(slot, segment);
    return slot;
  }

  point(slot: number, segment: Segment): void {
    this.segments[slot] = segment;
    this.arenas[slot] = segment.arena;
    this.addresses[slot] = segment.address;
  }

  close(slot: number): void {
    this.segments[slot] = undefined;
    this.arenas[slot] = undefined;
    this.sights[slot] = Sight.empty;
    this.#slots.giveBack(slot);
  }

  mark(slot: number, sights: number, holds: boolean): void {
    this.sights[slot] = holds ? this.sights[slot] | sights : this.sights[slot] & ~sights;
  }
}
