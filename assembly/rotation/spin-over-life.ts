import { spin } from '../integrate';
import { Value } from '../simd/curves';
import { Operation } from '../state/program';
import { Tile } from '../state/tile';

@unmanaged
export class SpinOverLife extends Operation {
  curve: Value;
}

export function spinOverLife(module: SpinOverLife, tile: Tile): void {
  spin(tile, tile.sampleByAge(tile.temp(0), module.curve, module.salt));
}
