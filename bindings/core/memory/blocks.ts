import type { Arena } from './arena.js';

/** Copies are whole multiples of this many items, so what they are copied to has as many to spare. */
export const BLOCK_ITEMS = 16;

/** Making a view for each copy would be garbage. */
const views = /* @__PURE__ */ new WeakMap<Arena, Map<number, Uint8Array>>();

/** Copies up to 1,000 items from a fixed place near the start of an arena, to item `at` of `to`. */
export function copyOut(arena: Arena, address: number, bytesEach: number, count: number, to: Uint8Array, at: number) {
  const blocks = Math.ceil(count / BLOCK_ITEMS);
  const known = views.get(arena) ?? new Map<number, Uint8Array>();
  const key = 64 * (address + bytesEach / 4) + blocks;
  let view = known.get(key);
  if (!view) {
    view = arena.u8.subarray(address, address + blocks * BLOCK_ITEMS * bytesEach);
    views.set(arena, known.set(key, view));
  }
  to.set(view, at * bytesEach);
}
