// Readies the arrays that collision providers read.

import { Column, ContactColumn } from '../abi/columns';
import { Tile } from '../abi/tile';
import { copy, mul, splat, VECTOR } from '../simd/lanes';
import { providerCollision, worldRadiusScale } from './collision';
import { Triple } from './plane';
import { startsInWorld } from './resolve';

/** @inline */
function contact(tile: Tile, column: ContactColumn): usize {
  return tile.trail + <usize>column * tile.stride;
}

/** Keeps the velocities from before forces and hooks. */
export function noteApproach(tile: Tile): void {
  for (let axis = 0; axis < 3; axis++) {
    copy(contact(tile, ContactColumn.approachX + axis), tile.column(Column.velocityX + axis), tile.bytes);
  }
}

export function exposeContacts(tile: Tile): void {
  const emitter = tile.emitter;
  const stride = tile.stride;
  const bytes = tile.bytes;
  const sizes = tile.source(Column.size);
  const radii = contact(tile, ContactColumn.radius);
  const radiusScale = worldRadiusScale(emitter, providerCollision(emitter));
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(radii + i, mul(v128.load(sizes + i), radiusScale));

  if (!emitter.program.local) return;
  emitter.end.mapColumns(contact(tile, ContactColumn.worldX), stride, tile.base, stride, bytes, emitter.end.origin);
  emitter.end.mapColumns(
    contact(tile, ContactColumn.worldVelocityX),
    stride,
    tile.column(Column.velocityX),
    stride,
    bytes,
    splat(0),
  );
  const starts = contact(tile, ContactColumn.worldPreviousX);
  const spans = tile.column(Column.spare);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    startsInWorld(
      emitter,
      starts + i,
      stride,
      tile.trail + i,
      stride,
      v128.load(spans + i),
      changetype<Triple>(tile.temp(0)),
    );
  }
}
