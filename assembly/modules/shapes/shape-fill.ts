import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { Curve, sampleCurve } from '../../simd/curves';
import { multiply, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';

@unmanaged
export class ShapeFill extends Operation {
  distance: Curve;
}

export function shapeFill(module: ShapeFill, tile: Tile): void {
  const places = tile.temp(1);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    v128.store(places + i, draw(v128.load(tile.column(Column.seed) + i), module.salt, 0));
  const factors = sampleCurve(tile.temp(0), module.distance, places, tile.bytes);
  for (let axis = 0; axis < 3; axis++) multiply(tile.column(Column.positionX + axis), factors, tile.bytes);
}
