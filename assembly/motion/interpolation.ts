// In a world that interpolates, output shows a moment within the last step. Nothing here is read by the simulation.
import { Column } from '../abi/columns';
import { Cadence, Emitter } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { TILE_PARTICLES, tick } from '../abi/mailboxes';
import { TILE_BYTES, tempAddress } from '../abi/scratch';
import { openTile, Shared, Tile } from '../abi/tile';
import { atLeast, atMost, copy, div, fill, lerp, mul, mulAdd, splat, sub, VECTOR } from '../simd/lanes';
import { TAU, wrapRadians } from '../simd/math';
import { blendFrames } from './placement';

/** The share of the last step that output goes back by: 1 − alpha, or 0 for an emitter that is shown as it is. @inline */
export function lagOf(emitter: Emitter): f32 {
  return emitter.has(Column.previous) && emitter.substeps > 0 && emitter.timeScale > 0 ? 1 - tick().alpha : 0;
}

/** Before a step moves them, or when they are born in one. */
export function notePrevious(tile: Tile): void {
  const emitter = tile.emitter;
  if (!tile.partial && emitter.substep > 0) return;
  const shares = tile.optional(Column.stepShare);
  keepPose(tile);
  if (!tile.partial) {
    fill(shares, tile.bytes, splat(1));
    return;
  }
  const spans = tile.column(Column.spare);
  const perSecond = splat(1 / emitter.stepSeconds);
  const later = splat(<f32>(emitter.substeps - 1 - emitter.substep) / <f32>emitter.substeps);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    v128.store(shares + i, atLeast(mulAdd(v128.load(spans + i), perSecond, later), splat(1e-6)));
}

/** These particles have no past, and are shown where they are. */
export function holdTile(tile: Tile): void {
  keepPose(tile);
  fill(tile.optional(Column.stepShare), tile.bytes, splat(0));
}

export function holdStill(emitter: Emitter): void {
  if (!emitter.has(Column.previous)) return;
  emitter.substeps = 0;
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) holdTile(openTile(emitter, at, emitter.count, false));
}

function keepPose(tile: Tile): void {
  const emitter = tile.emitter;
  const stride = emitter.optionalStride;
  for (let axis: usize = 0; axis < 3; axis++)
    copy(tile.optional(Column.previous) + axis * stride, tile.base + axis * tile.stride, tile.bytes);
  if (emitter.has(Column.previousRotation))
    copy(tile.optional(Column.previousRotation), tile.column(Column.rotation), tile.bytes);
  if (!emitter.has(Column.previousFacing)) return;
  for (let part: usize = 0; part < 4; part++)
    copy(
      tile.optional(Column.previousFacing) + part * stride,
      tile.optional(Column.facing) + part * stride,
      tile.bytes,
    );
}

/**
 * Opens a tile for output. Where its `lag` is above 0, `positions`, `ages` and `time` are those of the moment shown, and
 * the working column `Shared.rewinds` holds how far back each particle is taken along its own part of the step.
 * @inline
 */
export function openShownTile(emitter: Emitter, first: i32, end: i32): Tile {
  const tile = openTile(emitter, first, end, false);
  if (lagOf(emitter) > 0) rewind(tile);
  return tile;
}

function rewind(tile: Tile): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  const lag = splat(lagOf(emitter));
  const seconds = splat(-emitter.stepSeconds);
  const shares = tile.optional(Column.stepShare);
  const rewinds = tempAddress(Shared.rewinds);
  const ages = tile.column(Column.age);
  const ageRates = tile.column(Column.ageRate);
  const shownAges = tempAddress(Shared.shownAges);
  const now = tile.base;
  const stride = tile.stride;
  const before = tile.optional(Column.previous);
  const beforeStride = emitter.optionalStride;
  const out = tempAddress(Shared.shownPositions);
  let areAllWhole = true;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const share = v128.load(shares + i);
    let back = lag;
    let part = lag;
    // Nearly all have lived through the whole step.
    if (v128.any_true(f32x4.ne(share, splat(1)))) {
      back = atMost(share, lag);
      part = v128.and(div(back, share), f32x4.gt(share, splat(0)));
      areAllWhole = false;
    }
    v128.store(rewinds + i, part);
    v128.store(shownAges + i, mulAdd(mul(back, seconds), v128.load(ageRates + i), v128.load(ages + i)));
    v128.store(out + i, lerp(v128.load(now + i), v128.load(before + i), part));
    v128.store(out + i, lerp(v128.load(now + stride + i), v128.load(before + beforeStride + i), part), TILE_BYTES);
    const z = lerp(v128.load(now + 2 * stride + i), v128.load(before + 2 * beforeStride + i), part);
    v128.store(out + i, z, 2 * TILE_BYTES);
  }
  tile.mayHoldUnborn = !areAllWhole;
  tile.lag = lagOf(emitter);
}

/** Those that were born after the moment shown get a size of 0. Runs before the appearance modules. */
export function hideUnborn(tile: Tile): void {
  const shares = tile.optional(Column.stepShare);
  const factors = tempAddress(Shared.sizeFactors);
  const lag = splat(tile.lag - 1e-5);
  const bytes = tile.bytes;
  let any = splat(0);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const share = v128.load(shares + i);
    const isUnborn = v128.and(f32x4.lt(share, lag), f32x4.gt(share, splat(0)));
    v128.store(factors + i, v128.andnot(splat(1), isUnborn));
    any = v128.or(any, isUnborn);
  }
  if (v128.any_true(any)) tile.sizeFactors = factors;
}

/** For reading. Uses the working column of spans. @inline */
export function shownRotations(tile: Tile): usize {
  return tile.lag > 0 && tile.emitter.has(Column.previousRotation)
    ? rewindRotations(tile)
    : tile.source(Column.rotation);
}

function rewindRotations(tile: Tile): usize {
  const out = tempAddress(Shared.spans);
  const rewinds = tempAddress(Shared.rewinds);
  const before = tile.optional(Column.previousRotation);
  const rotations = tile.column(Column.rotation);
  const spins = tile.source(Column.angularVelocity);
  const shares = tile.optional(Column.stepShare);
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
