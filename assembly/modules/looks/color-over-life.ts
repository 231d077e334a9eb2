import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { Value } from '../../simd/curves';
import { lifeClock, tint } from './look';

@unmanaged
export class ColorOverLife extends Operation {
  gradient: usize;
  /** Only a range: a plain alpha curve is part of the gradient's table. */
  alpha: Value | null;
  period: f64;
}

export function colorOverLife(module: ColorOverLife, tile: Tile): void {
  if (tile.usesPalette) return;
  tint(tile, module.gradient, module.alpha, lifeClock(tile, module.period, module.salt), module.salt);
}
