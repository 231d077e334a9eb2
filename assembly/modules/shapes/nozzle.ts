import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { Curve, sampleCurve } from '../../simd/curves';
import { dot, magnitude, mul, mulAdd, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { cosine, sine } from '../../simd/math';
import { splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class Nozzle extends Operation {
  axis: v128;
  /** In turns. */
  angle: Curve;
  speed: Curve;
  radius: f32;
}

export function nozzle(module: Nozzle, tile: Tile): void {
  const axis = module.axis;
  const stride = tile.stride;
  const directions = tile.column(Column.velocityX);
  const shares = tile.temp(3);
  // First, the way out from the axis.
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let x = v128.load(tile.base + i);
    let y = v128.load(tile.base + stride + i);
    let z = v128.load(tile.base + 2 * stride + i);
    const along = dot(x, y, z, splatX(axis), splatY(axis), splatZ(axis));
    x = sub(x, mul(splatX(axis), along));
    y = sub(y, mul(splatY(axis), along));
    z = sub(z, mul(splatZ(axis), along));
    const distance = magnitude(x, y, z);
    v128.store(shares + i, mul(distance, reciprocal(splat(module.radius))));
    v128.store(directions + i, mul(x, reciprocal(distance)));
    v128.store(directions + stride + i, mul(y, reciprocal(distance)));
    v128.store(directions + 2 * stride + i, mul(z, reciprocal(distance)));
  }
  const angles = sampleCurve(tile.temp(0), module.angle, shares, tile.bytes);
  const speeds = sampleCurve(tile.temp(1), module.speed, shares, tile.bytes);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const aside = mul(sine(v128.load(angles + i)), v128.load(speeds + i));
    const along = mul(cosine(v128.load(angles + i)), v128.load(speeds + i));
    const at = directions + i;
    v128.store(at, mulAdd(v128.load(at), aside, mul(splatX(axis), along)));
    v128.store(at + stride, mulAdd(v128.load(at + stride), aside, mul(splatY(axis), along)));
    v128.store(at + 2 * stride, mulAdd(v128.load(at + 2 * stride), aside, mul(splatZ(axis), along)));
  }
}
