import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { spin } from '../../motion/kinematics';
import { secondsLived } from '../../motion/lived';
import { Value } from '../../simd/curves';
import { addAt, atLeast, mul, mulAdd, multiply, splat, VECTOR } from '../../simd/lanes';

@unmanaged
export class SpinOverLife extends Operation {
  curve: Value;
  acceleration: f32;
}

export function spinOverLife(module: SpinOverLife, tile: Tile): void {
  // The rate at the middle of the step makes the angle independent of the step's length.
  const midAges = tile.temp(1);
  const ages = tile.column(Column.age);
  const ageRates = tile.column(Column.ageRate);
  const spans = tile.spans();
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const aged = mul(v128.load(spans + i), v128.load(ageRates + i));
    v128.store(midAges + i, atLeast(mulAdd(aged, splat(-0.5), v128.load(ages + i)), splat(0)));
  }
  const rates = tile.sample(tile.temp(0), module.curve, midAges, module.salt);
  if (module.acceleration !== 0) {
    const seconds = secondsLived(tile.temp(1), tile);
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const lived = mulAdd(v128.load(spans + i), splat(-0.5), v128.load(seconds + i));
      addAt(rates + i, mul(lived, splat(module.acceleration)));
    }
  }
  if (tile.emitter.has(Column.handedness)) multiply(rates, tile.optional(Column.handedness), tile.bytes);
  spin(tile, rates);
}
