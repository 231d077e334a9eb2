// Takes newborns' offsets and directions, six columns in all, from the effect's frame to the world. Reading and writing
// apart lets the nursery do so for one emitter after another, though the last vector of each reaches into the next.
import { Emitter } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { add, addAt, clampUnit, div, fill, lerp, mul, mulAdd, splat, sub, VECTOR } from '../simd/lanes';
import { sine, versine } from '../simd/math';
import { addTurn } from '../simd/turn';
import { splatX, splatY, splatZ } from '../simd/vector';

/** From a frame that stands still. */
export function intoWorld(
  frame: Frame,
  origin: v128,
  to: usize,
  toStride: usize,
  from: usize,
  fromStride: usize,
  scales: usize,
  bytes: usize,
): void {
  frame.mapColumns(to, toStride, from, fromStride, bytes, origin);
  frame.mapColumns(to + 3 * toStride, toStride, from + 3 * fromStride, fromStride, bytes, splat(0));
  fill(scales, bytes, frame.scale);
}

/** From a moving effect: each birth uses the frame of its own moment in the step. */
export function swingIntoWorld(
  emitter: Emitter,
  spans: usize,
  to: usize,
  toStride: usize,
  from: usize,
  fromStride: usize,
  scales: usize,
  bytes: usize,
): void {
  const start = emitter.start;
  const end = emitter.end;
  const swing = emitter.swing;
  const turning = v128.any_true(swing.turns);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const share = clampUnit(sub(splat(1), div(v128.load(spans + i), splat(emitter.seconds))));
    const sin = turning ? sine(mul(swing.turns, share)) : splat(0);
    const versin = turning ? versine(mul(swing.turns, share)) : splat(0);
    for (let column: usize = 0; column < 6; column += 3) {
      const source = from + column * fromStride + i;
      const at = to + column * toStride + i;
      let a = v128.load(source);
      let b = v128.load(source + fromStride);
      let c = v128.load(source + 2 * fromStride);
      if (column === 0) {
        a = add(a, lerp(splatX(start.offset), splatX(end.offset), share));
        b = add(b, lerp(splatY(start.offset), splatY(end.offset), share));
        c = add(c, lerp(splatZ(start.offset), splatZ(end.offset), share));
      }
      const x = blendedRow(emitter, 0, share, a, b, c);
      const y = blendedRow(emitter, 4, share, a, b, c);
      const z = blendedRow(emitter, 8, share, a, b, c);
      v128.store(at, x);
      v128.store(at + toStride, y);
      v128.store(at + 2 * toStride, z);
      if (turning)
        addTurn(at, toStride, x, y, z, splatX(swing.axis), splatY(swing.axis), splatZ(swing.axis), sin, versin);
    }
    addAt(to + i, lerp(splatX(start.translation), splatX(end.translation), share));
    addAt(to + toStride + i, lerp(splatY(start.translation), splatY(end.translation), share));
    addAt(to + 2 * toStride + i, lerp(splatZ(start.translation), splatZ(end.translation), share));
    v128.store(scales + i, lerp(start.scale, end.scale, share));
  }
}

/** One row of the blended axes, at byte `row` of each, times (a, b, c). @inline */
function blendedRow(emitter: Emitter, row: usize, share: v128, a: v128, b: v128, c: v128): v128 {
  const from = changetype<usize>(emitter.start) + row;
  const to = changetype<usize>(emitter.swing) + row;
  let sum = mulAdd(lerp(v128.load32_splat(from), v128.load32_splat(to), share), a, splat(0));
  sum = mulAdd(lerp(v128.load32_splat(from, VECTOR), v128.load32_splat(to, VECTOR), share), b, sum);
  return mulAdd(lerp(v128.load32_splat(from, 2 * VECTOR), v128.load32_splat(to, 2 * VECTOR), share), c, sum);
}
