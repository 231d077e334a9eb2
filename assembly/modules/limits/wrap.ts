import { Column } from '../../abi/columns';
import { changeStrands } from '../../abi/history';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { noteJumps } from '../../motion/previous';
import { add, mul, splat, storeWhere, sub, VECTOR } from '../../simd/lanes';
import { splatX, splatY, splatZ } from '../../simd/vector';
import { coordinate, intoEffect } from './region';

@unmanaged
export class Wrap extends Operation {
  position: v128;
  size: v128;
}

export function wrap(module: Wrap, tile: Tile): void {
  const emitter = tile.emitter;
  const program = emitter.program;
  const inverse = intoEffect(emitter, emitter.end, 0);
  const stride = tile.stride;
  const wrapped = tile.optional(Column.wrapped);
  for (let axis: usize = 0; axis < <usize>(program.flat ? 2 : 3); axis++) {
    const size = load<f32>(changetype<usize>(module) + 4 * axis, offsetof<Wrap>('size'));
    if (!(size > 1e-18)) continue;
    const center = v128.load32_splat(changetype<usize>(module) + 4 * axis, offsetof<Wrap>('position'));
    const perSize = splat(1 / size);
    const side = mul(v128.load(changetype<usize>(program.local ? inverse : emitter.end) + VECTOR * axis), splat(-size));
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const at = tile.base + i;
      const boxes = f32x4.nearest(mul(sub(coordinate(inverse, axis, at, stride), center), perSize));
      const isOutside = f32x4.gt(f32x4.abs(boxes), splat(0));
      if (v128.any_true(isOutside)) {
        // Masked, since adding a zero would turn −0 into 0, and so make the bits depend on the neighbours.
        storeWhere(at, isOutside, add(v128.load(at), mul(splatX(side), boxes)));
        storeWhere(at + stride, isOutside, add(v128.load(at + stride), mul(splatY(side), boxes)));
        if (!program.flat)
          storeWhere(at + 2 * stride, isOutside, add(v128.load(at + 2 * stride), mul(splatZ(side), boxes)));
        storeWhere(wrapped + i, isOutside, splat(1));
        if (emitter.has(Column.marked)) noteJumps(tile, i, isOutside);
        if (emitter.has(Column.strand))
          changeStrands(tile.optional(Column.strand) + i, i32x4.shl(i32x4.trunc_sat_f32x4_s(boxes), 8 + 8 * <i32>axis));
      }
    }
  }
}
