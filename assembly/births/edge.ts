import { Column } from '../abi/columns';
import { Frame } from '../abi/frame';
import { TILE_BYTES, tempAddress } from '../abi/scratch';
import { Ribbon } from '../abi/strips';
import { Shared, Tile } from '../abi/tile';
import { fill, mul, reciprocal, splat, VECTOR } from '../simd/lanes';
import { intoWorld, swingIntoWorld } from './into-world';

/** Gives newborns the edge that their ribbon spans, as it lay in `frame` or, with none, at each one's own moment. */
export function holdEdge(tile: Tile, frame: Frame | null): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  const edge = changetype<usize>(emitter.program.ribbon) + offsetof<Ribbon>('edge');
  const columns = tempAddress(Shared.before);
  const scales = tile.temp(0);
  for (let column: usize = 0; column < 6; column++)
    fill(columns + column * TILE_BYTES, bytes, v128.load32_splat(edge + 4 * (column % 3)));
  if (emitter.program.local) fill(scales, bytes, splat(1));
  else if (!frame && emitter.moving)
    swingIntoWorld(emitter, tile.column(Column.spare), columns, TILE_BYTES, columns, TILE_BYTES, scales, bytes);
  else intoWorld(frame ? frame : emitter.end, splat(0), columns, TILE_BYTES, columns, TILE_BYTES, scales, bytes);
  // The effect's scale is in the size already.
  for (let axis: usize = 0; axis < 3; axis++) {
    const out = tile.optional(Column.edge) + axis * emitter.optionalStride;
    const turned = columns + (3 + axis) * TILE_BYTES;
    for (let i: usize = 0; i < bytes; i += VECTOR)
      v128.store(out + i, mul(v128.load(turned + i), reciprocal(v128.load(scales + i))));
  }
}
