// In a world that interpolates, output shows a moment within the last step. Nothing here is read by the simulation.
import { Column } from '../abi/columns';
import { Cadence, Emitter } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { TILE_PARTICLES, tick } from '../abi/mailboxes';
import { tempAddress } from '../abi/scratch';
import { openTile, Shared, Tile } from '../abi/tile';
import {
  atLeast,
  atMost,
  copy,
  copyPoints,
  div,
  fill,
  mul,
  mulAdd,
  PAIR,
  splat,
  storePair,
  sub,
  VECTOR,
} from '../simd/lanes';
import { TAU, wrapRadians } from '../simd/math';
import { blendFrames } from './placement';

/** The share of the last step that output goes back by: 1 − alpha, or 0 for an emitter that is shown as it is. @inline */
export function lagOf(emitter: Emitter): f32 {
  return emitter.has(Column.previous) && emitter.substeps > 0 && emitter.timeScale > 0 ? 1 - tick().alpha : 0;
}

/** As a step begins: all that are alive will live through the whole of it, unless `wrap` makes them jump. */
export function renewShares(emitter: Emitter): void {
  const known = min(emitter.throughout, emitter.count);
  const shares = emitter.optionalColumn(Column.stepShare).address;
  fill(shares + ((<usize>known) << 2), (<usize>(emitter.count - known)) << 2, splat(1));
  emitter.throughout = emitter.has(Column.wrapped) ? 0 : emitter.count;
}

/** Before a step moves them, or when they are born in one. */
export function notePrevious(tile: Tile): void {
  const emitter = tile.emitter;
  if (!tile.partial && emitter.substep > 0) return;
  keepPose(tile);
  if (!tile.partial) return;
  const shares = tile.optional(Column.stepShare);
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
  emitter.throughout = 0;
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) holdTile(openTile(emitter, at, emitter.count, false));
}

function keepPose(tile: Tile): void {
  const emitter = tile.emitter;
  const stride = emitter.optionalStride;
  copyPoints(tile.optional(Column.previous), stride, tile.base, tile.stride, tile.bytes);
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
 * Opens a tile for output. Where its `lag` is above 0, `ages` and `time` are those of the moment shown, and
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
  const whole = min(bytes, (<usize>max(emitter.throughout - tile.first, 0)) << 2) & ~(PAIR - 1);
  const lagSeconds = mul(lag, seconds);
  for (let i: usize = 0; i < whole; i += PAIR) {
    storePair(rewinds + i, lag, lag);
    storePair(
      shownAges + i,
      mulAdd(lagSeconds, v128.load(ageRates + i), v128.load(ages + i)),
      mulAdd(lagSeconds, v128.load(ageRates + i, VECTOR), v128.load(ages + i, VECTOR)),
    );
  }
  for (let i = whole; i < bytes; i += VECTOR) {
    const share = v128.load(shares + i);
    const back = atMost(share, lag);
    v128.store(rewinds + i, v128.and(div(back, share), f32x4.gt(share, splat(0))));
    v128.store(shownAges + i, mulAdd(mul(back, seconds), v128.load(ageRates + i), v128.load(ages + i)));
  }
  tile.firstBrief = whole;
  tile.lag = lagOf(emitter);
}

/** Those that were born after the moment shown get a size of 0. Runs before the appearance modules. */
export function hideUnborn(tile: Tile): void {
  const shares = tile.optional(Column.stepShare);
  const factors = tempAddress(Shared.sizeFactors);
  const lag = splat(tile.lag - 1e-5);
  const bytes = tile.bytes;
  let any = splat(0);
  for (let i = tile.firstBrief; i < bytes; i += VECTOR) {
    const share = v128.load(shares + i);
    const isUnborn = v128.and(f32x4.lt(share, lag), f32x4.gt(share, splat(0)));
    v128.store(factors + i, v128.andnot(splat(1), isUnborn));
    any = v128.or(any, isUnborn);
  }
  if (!v128.any_true(any)) return;
  fill(factors, tile.firstBrief, splat(1));
  tile.sizeFactors = factors;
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
