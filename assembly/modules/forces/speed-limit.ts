import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectScale } from '../../motion/placement';
import { measureSpeeds, scaleVelocities } from '../../motion/speed';
import { Value } from '../../simd/curves';
import { addAt, atLeast, div, lerp, mul, pick, splat, VECTOR } from '../../simd/lanes';
import { exp2 } from '../../simd/math';
import { scaled, splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class SpeedLimit extends Operation {
  limit: Value;
  /** The base-2 logarithm of the excess speed's share that is left after a second. */
  exponent: f32;
  countsAcceleration: bool;
}

export function speedLimit(module: SpeedLimit, tile: Tile): void {
  const spans = tile.spans();
  if (module.countsAcceleration) addAcceleration(tile, spans, 0.5);
  const limits = tile.sampleByAge(tile.temp(0), module.limit, module.salt);
  const factors = measureSpeeds(tile.temp(1), tile);
  const exponent = splat(module.exponent);
  const isPartial = tile.partial;
  let excessKept = exp2(mul(exponent, splat(tile.emitter.seconds)));
  const scale = effectScale(tile.emitter);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    // A hard limit holds even for a particle that is born at the very end of the step.
    if (isPartial) excessKept = exp2(mul(exponent, atLeast(v128.load(spans + i), splat(1e-7))));
    const speed = v128.load(factors + i);
    const limit = mul(f32x4.abs(v128.load(limits + i)), scale);
    v128.store(factors + i, pick(f32x4.gt(speed, limit), lerp(div(limit, speed), splat(1), excessKept), splat(1)));
  }
  scaleVelocities(tile, factors);
  if (module.countsAcceleration) addAcceleration(tile, spans, -0.5);
}

/** Over a step, a particle travels at its velocity plus half of what the acceleration adds. */
function addAcceleration(tile: Tile, spans: usize, share: f32): void {
  const gain = scaled(tile.emitter.acceleration, share);
  if (!v128.any_true(tile.emitter.acceleration)) return;
  const velocities = tile.column(Column.velocityX);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const dt = v128.load(spans + i);
    addAt(velocities + i, mul(splatX(gain), dt));
    addAt(velocities + tile.stride + i, mul(splatY(gain), dt));
    addAt(velocities + 2 * tile.stride + i, mul(splatZ(gain), dt));
  }
}
