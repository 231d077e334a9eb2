// Answering a provider's hit takes the particle's state from before its move. Keeping that for all would fill six more
// columns in every step. So where it can, a large emitter moves late: providers are shown only where its particles will
// be, in the `approach` columns that it has no other use for, and each tile moves just before its hits are answered.
//
// Whoever needs more, such as a provider that is not `positionsOnly`, calls `finishMove` first. The bits are the same.
import { Column, FIRST_OPTIONAL } from '../abi/columns';
import { Emitter, Recording } from '../abi/emitter';
import { Call } from '../abi/host';
import { hitRow, TILE_PARTICLES, tick } from '../abi/mailboxes';
import { TILE_BYTES, tempAddress } from '../abi/scratch';
import { openTile, Shared, Tile } from '../abi/tile';
import { firstCollision, groundFrom } from '../collision/settings';
import { fallOver, moved } from '../motion/kinematics';
import { copy, fill, PAIR, splat, storePair, VECTOR } from '../simd/lanes';
import { splatX, splatY, splatZ } from '../simd/vector';
import { onlyFlies } from './coast';
import { agePair, integrateAged, keepBefore, keepPairBefore, tidyVelocities } from './integrate';

const FOR_PROVIDERS: u32 =
  (1 << (Column.beforeMove - FIRST_OPTIONAL)) |
  (1 << (Column.approach - FIRST_OPTIONAL)) |
  (1 << (Column.radius - FIRST_OPTIONAL));

/** A smaller emitter stays in the cache, where keeping its state costs less than a second pass. */
const FEWEST: i32 = 8 * TILE_PARTICLES;

/** Nothing but providers comes between its move and its hits. @inline */
export function canMoveLate(emitter: Emitter): bool {
  if (emitter.calls !== Call.providers || emitter.count < FEWEST || emitter.showsMotion) return false;
  if (emitter.optional !== FOR_PROVIDERS || needsAllPaths(emitter)) return false;
  return onlyFlies(emitter) && groundFrom(firstCollision(emitter)) === null;
}

/** A provider can bring this about in the middle of a step. @inline */
export function needsAllPaths(emitter: Emitter): bool {
  return (emitter.recording & (Recording.death | Recording.life)) !== 0 || tick().level !== 0;
}

/** The part of the motion step that removal needs. */
export function ageUnmoved(emitter: Emitter): void {
  const dt = splat(emitter.seconds);
  const stride = emitter.stride;
  const first = emitter.column(Column.age);
  const end = first + ((<usize>emitter.count) << 2);
  for (let age = first; age < end; age += PAIR) agePair(age, stride, dt);
  emitter.unmoved = emitter.count;
}

/** After removal. The last few move now, so that no pair holds both a newborn and one that has yet to. */
export function moveLastFew(emitter: Emitter): void {
  emitter.unmoved = emitter.count & ~7;
  if (emitter.unmoved < emitter.count) keepAndMove(openTile(emitter, emitter.unmoved, emitter.count, false));
}

/** Writes where all the particles end this step. */
export function foreseeEnds(emitter: Emitter): void {
  const dt = splat(emitter.seconds);
  const fall = fallOver(emitter.acceleration, dt);
  const fallX = splatX(fall);
  const fallY = splatY(fall);
  const fallZ = splatZ(fall);
  const x = emitter.columns;
  const stride = emitter.stride;
  const ends = emitter.optionalColumn(Column.approach).address;
  const endStride = emitter.optionalStride;
  const bytes = (<usize>emitter.unmoved) << 2;
  for (let i: usize = 0; i < bytes; i += PAIR) {
    foreseePair(ends + i, x + i, stride, dt, fallX);
    foreseePair(ends + endStride + i, x + stride + i, stride, dt, fallY);
    foreseePair(ends + 2 * endStride + i, x + 2 * stride + i, stride, dt, fallZ);
  }
  for (let axis: usize = 0; axis < 3; axis++)
    copy(ends + axis * endStride + bytes, x + axis * stride + bytes, ((<usize>emitter.count) << 2) - bytes);
}

/** @inline */
function foreseePair(end: usize, position: usize, stride: usize, dt: v128, fall: v128): void {
  const velocity = position + 3 * stride;
  storePair(
    end,
    moved(v128.load(position), v128.load(velocity), dt, fall),
    moved(v128.load(position, VECTOR), v128.load(velocity, VECTOR), dt, fall),
  );
}

/** Opens a tile of the unmoved and moves it. The state from before is kept for the hit rows from `hit` on. */
export function openMovedLate(emitter: Emitter, first: i32, end: i32, hit: i32, hitCount: i32): Tile {
  const tile = openTile(emitter, first, min(end, emitter.unmoved), false);
  tile.before = tempAddress(Shared.before);
  tile.beforeStride = TILE_BYTES;
  for (let next = hit; next < hitCount && hitRow(next).index < first + tile.count; next++)
    keepPairBefore(tile, (<usize>((hitRow(next).index - first) & ~7)) << 2);
  move(tile);
  return tile;
}

/** Leaves all as an ordinary step would have. */
export function finishMove(emitter: Emitter): void {
  const unmoved = emitter.unmoved;
  for (let at = 0; at < unmoved; at += TILE_PARTICLES) keepAndMove(openTile(emitter, at, unmoved, false));
  fill(emitter.column(Column.spare), (<usize>unmoved) << 2, splat(emitter.seconds));
  emitter.unmoved = 0;
}

function keepAndMove(tile: Tile): void {
  keepBefore(tile, Column.positionX);
  keepBefore(tile, Column.velocityX);
  move(tile);
}

function move(tile: Tile): void {
  integrateAged(tile);
  if (tile.emitter.tidies) tidyVelocities(tile);
}
