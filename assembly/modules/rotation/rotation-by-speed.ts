import { Column } from '../../abi/columns';
import { Tile } from '../../abi/tile';
import { Value } from '../../simd/curves';
import { BySpeed, speedShares } from '../looks/by-speed';

@unmanaged
export class RotationBySpeed extends BySpeed {
  curve: Value;
}

export function rotationBySpeed(module: RotationBySpeed, tile: Tile): void {
  tile.sample(tile.column(Column.rotation), module.curve, speedShares(module, tile), module.salt);
}
