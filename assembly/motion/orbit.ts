import { Column } from '../abi/columns';
import { TILE_BYTES } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { Value } from '../simd/curves';
import { mul, multiply, splat, sub, VECTOR } from '../simd/lanes';
import { sine, TAU, versine } from '../simd/math';
import { addTurn } from '../simd/turn';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Mover } from './mover';
import { effectAxis, effectPoint } from './placement';

@unmanaged
export class Orbit extends Mover {
  position: v128;
  axis: v128;
  /** Turns per second. */
  speed: f64;
  /** Multiplies the speed, by age. */
  curve: Value | null;
}

/** Turns each particle for its seconds in `spans` or, with none, for the whole step. */
export function orbit(module: Orbit, tile: Tile, spans: usize, ages: usize): void {
  const curve = module.curve;
  if (curve) {
    const factors = tile.sample(tile.temp(0), curve, ages, module.salt);
    multiply(factors, spans ? spans : tile.spans(), tile.bytes);
    spans = factors;
  }
  const turns = module.speed * tile.emitter.dt;
  const angle = splat(<f32>(turns - nearest(turns)));
  addTurns(module, tile, tile.base, tile.stride, sine(angle), versine(angle), spans, 0);
}

export function addOrbitVelocity(module: Orbit, tile: Tile, out: usize): void {
  const curve = module.curve;
  const factors = curve ? tile.sample(tile.temp(0), curve, tile.column(Column.age), module.salt) : 0;
  addTurns(module, tile, out, TILE_BYTES, splat(<f32>module.speed * TAU), splat(0), 0, factors);
}

function addTurns(
  module: Orbit,
  tile: Tile,
  out: usize,
  outStride: usize,
  sin: v128,
  versin: v128,
  spans: usize,
  factors: usize,
): void {
  const center = effectPoint(tile.emitter, module.position);
  const axis = effectAxis(tile.emitter, module.axis);
  const positions = tile.base;
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    if (spans) {
      const own = mul(v128.load(spans + i), splat(<f32>module.speed));
      const rest = sub(own, f32x4.nearest(own));
      sin = sine(rest);
      versin = versine(rest);
    }
    if (factors) sin = mul(v128.load(factors + i), splat(<f32>module.speed * TAU));
    const x = sub(v128.load(positions + i), splatX(center));
    const y = sub(v128.load(positions + stride + i), splatY(center));
    const z = sub(v128.load(positions + 2 * stride + i), splatZ(center));
    addTurn(out + i, outStride, x, y, z, splatX(axis), splatY(axis), splatZ(axis), sin, versin);
  }
}
