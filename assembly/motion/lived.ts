// The seconds since each particle's birth. Its age cannot tell them: a collision or a plugin may change that, and a
// particle that lives forever has none. Only an age that it is given before it first moves counts as time lived.
import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { add, atLeast, div, pick, splat, storeWhere, sub, VECTOR } from '../simd/lanes';

/** Before the move, for those that have none yet. The emitter's clock is a double, so each is the sum of two floats. */
export function noteBirthTimes(tile: Tile): void {
  const time = tile.emitter.time;
  const coarse = tile.optional(Column.birthTime);
  const fine = coarse + tile.emitter.optionalStride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const isNew = f32x4.eq(v128.load(coarse + i), splat(0));
    if (v128.any_true(isNew)) {
      storeWhere(coarse + i, isNew, splat(max<f32>(<f32>time, 1e-30)));
      storeWhere(fine + i, isNew, sub(splat(<f32>(time - <f32>time)), add(tile.spanAt(i), secondsByAge(tile, i))));
    }
  }
}

/** At the end of the step, for a module that has asked for `birthTime`. */
export function secondsLived(out: usize, tile: Tile): usize {
  const time = tile.time;
  const coarseNow = splat(<f32>time);
  const fineNow = splat(<f32>(time - <f32>time));
  const coarse = tile.optional(Column.birthTime);
  const fine = coarse + tile.emitter.optionalStride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const born = v128.load(coarse + i);
    let lived = add(sub(coarseNow, born), sub(fineNow, v128.load(fine + i)));
    const isNew = f32x4.eq(born, splat(0));
    if (v128.any_true(isNew)) lived = pick(isNew, secondsByAge(tile, i), lived);
    v128.store(out + i, atLeast(lived, splat(0)));
  }
  return out;
}

export function secondsByAge(tile: Tile, offset: usize): v128 {
  const ageRate = v128.load(tile.column(Column.ageRate) + offset);
  return v128.and(div(v128.load(tile.column(Column.age) + offset), ageRate), f32x4.gt(ageRate, splat(0)));
}
