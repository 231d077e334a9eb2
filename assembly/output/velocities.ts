import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { EVENTS } from '../abi/workspace';
import { loadPoint } from '../motion/events';
import { splat, storeTransposed, VECTOR } from '../simd/lanes';

/** Instances that one call covers. */
export const VELOCITY_BATCH: i32 = 256;

/**
 * Writes (x, y, z, 0) for a batch of instances where the event rows are, for the caller to copy
 * out. Few emitters want these, so none keeps room for them.
 */
export function exportVelocities(emitter: Emitter, first: i32, sorted: bool): void {
  const stride = emitter.stride;
  const velocities = emitter.column(Column.velocityX);
  const indices = emitter.column(Column.instanceIndex);
  const end = (<usize>min(first + VELOCITY_BATCH, emitter.count)) << 2;
  let out = EVENTS;
  if (sorted) {
    for (let i = (<usize>first) << 2; i < end; i += 4, out += VECTOR) {
      v128.store(out, loadPoint(velocities + (load<usize>(indices + i) << 2), stride));
    }
    return;
  }
  for (let i = (<usize>first) << 2; i < end; i += VECTOR, out += 4 * VECTOR) {
    const x = velocities + i;
    storeTransposed(out, VECTOR, v128.load(x), v128.load(x + stride), v128.load(x + 2 * stride), splat(0));
  }
}
