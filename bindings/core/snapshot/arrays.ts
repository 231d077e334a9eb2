// An emitter's arrays as words, so that copying them never changes a NaN.
import type { HeldColumn } from '../memory/optional-columns.js';
import type { Segment } from '../memory/segment.js';

/** Those that last from step to step, in the order of the table, whatever the order of the modules. */
export function savedOptional({ optional }: Segment): HeldColumn[] {
  return optional.inUse.filter(({ row }) => row?.saved).sort((a, b) => (a.row?.id ?? 0) - (b.row?.id ?? 0));
}

export function wordsOf(array: Float32Array, count: number): Int32Array {
  return new Int32Array(array.buffer, array.byteOffset, count);
}

/** One word when all are equal. That goes by the values alone: `varies` only saves the search. */
export function shortened(words: Int32Array, varies = true): Int32Array {
  for (let i = 1; varies && i < words.length; i++) if (words[i] !== words[0]) return words;
  return words.subarray(0, 1);
}
