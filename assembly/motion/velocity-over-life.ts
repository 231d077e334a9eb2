import { Tile } from '../abi/tile';
import { Value } from '../simd/curves';
import { addAt, atLeast, magnitude, mul, multiply, reciprocal, splat, sub, VECTOR } from '../simd/lanes';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Mover } from './mover';
import { effectPoint, effectScale, effectVector, fromWorldAxes } from './placement';

/** A part that is 0 throughout, or a multiplier that is 1, is left out. */
@unmanaged
export class VelocityOverLife extends Mover {
  position: v128;
  /** In local space: the range of x, y and z, and the most that the multiplier is. */
  least: v128;
  most: v128;
  topPace: f32;
  x: Value | null;
  y: Value | null;
  z: Value | null;
  radial: Value | null;
  multiplier: Value | null;
  inWorldAxes: bool;
}

/** Adds its velocity at `ages` to three columns or, with `spans`, the way gone at that velocity. */
export function addDrift(
  module: VelocityOverLife,
  tile: Tile,
  out: usize,
  outStride: usize,
  ages: usize,
  spans: usize,
): void {
  const radial = module.radial;
  if (radial)
    addOutward(module, tile, out, outStride, amountsOf(radial, tile, ages, spans, module.salt + 3), spans !== 0);
  for (let axis = 0; axis < 3; axis++) {
    const speed = axis === 0 ? module.x : axis === 1 ? module.y : module.z;
    if (speed) {
      const unit = f32x4(axis === 0 ? 1 : 0, axis === 1 ? 1 : 0, axis === 2 ? 1 : 0, 0);
      const way = module.inWorldAxes ? fromWorldAxes(tile.emitter, unit) : effectVector(tile.emitter, unit);
      const amounts = amountsOf(speed, tile, ages, spans, module.salt + axis);
      for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
        const amount = v128.load(amounts + i);
        addAt(out + i, mul(splatX(way), amount));
        addAt(out + outStride + i, mul(splatY(way), amount));
        addAt(out + 2 * outStride + i, mul(splatZ(way), amount));
      }
    }
  }
}

function amountsOf(speed: Value, tile: Tile, ages: usize, spans: usize, salt: u32): usize {
  const amounts = tile.sample(tile.temp(0), speed, ages, salt);
  if (spans) multiply(amounts, spans, tile.bytes);
  return amounts;
}

function addOutward(
  module: VelocityOverLife,
  tile: Tile,
  out: usize,
  outStride: usize,
  amounts: usize,
  stopsAtCenter: bool,
): void {
  const center = effectPoint(tile.emitter, module.position);
  const scale = effectScale(tile.emitter);
  const flat = tile.emitter.program.flat;
  const leastShare = splat(stopsAtCenter ? -1 : -Infinity);
  const positions = tile.base;
  const stride = tile.stride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const x = sub(v128.load(positions + i), splatX(center));
    const y = sub(v128.load(positions + stride + i), splatY(center));
    const z = flat ? splat(0) : sub(v128.load(positions + 2 * stride + i), splatZ(center));
    const share = atLeast(mul(mul(v128.load(amounts + i), scale), reciprocal(magnitude(x, y, z))), leastShare);
    addAt(out + i, mul(x, share));
    addAt(out + outStride + i, mul(y, share));
    addAt(out + 2 * outStride + i, mul(z, share));
  }
}
