import { Tile } from '../../abi/tile';
import { BySpeed, speedShares } from '../../motion/by-speed';
import { Value } from '../../simd/curves';
import { scaleSizes } from './look';

@unmanaged
export class SizeBySpeed extends BySpeed {
  curve: Value;
}

export function sizeBySpeed(module: SizeBySpeed, tile: Tile): void {
  scaleSizes(tile, module.curve, speedShares(module, tile), module.salt);
}
