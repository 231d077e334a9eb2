import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { fill, multiply, splat } from '../simd/lanes';
import { holdStill } from './previous';

/** After a live change of space: restates the particles so that they stay where they are in the world. */
export function changeSpace(emitter: Emitter): void {
  const frame = emitter.program.local ? emitter.inverse : emitter.end;
  emitter.varying |= 1 << Column.size;
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, emitter.count, false);
    const velocities = tile.column(Column.velocityX);
    frame.mapColumns(tile.base, tile.stride, tile.base, tile.stride, tile.bytes, frame.origin);
    frame.mapColumns(velocities, tile.stride, velocities, tile.stride, tile.bytes, splat(0));
    fill(tile.temp(0), tile.bytes, frame.scale);
    multiply(tile.column(Column.size), tile.temp(0), tile.bytes);
  }
  holdStill(emitter);
}
