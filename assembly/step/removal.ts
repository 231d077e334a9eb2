// Removal of the dead: the last living particles move into the holes.

import { Column, FIRST_OPTIONAL } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Call, host } from '../abi/host';
import { movePrevious } from '../motion/previous';
import { splat } from '../simd/lanes';

/** Up to this many, moving particle by particle saves starting a loop for each column. */
const FEW_PAIRS: i32 = 4;

/**
 * Lowers the count, and lists (hole, survivor) byte offsets in the spare column. Returns the
 * number of pairs. Nothing before `first` is looked at. A NaN age counts as dead.
 */
export function planRemoval(emitter: Emitter, first: i32): i32 {
  const ages = emitter.column(Column.age);
  const list = emitter.column(Column.spare);
  let pair = list;
  let end = (<usize>emitter.count) << 2;
  for (let block = (<usize>first) << 2; block < end; block += 128) {
    // Reads up to 31 words past the end, which is still inside the pool's memory.
    let dead = ~(livingBits(ages + block) | (livingBits(ages + block + 64) << 16));
    for (; dead; dead &= dead - 1) {
      const hole = block + ((<usize>ctz(dead)) << 2);
      if (hole >= end) break;
      do end -= 4;
      while (end > hole && !(load<f32>(ages + end) < 1));
      if (end === hole) break;
      store<u32>(pair, <u32>hole);
      store<u32>(pair, <u32>end, 4);
      pair += 8;
    }
  }
  emitter.count = <i32>(end >> 2);
  return <i32>((pair - list) >> 3);
}

/** Carries out the plan in every column that follows its particle. */
export function moveSurvivors(emitter: Emitter, pairs: i32): void {
  const list = emitter.column(Column.spare);
  const stride = emitter.stride;
  if (emitter.calls & Call.shareMoves) {
    host(Call.shareMoves, emitter.slot, pairs, 0, 0);
  } else if (pairs > FEW_PAIRS) {
    moveColumns(emitter, 0, Column.spare, pairs);
  } else {
    for (let pair = list; pair < list + ((<usize>pairs) << 3); pair += 8) {
      const hole = emitter.columns + load<usize>(pair);
      const survivor = emitter.columns + load<usize>(pair, 4);
      for (let columns = emitter.varying; columns; columns &= columns - 1) {
        const offset = <usize>ctz(columns) * stride;
        store<u32>(hole + offset, load<u32>(survivor + offset));
      }
    }
  }
  if (emitter.has(Column.marked)) movePrevious(emitter, list, pairs);
  const unwritten: u32 = emitter.isPushed ? 0 : 1 << (Column.approach - FIRST_OPTIONAL);
  // The unmoved have nothing in their optional columns yet.
  for (let rows = emitter.optional && !emitter.unmoved ? emitter.carried & ~unwritten : 0; rows; rows &= rows - 1) {
    const row = emitter.optionalColumn(FIRST_OPTIONAL + <i32>ctz(rows));
    for (let part = 0; part < row.width; part++)
      moveWords(row.address + <usize>part * emitter.optionalStride, list, pairs);
  }
  if (emitter.calls & Call.moveCustom) host(Call.moveCustom, emitter.slot, pairs, 0, 0);
}

/** The columns from `first` up to `end`: one at a time, so that cache misses overlap. */
export function moveColumns(emitter: Emitter, first: i32, end: i32, pairs: i32): void {
  const list = emitter.column(Column.spare);
  for (let column = first; column < end; column++) {
    if (emitter.varies(column)) moveWords(emitter.column(column), list, pairs);
  }
}

/** @inline */
function moveWords(words: usize, list: usize, pairs: i32): void {
  const end = list + ((<usize>pairs) << 3);
  for (let pair = list; pair < end; pair += 8) {
    store<u32>(words + load<u32>(pair), load<u32>(words + load<u32>(pair, 4)));
  }
}

/** A bit for each of 16 ages. @inline */
function livingBits(ages: usize): u32 {
  const one = splat(1);
  const low = i16x8.narrow_i32x4_s(f32x4.lt(v128.load(ages), one), f32x4.lt(v128.load(ages, 16), one));
  const high = i16x8.narrow_i32x4_s(f32x4.lt(v128.load(ages, 32), one), f32x4.lt(v128.load(ages, 48), one));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}
