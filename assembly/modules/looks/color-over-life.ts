import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { TILE_BYTES, tempAddress } from '../../abi/scratch';
import { Shared, Tile } from '../../abi/tile';
import { storeGradientColors, Value } from '../../simd/curves';
import { lerp, mul, multiply, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';
import { lifeClock, tint } from './look';

@unmanaged
export class ColorOverLife extends Operation {
  gradient: usize;
  /** Each particle keeps one blend of the two, if there is a second. */
  otherGradient: usize;
  /** Only a range: a plain alpha curve is part of the gradient's table. */
  alpha: Value | null;
  period: f64;
}

export function colorOverLife(module: ColorOverLife, tile: Tile): void {
  if (tile.usesPalette) return;
  const times = lifeClock(tile, module.period, module.salt);
  if (module.otherGradient) tintBetween(module, tile, times);
  else tint(tile, module.gradient, module.alpha, times, module.salt);
}

function tintBetween(module: ColorOverLife, tile: Tile, times: usize): void {
  const colors = tempAddress(Shared.colors);
  // The four channels of one vector, from each gradient.
  const first = tile.temp(0);
  const second = tile.temp(1);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    storeGradientColors(first, VECTOR, module.gradient, v128.load(times + i));
    storeGradientColors(second, VECTOR, module.otherGradient, v128.load(times + i));
    const share = draw(v128.load(tile.column(Column.seed) + i), module.salt, 2);
    for (let channel: usize = 0; channel < 4; channel++) {
      const blend = lerp(v128.load(first + channel * VECTOR), v128.load(second + channel * VECTOR), share);
      v128.store(
        colors + channel * TILE_BYTES + i,
        mul(v128.load(tile.colors + channel * tile.colorStride + i), blend),
      );
    }
  }
  tile.colors = colors;
  tile.colorStride = TILE_BYTES;
  const alpha = module.alpha;
  if (alpha) multiply(colors + 3 * TILE_BYTES, tile.sample(tile.temp(0), alpha, times, module.salt), tile.bytes);
}
