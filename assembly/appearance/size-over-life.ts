import { Value } from '../simd/curves';
import { Operation } from '../state/program';
import { Tile } from '../state/tile';
import { lifeClock, scaleSizes } from './look';

@unmanaged
export class SizeOverLife extends Operation {
  curve: Value;
  period: f64;
}

export function sizeOverLife(module: SizeOverLife, tile: Tile): void {
  scaleSizes(tile, module.curve, lifeClock(tile, module.period, module.salt), module.salt);
}
