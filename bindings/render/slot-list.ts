import { withRoom } from '../core/memory/arrays.js';

export interface Listed {
  readonly slot: number;
  /** Lower comes first. */
  readonly order: number;
  removed: boolean;
}

/** Things that come and go, whose slots a frame reads as one dense array. */
export class SlotList<Item extends Listed> {
  /** How many have not been removed. */
  size = 0;
  readonly items: Item[] = [];
  #slots = new Int32Array(4);
  #isStale = false;
  #isSorted = true;

  /** In order. The first `size` are in use, as are those of `items` after this. */
  get slots(): Int32Array {
    if (this.#isStale) this.#tidy();
    return this.#slots;
  }

  add(item: Item): void {
    const { items } = this;
    if (items.length > 0 && items[items.length - 1].order > item.order) this.#isSorted = false;
    items.push(item);
    this.size++;
    this.#isStale = true;
  }

  remove(item: Item): void {
    item.removed = true;
    this.#isStale = true;
    // Effects can come and go for a long time with no frame drawn.
    if (--this.size < this.items.length / 2) this.#tidy();
  }

  #tidy(): void {
    const { items } = this;
    if (!this.#isSorted) items.sort((a, b) => a.order - b.order);
    this.#slots = withRoom(this.#slots, this.size);
    let kept = 0;
    for (let i = 0; i < items.length; i++) {
      if (items[i].removed) continue;
      this.#slots[kept] = items[i].slot;
      items[kept++] = items[i];
    }
    items.length = kept;
    this.#isSorted = true;
    this.#isStale = false;
  }
}
