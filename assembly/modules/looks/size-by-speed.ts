import { Tile } from '../../abi/tile';
import { Value } from '../../simd/curves';
import { BySpeed, speedShares } from './by-speed';
import { scaleSizes } from './look';

@unmanaged
export class SizeBySpeed extends BySpeed {
  curve: Value;
}

export function sizeBySpeed(module: SizeBySpeed, tile: Tile): void {
  scaleSizes(tile, module.curve, speedShares(module, tile), module.salt);
}
