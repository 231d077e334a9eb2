import { withRoom } from '../core/memory/arrays.js';

/** Up to this many, insertion is quicker than clearing and summing counters. */
const FEW = 48;

const counters = /* @__PURE__ */ new Int32Array(4 * 256);
const depth = /* @__PURE__ */ new Float32Array(1);
const depthBits = /* @__PURE__ */ new Int32Array(depth.buffer);

/** Puts the emitters of a draw in order. Its arrays are reused, so that a steady frame makes no garbage. */
export class Ordering {
  #order = new Int32Array(16);
  #other = new Int32Array(16);
  #keys = new Uint32Array(16);

  asGiven(size: number): Int32Array {
    this.#order = withRoom(this.#order, size);
    for (let i = 0; i < size; i++) this.#order[i] = i;
    return this.#order;
  }

  /** A stable radix sort, so that those at one depth stay as given. */
  farToNear(depths: Float32Array, size: number): Int32Array {
    this.#keys = withRoom(this.#keys, size);
    this.#other = withRoom(this.#other, size);
    const keys = this.#keys;
    let order = this.asGiven(size);
    let isSorted = true;
    for (let i = 0; i < size; i++) {
      depth[0] = depths[i] + 0;
      // Negative floats already fall as their bits rise.
      keys[i] = depthBits[0] < 0 ? depthBits[0] : depthBits[0] ^ 0x7fffffff;
      if (i > 0 && keys[i] < keys[i - 1]) isSorted = false;
    }
    if (isSorted) return order;
    if (size <= FEW) return insertionSort(order, keys, size);

    counters.fill(0);
    for (let i = 0; i < size; i++) {
      const key = keys[i];
      counters[key & 255]++;
      counters[256 + ((key >>> 8) & 255)]++;
      counters[512 + ((key >>> 16) & 255)]++;
      counters[768 + (key >>> 24)]++;
    }
    let other: Int32Array = this.#other;
    for (let shift = 0, first = 0; shift < 32; shift += 8, first += 256) {
      if (counters[first + ((keys[0] >>> shift) & 255)] === size) continue;
      for (let at = first, next = 0; at < first + 256; at++) {
        const count = counters[at];
        counters[at] = next;
        next += count;
      }
      for (let i = 0; i < size; i++) other[counters[first + ((keys[order[i]] >>> shift) & 255)]++] = order[i];
      const filled = other;
      other = order;
      order = filled;
    }
    return order;
  }
}

function insertionSort(order: Int32Array, keys: Uint32Array, size: number): Int32Array {
  for (let i = 1; i < size; i++) {
    let at = i;
    for (; at > 0 && keys[order[at - 1]] > keys[i]; at--) order[at] = order[at - 1];
    order[at] = i;
  }
  return order;
}
