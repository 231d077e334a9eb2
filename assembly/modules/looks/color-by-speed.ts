import { Tile } from '../../abi/tile';
import { BySpeed, speedShares } from '../../motion/by-speed';
import { Value } from '../../simd/curves';
import { tint } from './look';

@unmanaged
export class ColorBySpeed extends BySpeed {
  gradient: usize;
  /** Only a range: a plain alpha curve is part of the gradient's table. */
  alpha: Value | null;
}

export function colorBySpeed(module: ColorBySpeed, tile: Tile): void {
  tint(tile, module.gradient, module.alpha, speedShares(module, tile), module.salt);
}
