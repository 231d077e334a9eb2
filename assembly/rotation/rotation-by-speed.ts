import { BySpeed, speedShares } from '../appearance/by-speed';
import { Value } from '../simd/curves';
import { Column } from '../state/columns';
import { Tile } from '../state/tile';

@unmanaged
export class RotationBySpeed extends BySpeed {
  curve: Value;
}

export function rotationBySpeed(module: RotationBySpeed, tile: Tile): void {
  tile.sample(tile.column(Column.rotation), module.curve, speedShares(module, tile), module.salt);
}
