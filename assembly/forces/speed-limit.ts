import { Value } from '../simd/curves';
import { div, lerp, pick, splat, VECTOR } from '../simd/lanes';
import { exp2 } from '../simd/math';
import { Operation } from '../state/program';
import { Tile } from '../state/tile';
import { measureSpeeds, scaleVelocities } from './speed';

@unmanaged
export class SpeedLimit extends Operation {
  limit: Value;
  /** The base-2 logarithm of the excess speed's share that is left after a second. */
  exponent: f32;
}

export function speedLimit(module: SpeedLimit, tile: Tile): void {
  const limits = tile.sampleByAge(tile.temp(0), module.limit, module.salt);
  const factors = measureSpeeds(tile.temp(1), tile);
  const excessKept = exp2(splat(module.exponent * tile.emitter.seconds));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const speed = v128.load(factors + i);
    const limit = f32x4.abs(v128.load(limits + i));
    v128.store(factors + i, pick(f32x4.gt(speed, limit), lerp(div(limit, speed), splat(1), excessKept), splat(1)));
  }
  scaleVelocities(tile, factors);
}
