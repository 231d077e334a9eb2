// The columns that only some emitters have: optional rows of the table, and the attributes that plugins add.

import { type Arena, alignToLine, type Block } from './arena.js';
import type { ColumnNeed } from './columns.js';
import { STORE_HEADER_BYTES, STORE_SPARES } from './generated/layout.js';
import type { Heap } from './heap.js';
import { spanFor, strideFor } from './page.js';

/** Each has a block of its own, so that asking for one moves no other. */
export interface HeldColumn extends ColumnNeed {
  readonly block: Block;
  /** One for each of its `width`, or one for the whole of a store. */
  readonly arrays: readonly Float32Array[];
}

export function optionalStrideFor(capacity: number): number {
  return strideFor(spanFor(capacity));
}

/** What these need in their emitter's own arena. No kernel reads a plugin's, so those may lie in any. */
export function bytesBesideEmitter(needs: readonly ColumnNeed[], capacity: number): number {
  let bytes = 0;
  for (const need of needs) if (need.row) bytes += alignToLine(bytesFor(need, capacity));
  return bytes;
}

function bytesFor({ row, width }: ColumnNeed, capacity: number): number {
  return row?.store ? STORE_HEADER_BYTES + 4 * width * (capacity + STORE_SPARES) : width * optionalStrideFor(capacity);
}

function isSame(a: ColumnNeed, b: ColumnNeed): boolean {
  return a.name === b.name && a.row === b.row && a.width === b.width;
}

export class OptionalColumns {
  static readonly NONE = new OptionalColumns([], []);

  readonly inUse: readonly HeldColumn[];
  /** Those of `inUse` that plugins added, sorted by name, so that their order never depends on when plugins came. */
  readonly custom: readonly HeldColumn[];
  readonly customByName: Readonly<Record<string, Float32Array>>;
  /** Also those no longer in use: their views must stay harmless, and undoing an edit must not fail. */
  readonly #held: readonly HeldColumn[];

  private constructor(inUse: readonly HeldColumn[], held: readonly HeldColumn[]) {
    this.inUse = inUse;
    this.custom = inUse.filter(({ row }) => !row).sort((a, b) => (a.name < b.name ? -1 : 1));
    this.customByName = Object.freeze(Object.fromEntries(this.custom.map(({ name, arrays }) => [name, arrays[0]])));
    this.#held = held;
  }

  /** A set that meets these needs, with every block of this one that it can use. Undefined when `arena` has no room. */
  reshaped(needs: readonly ColumnNeed[], capacity: number, arena: Arena, heap: Heap, path: string) {
    if (needs.length + this.inUse.length === 0) return this;
    // A row that comes back with another width needs a new block, and has no use for the old.
    const held = this.#held.filter(
      (old) => !needs.some((need) => need.row && need.row === old.row && !isSame(need, old)),
    );
    const stride = optionalStrideFor(capacity);
    let isWhole = false;
    try {
      for (const need of needs) {
        if (held.some((old) => isSame(need, old))) continue;
        const block = need.row ? arena.allocate(bytesFor(need, capacity)) : heap.allocate(4 * capacity, path);
        if (!block && need.row?.drawn) continue;
        if (!block) return undefined;
        const view = (part: number) => new Float32Array(block.arena.buffer, block.address + part * stride, capacity);
        const arrays = need.row?.store
          ? [new Float32Array(block.arena.buffer, block.address, block.bytes / 4)]
          : Array.from({ length: need.width }, (_, part) => view(part));
        held.push({ ...need, block, arrays });
      }
      isWhole = true;
    } finally {
      if (!isWhole) new OptionalColumns([], held).freeAllBut(this);
    }
    return new OptionalColumns(
      held.filter((column) => needs.some((need) => isSame(need, column))),
      held,
    );
  }

  /** Gives the first `count` particles the values that they had in `old`, or else each column's default. */
  inherit(old: OptionalColumns, count: number): void {
    for (const column of this.inUse) {
      const before = old.inUse.find((other) => isSame(column, other));
      if (before === column) continue;
      if (column.row?.store) {
        column.arrays[0].fill(0, 0, STORE_HEADER_BYTES / 4);
        if (before) column.arrays[0].set(before.arrays[0].subarray(0, column.arrays[0].length));
        continue;
      }
      for (const [part, array] of column.arrays.entries()) {
        array.fill(column.row?.default ?? 0, 0, column.row ? count : array.length);
        if (before) array.set(before.arrays[part].subarray(0, count));
      }
    }
  }

  freeAllBut(kept: OptionalColumns): void {
    for (const column of this.#held) if (!kept.#held.includes(column)) column.block.arena.free(column.block);
  }
}
