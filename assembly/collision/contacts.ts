// Readies the arrays that collision providers read.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Tile } from '../abi/tile';
import { copy, fill, mul, splat, VECTOR } from '../simd/lanes';
import { Triple } from './plane';
import { startsInWorld } from './resolve';
import { providerCollision, worldRadiusScale } from './settings';

/** Keeps the velocities from before forces and hooks. */
export function noteApproach(tile: Tile): void {
  const approach = tile.optional(Column.approach);
  for (let axis = 0; axis < 3; axis++)
    copy(approach + <usize>axis * tile.emitter.optionalStride, tile.column(Column.velocityX + axis), tile.bytes);
}

/** Does all of `exposeContacts` for an emitter in world space with one size, and returns whether it is one. */
export function exposeEvenly(emitter: Emitter): bool {
  if (emitter.program.local || emitter.varies(Column.size)) {
    emitter.evenRadii = 0;
    return false;
  }
  const radius = mul(
    v128.load32_splat(emitter.column(Column.size)),
    worldRadiusScale(emitter, providerCollision(emitter)),
  );
  const radii = emitter.optionalColumn(Column.radius).address;
  const known = load<i32>(radii) === i32x4.extract_lane(radius, 0) ? emitter.evenRadii : 0;
  if (emitter.count > known) fill(radii + ((<usize>known) << 2), (<usize>(emitter.count - known)) << 2, radius);
  emitter.evenRadii = max(known, emitter.count & ~3);
  return true;
}

export function exposeContacts(tile: Tile): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  const sizes = tile.source(Column.size);
  const radii = tile.optional(Column.radius);
  const radiusScale = worldRadiusScale(emitter, providerCollision(emitter));
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(radii + i, mul(v128.load(sizes + i), radiusScale));

  if (!emitter.program.local) return;
  const stride = emitter.optionalStride;
  const positions = tile.optional(Column.inWorld);
  const starts = positions + 6 * stride;
  const spans = tile.column(Column.spare);
  const temp = changetype<Triple>(tile.temp(0));
  emitter.end.mapColumns(positions, stride, tile.base, tile.stride, bytes, emitter.end.origin);
  emitter.end.mapColumns(positions + 3 * stride, stride, tile.column(Column.velocityX), tile.stride, bytes, splat(0));
  for (let i: usize = 0; i < bytes; i += VECTOR)
    startsInWorld(emitter, starts + i, stride, tile.before + i, stride, v128.load(spans + i), temp);
}
