// After `shiftOrigin`, positions are measured from a new origin. Those in definitions still count from the first.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { countTrails, isInFrame, shiftTrack, trackAt, trailOf } from '../abi/history';
import { measured, tick } from '../abi/mailboxes';
import { add, splat, sub, VECTOR } from '../simd/lanes';
import { markAll } from './unmarked';

/** A definition's own place in the world, from the present origin. */
export function fromLevel(point: v128): v128 {
  return f32x4(
    <f32>(<f64>f32x4.extract_lane(point, 0) - tick().originX),
    <f32>(<f64>f32x4.extract_lane(point, 1) - tick().originY),
    <f32>(<f64>f32x4.extract_lane(point, 2) - tick().originZ),
    0,
  );
}

/** The `BOX` mailbox holds the shift as the sum of its two vectors. */
export function shiftParticles(emitter: Emitter): void {
  for (let index = 0; index < countTrails(emitter) && !isInFrame(emitter); index++) {
    const ring = trailOf(emitter).ring;
    shiftTrack(trackAt(emitter, index), ring, f32x4.replace_lane(f32x4.neg(measured().low), 3, 0));
    shiftTrack(trackAt(emitter, index), ring, f32x4.replace_lane(f32x4.neg(measured().high), 3, 0));
  }
  if (emitter.program.local) return;
  markAll(emitter);
  const bytes = (<usize>emitter.count) << 2;
  for (let axis = 0; axis < 3; axis++) shiftColumn(emitter.column(Column.positionX + axis), bytes, axis);
  if (!emitter.has(Column.previous)) return;
  const coarse = f32x4.replace_lane(measured().low, 3, 0);
  const fine = f32x4.replace_lane(measured().high, 3, 0);
  for (let row = emitter.previousRow(0); row < emitter.previousRow(bytes); row += VECTOR)
    v128.store(row, sub(sub(v128.load(row), coarse), fine));
}

/** The `BOX` mailbox holds the target's new translation. The other frames keep their exact distance from it. */
export function shiftFrames(emitter: Emitter): void {
  const before = emitter.target.translation;
  shiftFrame(emitter.start, before);
  shiftFrame(emitter.end, before);
  shiftFrame(emitter.target, before);
}

function shiftFrame(frame: Frame, oldTarget: v128): void {
  frame.translation = add(sub(frame.translation, oldTarget), measured().low);
  frame.origin = add(frame.vector(frame.offset), frame.translation);
}

function shiftColumn(column: usize, bytes: usize, axis: i32): void {
  const part = changetype<usize>(measured()) + 4 * axis;
  const coarse = splat(load<f32>(part));
  const fine = splat(load<f32>(part, VECTOR));
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(column + i, sub(sub(v128.load(column + i), coarse), fine));
}
