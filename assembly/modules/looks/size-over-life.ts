import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { Value } from '../../simd/curves';
import { lifeClock, scaleSizes } from './look';

@unmanaged
export class SizeOverLife extends Operation {
  curve: Value;
  period: f64;
}

export function sizeOverLife(module: SizeOverLife, tile: Tile): void {
  scaleSizes(tile, module.curve, lifeClock(tile, module.period, module.salt), module.salt);
}
