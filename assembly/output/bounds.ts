import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { TICK, Tick } from '../abi/workspace';
import { laneNumbers, pick, splat, VECTOR } from '../simd/lanes';

/** Leaves the corners of the box around the particles' centres in the tick. A NaN is passed over. */
export function measureBounds(emitter: Emitter): void {
  const whole = (<usize>(emitter.count & ~3)) << 2;
  const inLastVector = i32x4.lt_s(laneNumbers(), i32x4.splat(emitter.count & 3));
  for (let axis = 0; axis < 3; axis++) {
    const positions = emitter.column(Column.positionX + axis);
    const last = pick(inLastVector, v128.load(positions + whole), splat(NaN));
    let low = f32x4.pmin(splat(Infinity), last);
    let high = f32x4.pmax(splat(-Infinity), last);
    for (let i: usize = 0; i < whole; i += VECTOR) {
      low = f32x4.pmin(low, v128.load(positions + i));
      high = f32x4.pmax(high, v128.load(positions + i));
    }
    low = f32x4.pmin(low, v128.shuffle<f32>(low, low, 2, 3, 0, 1));
    high = f32x4.pmax(high, v128.shuffle<f32>(high, high, 2, 3, 0, 1));
    store<f32>(TICK + offsetof<Tick>('low') + 4 * axis, min(f32x4.extract_lane(low, 0), f32x4.extract_lane(low, 1)));
    store<f32>(TICK + offsetof<Tick>('high') + 4 * axis, max(f32x4.extract_lane(high, 0), f32x4.extract_lane(high, 1)));
  }
}
