// An emitter's arrays as words, so that copying them never changes a NaN.
import type { Column } from '../memory/generated/layout.js';
import type { Storage } from '../memory/storage.js';
import { POSE } from './format.js';

export function poseOf(storage: Storage): Int32Array {
  return new Int32Array(POSE.map((at) => storage.word(at)));
}

export function livingWords(storage: Storage, column: Column): Int32Array {
  const first = storage.columnAddress(column) >> 2;
  return storage.arena.i32.subarray(first, first + storage.count);
}

export function customWords(array: Float32Array, count: number): Int32Array {
  return new Int32Array(array.buffer, array.byteOffset, count);
}

/** One word when all are equal. That goes by the values alone: `varies` only saves the search. */
export function shortened(words: Int32Array, varies = true): Int32Array {
  for (let i = 1; varies && i < words.length; i++) if (words[i] !== words[0]) return words;
  return words.subarray(0, 1);
}
