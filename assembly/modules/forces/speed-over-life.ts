import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectScale } from '../../motion/placement';
import { CRAWL, measureSpeeds, scaleVelocities } from '../../motion/speed';
import { Value } from '../../simd/curves';
import { atLeast, mul, mulAdd, reciprocal, splat, VECTOR } from '../../simd/lanes';

@unmanaged
export class SpeedOverLife extends Operation {
  curve: Value;
}

export function speedOverLife(module: SpeedOverLife, tile: Tile): void {
  const bytes = tile.bytes;
  // The speed at the middle of the step makes the distance independent of the step's length.
  const midAges = tile.temp(1);
  const ages = tile.column(Column.age);
  const spans = tile.spans();
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const halfStep = mul(v128.load(spans + i), splat(0.5));
    v128.store(midAges + i, mulAdd(v128.load(ages + tile.stride + i), halfStep, v128.load(ages + i)));
  }
  const wanted = tile.sample(tile.temp(0), module.curve, midAges, module.salt);
  const factors = measureSpeeds(tile.temp(1), tile);
  const scale = effectScale(tile.emitter);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(
      factors + i,
      mul(atLeast(mul(v128.load(wanted + i), scale), splat(CRAWL)), reciprocal(v128.load(factors + i))),
    );
  }
  scaleVelocities(tile, factors);
}
