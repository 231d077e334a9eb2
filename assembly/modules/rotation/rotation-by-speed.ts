import { Column } from '../../abi/columns';
import { Tile } from '../../abi/tile';
import { BySpeed, speedShares } from '../../motion/by-speed';
import { Value } from '../../simd/curves';
import { multiply } from '../../simd/lanes';

@unmanaged
export class RotationBySpeed extends BySpeed {
  curve: Value;
}

export function rotationBySpeed(module: RotationBySpeed, tile: Tile): void {
  tile.sample(tile.column(Column.rotation), module.curve, speedShares(module, tile), module.salt);
  if (tile.emitter.has(Column.handedness))
    multiply(tile.column(Column.rotation), tile.optional(Column.handedness), tile.bytes);
}
