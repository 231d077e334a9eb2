// In a world that interpolates, output shows a moment within the last step. Nothing here is read by the simulation.
import { Column } from '../abi/columns';
import { Cadence, Emitter } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { tick } from '../abi/mailboxes';
import { tempAddress, touchList } from '../abi/scratch';
import { openTile, Shared, Tile } from '../abi/tile';
import { atMost, div, fill, mul, mulAdd, PAIR, splat, storePair, sub, VECTOR } from '../simd/lanes';
import { TAU, wrapRadians } from '../simd/math';
import { blendFrames } from './placement';
import { marksOf, previousRows, sharesAt } from './previous';

/** The share of the last step that output goes back by: 1 − alpha, or 0 for an emitter that is shown as it is. @inline */
export function lagOf(emitter: Emitter): f32 {
  return emitter.has(Column.previous) && emitter.substeps > 0 && emitter.timeScale > 0 ? 1 - tick().alpha : 0;
}

/** Opens a tile for output. Where its `lag` is above 0, `ages` and `time` are those of the moment shown. @inline */
export function openShownTile(emitter: Emitter, first: i32, end: i32): Tile {
  const tile = openTile(emitter, first, end, false);
  if (lagOf(emitter) > 0) rewind(tile);
  return tile;
}

/** The byte offsets of the open tile's vectors that hold a marked particle, up to its `markedEnd`. @inline */
export function markedList(): usize {
  return touchList();
}

function rewind(tile: Tile): void {
  const bytes = tile.bytes;
  tile.lag = lagOf(tile.emitter);
  listMarked(tile);
  const lagSeconds = splat(tile.lag * -tile.emitter.stepSeconds);
  const ages = tile.column(Column.age);
  const ageRates = tile.column(Column.ageRate);
  const shownAges = tempAddress(Shared.shownAges);
  for (let i: usize = 0; i < bytes; i += PAIR) {
    storePair(
      shownAges + i,
      mulAdd(lagSeconds, v128.load(ageRates + i), v128.load(ages + i)),
      mulAdd(lagSeconds, v128.load(ageRates + i, VECTOR), v128.load(ages + i, VECTOR)),
    );
  }
  for (let entry = markedList(); entry < tile.markedEnd; entry += 4) {
    const i = load<usize>(entry);
    v128.store(shownAges + i, markedAges(tile, i, sharesAt(tile, i)));
  }
}

/** Of one vector, each at its own moment. @inline */
export function markedAges(tile: Tile, offset: usize, shares: v128): v128 {
  const back = mul(atMost(shares, splat(tile.lag)), splat(-tile.emitter.stepSeconds));
  return mulAdd(back, v128.load(tile.column(Column.ageRate) + offset), v128.load(tile.column(Column.age) + offset));
}

/** Fills the `markedList`. It also reads from each one's rows, so that the waits for them overlap. @inline */
export function listMarked(tile: Tile): void {
  tile.markedEnd = markedList();
  if (tile.emitter.isUnmarked) return;
  const marks = marksOf(tile);
  const rows = previousRows(tile, 0);
  const bytes = tile.bytes;
  let entry = markedList();
  let fetched = 0;
  for (let block: usize = 0; block < bytes; block += 64 * VECTOR) {
    const left = (bytes - block + VECTOR - 1) / VECTOR;
    let vectors: u64 = 0;
    for (let first: usize = 0; first < min<usize>(left, 64); first += 16)
      vectors |= (<u64>markedVectors(marks + (block >> 2) + 4 * first)) << (<u64>first);
    if (left < 64) vectors &= ((<u64>1) << (<u64>left)) - 1;
    for (; vectors; vectors &= vectors - 1) {
      const i = block + <usize>ctz(vectors) * VECTOR;
      fetched |= load<i32>(rows + (i << 2));
      store<usize>(entry, i);
      entry += 4;
    }
  }
  // Without a use, the reads could be dropped.
  store<i32>(entry, fetched);
  tile.markedEnd = entry;
}

/** A bit for each of 16 vectors. @inline */
function markedVectors(marks: usize): u32 {
  const low = i16x8.narrow_i32x4_s(v128.load(marks), v128.load(marks, 16));
  const high = i16x8.narrow_i32x4_s(v128.load(marks, 32), v128.load(marks, 48));
  return i8x16.bitmask(i8x16.ne(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0)));
}

/** How far back particles with these shares are taken, each along its own part of the step. @inline */
export function rewindsOf(shares: v128, lag: f32): v128 {
  return v128.and(div(atMost(shares, splat(lag)), shares), f32x4.gt(shares, splat(0)));
}

/** Fills the working columns `Shared.shares` and `Shared.rewinds`, for what turns. */
export function findRewinds(tile: Tile): void {
  const shares = tempAddress(Shared.shares);
  const rewinds = tempAddress(Shared.rewinds);
  fill(shares, tile.bytes, splat(1));
  fill(rewinds, tile.bytes, splat(tile.lag));
  for (let entry = markedList(); entry < tile.markedEnd; entry += 4) {
    const i = load<usize>(entry);
    v128.store(shares + i, sharesAt(tile, i));
    v128.store(rewinds + i, rewindsOf(v128.load(shares + i), tile.lag));
  }
}

/** For reading. Uses the working column of spans. @inline */
export function shownRotations(tile: Tile): usize {
  return tile.lag > 0 && tile.emitter.has(Column.previousRotation)
    ? rewindRotations(tile)
    : tile.source(Column.rotation);
}

function rewindRotations(tile: Tile): usize {
  const out = tempAddress(Shared.spans);
  findRewinds(tile);
  const rewinds = tempAddress(Shared.rewinds);
  const before = tile.optional(Column.previousRotation);
  const rotations = tile.column(Column.rotation);
  const spins = tile.source(Column.angularVelocity);
  const shares = tempAddress(Shared.shares);
  const seconds = splat(-tile.emitter.stepSeconds);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const now = v128.load(rotations + i);
    const change = sub(v128.load(before + i), now);
    // Of the ways round, the one nearest to what its spin explains.
    const spun = mul(mul(v128.load(spins + i), seconds), v128.load(shares + i));
    const way = mulAdd(f32x4.nearest(mul(sub(spun, change), splat(1 / TAU))), splat(TAU), change);
    v128.store(out + i, wrapRadians(mulAdd(way, v128.load(rewinds + i), now)));
  }
  return out;
}

/** The frame that takes local-space particles to the world. An effect that is moved in every frame needs no blending. @inline */
export function shownFrame(emitter: Emitter): Frame {
  return emitter.has(Column.previous) ? findShownFrame(emitter) : emitter.target;
}

export function findShownFrame(emitter: Emitter): Frame {
  const lag = lagOf(emitter);
  if (emitter.substeps === 0 || emitter.cadence & Cadence.onFrames) return emitter.target;
  if (!(emitter.moving && lag > 0)) return emitter.end;
  const frame = changetype<Frame>(tempAddress(Shared.shownFrame));
  blendFrames(frame, emitter, 1 - lag * <f32>emitter.substeps);
  return frame;
}
