import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { runOperations } from '../modules/table';
import { copy, multiply } from '../simd/lanes';
import { packColors } from './rows';

/** Writes the sizes and the packed colours that the appearance modules give a tile's particles. */
export function measureLooks(tile: Tile, sizes: usize, colors: usize): void {
  tile.sizeFactors = 0;
  tile.usesPalette = false;
  tile.colors = tile.source(Column.colorR);
  tile.colorStride = tile.stride;
  runOperations(tile.emitter.program.looks, tile);
  copy(sizes, tile.source(Column.size), tile.bytes);
  if (tile.sizeFactors) multiply(sizes, tile.sizeFactors, tile.bytes);
  packColors(colors, tile.colors, tile.colorStride, tile.bytes);
}
