import { toVector } from '../checks/arguments.js';
import { hashText, mix } from '../math/hash.js';
import { COMMON_COLUMNS } from '../memory/columns.js';
import type { WorldState } from '../runtime/world-state.js';
import { savedOptional, shortened, wordsOf } from './arrays.js';
import { absorb } from './checksum.js';

const INFINITY = 0x7f800000;

/** No word's magnitude is above this, so none is taken for a NaN. */
const WHOLE = 0x7fffffff;

/**
 * It leaves out what has no say in the coming steps (the world's time, ids, the remainder) and what
 * shows only through them (definitions, capacities), so that runs which agree have one hash.
 */
export function hashWorld(world: WorldState): string {
  const lanes = new Int32Array([1, 2]);
  const doubles = new Float64Array(1);
  const halves = new Int32Array(doubles.buffer);
  const addNumbers = (numbers: number[]) => {
    for (const number of numbers) {
      doubles[0] = number + 0;
      add(lanes, halves, WHOLE);
    }
  };

  world.idleClocks.publish();
  addNumbers(toVector(world.wind, 'wind'));
  if (world.origin.some(Boolean)) addNumbers(world.origin);
  for (const { emitters, timeScale, paused, stopped, velocity, placement } of world.list) {
    addNumbers([emitters.length, timeScale, Number(paused), Number(stopped), ...placement.frame]);
    if (velocity) addNumbers([...velocity]);
    for (const { segment } of emitters) {
      addNumbers([segment.seed, ...segment.progressNumbers()]);
      add(lanes, segment.savePose(), INFINITY);
      if (segment.hasTrails) add(lanes, segment.history(), INFINITY);
      for (const { id, whole } of COMMON_COLUMNS)
        add(lanes, briefly(segment.livingWords(id), segment.varies(id)), whole ? WHOLE : INFINITY);
      for (const { name, row, arrays } of [...segment.optional.custom, ...savedOptional(segment)]) {
        for (const array of row?.drawn ? [] : arrays) {
          const words = briefly(wordsOf(array, segment.count), true);
          // All zeros is what a plugin finds when it is registered late.
          if (!row && words.length < 2 && !words[0]) continue;
          addNumbers([hashText(name)]);
          add(lanes, words, row?.whole ? WHOLE : INFINITY);
        }
      }
    }
  }
  const [low, high] = lanes;
  return [mix(low, high), mix(high, ~low)].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** NaNs are never shortened, since whether they are equal depends on their kind. */
function briefly(words: Int32Array, varies: boolean): Int32Array {
  return (words[0] & WHOLE) > INFINITY ? words : shortened(words, varies);
}

/** Every word whose magnitude is above `largest` counts as the same NaN. */
function add(lanes: Int32Array, words: Int32Array, largest: number): void {
  let low = lanes[0] ^ words.length;
  let high = lanes[1];
  for (let i = 0; i < words.length; i++) {
    const word = (words[i] & WHOLE) > largest ? WHOLE : words[i];
    low = absorb(low, word);
    high = (high + low) | 0;
  }
  lanes[0] = low;
  lanes[1] = high;
}
