import { TILE_BYTES } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { mul, splat, sub, VECTOR } from '../simd/lanes';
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
}

/** Turns each particle for its seconds in `spans` or, with none, for the whole step. */
export function orbit(module: Orbit, tile: Tile, spans: usize): void {
  const turns = module.speed * tile.emitter.dt;
  const angle = splat(<f32>(turns - nearest(turns)));
  addTurns(module, tile, tile.base, tile.stride, sine(angle), versine(angle), spans);
}

export function addOrbitVelocity(module: Orbit, tile: Tile, out: usize): void {
  addTurns(module, tile, out, TILE_BYTES, splat(<f32>module.speed * TAU), splat(0), 0);
}

function addTurns(
  module: Orbit,
  tile: Tile,
  out: usize,
  outStride: usize,
  sin: v128,
  versin: v128,
  spans: usize,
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
    const x = sub(v128.load(positions + i), splatX(center));
    const y = sub(v128.load(positions + stride + i), splatY(center));
    const z = sub(v128.load(positions + 2 * stride + i), splatZ(center));
    addTurn(out + i, outStride, x, y, z, splatX(axis), splatY(axis), splatZ(axis), sin, versin);
  }
}
