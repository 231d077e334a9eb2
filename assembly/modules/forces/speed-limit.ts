import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { shiftColumns, Tile } from '../../abi/tile';
import { effectScale } from '../../motion/placement';
import { measureSpeeds, scaleVelocities } from '../../motion/speed';
import { Value } from '../../simd/curves';
import { div, lerp, mul, pick, splat, VECTOR } from '../../simd/lanes';
import { exp2 } from '../../simd/math';
import { scaled } from '../../simd/vector';

@unmanaged
export class SpeedLimit extends Operation {
  limit: Value;
  /** The base-2 logarithm of the excess speed's share that is left after a second. */
  exponent: f32;
  countsAcceleration: bool;
}

export function speedLimit(module: SpeedLimit, tile: Tile): void {
  // Over a step, a particle travels at its velocity plus half of what the acceleration adds.
  const gain = scaled(tile.emitter.acceleration, tile.emitter.seconds / 2);
  if (module.countsAcceleration) shiftColumns(tile, Column.velocityX, gain);
  const limits = tile.sampleByAge(tile.temp(0), module.limit, module.salt);
  const factors = measureSpeeds(tile.temp(1), tile);
  const excessKept = exp2(splat(module.exponent * tile.emitter.seconds));
  const scale = effectScale(tile.emitter);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const speed = v128.load(factors + i);
    const limit = mul(f32x4.abs(v128.load(limits + i)), scale);
    v128.store(factors + i, pick(f32x4.gt(speed, limit), lerp(div(limit, speed), splat(1), excessKept), splat(1)));
  }
  scaleVelocities(tile, factors);
  if (module.countsAcceleration) shiftColumns(tile, Column.velocityX, f32x4.neg(gain));
}
