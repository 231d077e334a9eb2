import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { lerp, magnitude, mul, mulAdd, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { cosine, cubeRoot, sine } from '../../simd/math';
import { draw } from '../../simd/random';
import { splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class LaunchRange extends Operation {
  min: v128;
  max: v128;
  round: bool;
  deflect: bool;
}

export function launchRange(module: LaunchRange, tile: Tile): void {
  const half = splat(0.5);
  const stride = tile.stride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const key = v128.load(tile.column(Column.seed) + i);
    // A point of the unit cube, or of the ball in it.
    let x = draw(key, module.salt, 0);
    let y = draw(key, module.salt, 1);
    let z = draw(key, module.salt, 2);
    if (module.round) {
      const flat = tile.emitter.program.flat;
      const radius = mul(half, flat ? f32x4.sqrt(x) : cubeRoot(x));
      const depth = flat ? splat(0) : mulAdd(z, splat(2), splat(-1));
      const ring = mul(radius, f32x4.sqrt(sub(splat(1), mul(depth, depth))));
      x = mulAdd(ring, cosine(y), half);
      y = mulAdd(ring, sine(y), half);
      z = mulAdd(radius, depth, half);
    }
    x = lerp(splatX(module.min), splatX(module.max), x);
    y = lerp(splatY(module.min), splatY(module.max), y);
    z = lerp(splatZ(module.min), splatZ(module.max), z);
    const at = tile.column(Column.velocityX) + i;
    if (module.deflect) {
      const before = reciprocal(magnitude(v128.load(at), v128.load(at + stride), v128.load(at + 2 * stride)));
      x = mulAdd(v128.load(at), before, x);
      y = mulAdd(v128.load(at + stride), before, y);
      z = mulAdd(v128.load(at + 2 * stride), before, z);
      // The direction keeps its length, which an earlier module may have given a meaning.
      const kept = reciprocal(mul(magnitude(x, y, z), before));
      x = mul(x, kept);
      y = mul(y, kept);
      z = mul(z, kept);
    }
    v128.store(at, x);
    v128.store(at + stride, y);
    v128.store(at + 2 * stride, z);
  }
}
