import { spin } from '../integrate';
import { Value } from '../simd/curves';
import { addAt, atLeast, mul, mulAdd, reciprocal, splat, VECTOR } from '../simd/lanes';
import { Column } from '../state/columns';
import { Operation } from '../state/program';
import { Tile } from '../state/tile';

@unmanaged
export class SpinOverLife extends Operation {
  curve: Value;
  acceleration: f32;
}

export function spinOverLife(module: SpinOverLife, tile: Tile): void {
  const rates = tile.sampleByAge(tile.temp(0), module.curve, module.salt);
  if (module.acceleration !== 0) {
    const ages = tile.column(Column.age);
    const spans = tile.spans();
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      // The rate at the middle of the step gives the exact angle.
      const lived = mul(v128.load(ages + i), reciprocal(v128.load(ages + tile.stride + i)));
      const middle = atLeast(mulAdd(v128.load(spans + i), splat(-0.5), lived), splat(0));
      addAt(rates + i, mul(middle, splat(module.acceleration)));
    }
  }
  spin(tile, rates);
}
