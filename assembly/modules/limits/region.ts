// For modules that test where particles are in the effect's frame.
import { Emitter } from '../../abi/emitter';
import { Frame } from '../../abi/frame';
import { tempAddress } from '../../abi/scratch';
import { mulAdd } from '../../simd/lanes';

/** From the emitter's space to one of the effect's frames. `place` is 0 or 1, so that two can be held. Uses temp 3. */
export function intoEffect(emitter: Emitter, frame: Frame, place: usize): Frame {
  if (emitter.program.local) return identity(place);
  const inverse = heldFrame(place);
  frame.invertInto(inverse);
  return inverse;
}

export function identity(place: usize): Frame {
  const frame = heldFrame(place);
  frame.x = f32x4(1, 0, 0, 0);
  frame.y = f32x4(0, 1, 0, 0);
  frame.z = f32x4(0, 0, 1, 0);
  frame.origin = f32x4(0, 0, 0, 0);
  return frame;
}

/** One coordinate of four points, from three consecutive columns, in another frame. @inline */
export function coordinate(frame: Frame, axis: usize, points: usize, stride: usize): v128 {
  const row = changetype<usize>(frame) + 4 * axis;
  let sum = mulAdd(v128.load32_splat(row), v128.load(points), v128.load32_splat(row, offsetof<Frame>('origin')));
  sum = mulAdd(v128.load32_splat(row, offsetof<Frame>('y')), v128.load(points + stride), sum);
  return mulAdd(v128.load32_splat(row, offsetof<Frame>('z')), v128.load(points + 2 * stride), sum);
}

/** @inline */
function heldFrame(place: usize): Frame {
  return changetype<Frame>(tempAddress(3) + place * offsetof<Frame>());
}
