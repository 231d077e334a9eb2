import type { Block } from '../memory/arena.js';
import { Column } from '../memory/generated/layout.js';
import type { Heap } from '../memory/heap.js';
import type { Storage } from '../memory/storage.js';

interface Part {
  readonly block: Block;
  readonly array: Float32Array;
}

/**
 * The arrays that plugins add. No kernel reads them, so they may lie in any arena, and a plugin
 * that is registered late never forces its emitter to move.
 */
export class CustomAttributes {
  static readonly NONE = new CustomAttributes(new Map(), []);

  /** Sorted, so that their order never depends on when plugins came. */
  readonly names: readonly string[];
  readonly byName: Readonly<Record<string, Float32Array>>;
  readonly #arrays: readonly Float32Array[];
  /** Also those no longer in use, whose views must stay harmless until the capacity changes. */
  readonly #parts: ReadonlyMap<string, Part>;

  private constructor(parts: ReadonlyMap<string, Part>, names: readonly string[]) {
    this.#parts = parts;
    this.names = [...new Set(names)].sort();
    this.#arrays = this.names.map((name) => (parts.get(name) as Part).array);
    this.byName = Object.freeze(Object.fromEntries(this.names.map((name, i) => [name, this.#arrays[i]])));
  }

  /** A set with these names that keeps every array, or at least every value, that it can. This one is left as it is. */
  reshaped(names: readonly string[], capacity: number, heap: Heap, path: string): CustomAttributes {
    if (names.length + this.#parts.size === 0) return CustomAttributes.NONE;
    const parts = new Map([...this.#parts].filter(([, { array }]) => array.length === capacity));
    try {
      for (const name of names) {
        const old = this.names.includes(name) ? this.#parts.get(name) : undefined;
        if (!old) parts.get(name)?.array.fill(0);
        if (parts.has(name)) continue;
        const block = heap.allocate(4 * capacity, path);
        const array = new Float32Array(block.arena.buffer, block.address, capacity).fill(0);
        if (old) array.set(old.array.subarray(0, capacity));
        parts.set(name, { block, array });
      }
    } catch (error) {
      new CustomAttributes(parts, []).freeAllBut(this);
      throw error;
    }
    return new CustomAttributes(parts, names);
  }

  freeAllBut(kept: CustomAttributes): void {
    for (const [name, part] of this.#parts) if (kept.#parts.get(name) !== part) part.block.arena.free(part.block);
  }

  clear(first: number, end: number): void {
    for (let i = 0; i < this.#arrays.length; i++) this.#arrays[i].fill(0, first, end);
  }

  /** Repeats the moves that the kernels planned for the emitter's own arrays. */
  compact(storage: Storage, pairs: number): void {
    const { i32 } = storage.arena;
    const list = storage.columnAddress(Column.spare) >> 2;
    for (let i = 0; i < this.#arrays.length; i++) {
      const array = this.#arrays[i];
      for (let pair = list; pair < list + 2 * pairs; pair += 2) array[i32[pair] >> 2] = array[i32[pair + 1] >> 2];
    }
  }
}
