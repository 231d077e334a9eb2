import { Column } from '../../abi/columns';
import { Tile } from '../../abi/tile';
import { BySpeed, speedShares } from '../../motion/by-speed';
import { Value } from '../../simd/curves';

@unmanaged
export class RotationBySpeed extends BySpeed {
  curve: Value;
}

export function rotationBySpeed(module: RotationBySpeed, tile: Tile): void {
  tile.sample(tile.column(Column.rotation), module.curve, speedShares(module, tile), module.salt);
}
