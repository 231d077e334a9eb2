// A tile's scales and orientations as they are drawn, in working columns. A sort has finished with their room by then.

import { Column } from '../abi/columns';
import { planesAddress, TILE_BYTES, tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { lifeClock } from '../modules/looks/look';
import { findRewinds, shownRotations } from '../motion/interpolation';
import {
  add,
  addAt,
  atMost,
  copy,
  fill,
  flipSign,
  lerp,
  mul,
  mulAdd,
  multiply,
  multiplyAt,
  pick,
  reciprocal,
  splat,
  sub,
  VECTOR,
} from '../simd/lanes';
import { sineNearZero, TAU } from '../simd/math';
import { GOLDEN } from '../simd/random';

export enum Posed {
  scales = 0,
  /** The sines of the half angles, until they have become x, y and z. */
  orientations = 3,
  // Their cosines are four columns on.
  /** Each particle's instance, or −1. */
  places = 10,
  /** Where the rows of lanes that have no instance go. */
  waste = 11,
}

/** @inline */
export function posed(column: Posed): usize {
  return planesAddress() + <usize>column * TILE_BYTES;
}

/** Uses temps 0 to 3. */
export function findScales(tile: Tile): void {
  const emitter = tile.emitter;
  const pose = emitter.program.pose;
  for (let axis: usize = 0; axis < 3; axis++) {
    const out = posed(Posed.scales) + axis * TILE_BYTES;
    if (emitter.has(Column.scale)) copy(out, tile.optional(Column.scale) + axis * emitter.optionalStride, tile.bytes);
    else fill(out, tile.bytes, splat(1));
    let curves = pose ? pose.scaleOverLife : null;
    while (curves) {
      const curve = curves.on(axis);
      if (curve) {
        const times = lifeClock(tile, curves.period, curves.salt);
        // One blend for all axes, so that two ranges keep their proportions.
        multiply(out, tile.sample(tile.temp(0), curve, times, curves.salt + 2 * GOLDEN), tile.bytes);
      }
      curves = curves.next;
    }
  }
}

/** facing · Rx · Ry · Rz, with `rotation` added to the angle about Z. */
export function findOrientations(tile: Tile): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  const out = posed(Posed.orientations);
  const rolls = shownRotations(tile);
  const unwinds = tile.lag > 0 && emitter.has(Column.angularVelocity3d);
  if (unwinds) findRewinds(tile);
  for (let axis: usize = 0; axis < 3; axis++) {
    const sines = out + axis * TILE_BYTES;
    const hasAngles = emitter.has(Column.rotation3d);
    if (!hasAngles) fill(sines, bytes, splat(0));
    const angles = hasAngles ? tile.optional(Column.rotation3d) + axis * emitter.optionalStride : sines;
    if (axis < 2 && !unwinds) {
      halfSinesAndCosines(angles, 0.5 / TAU, sines, bytes);
      continue;
    }
    const rollMask = i32x4.splat(axis === 2 ? -1 : 0);
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      const angle = add(v128.load(angles + i), v128.and(v128.load(rolls + i), rollMask));
      v128.store(sines + i, mul(angle, splat(0.5 / TAU)));
    }
    if (unwinds) unwind(tile, sines, axis);
    halfSinesAndCosines(sines, 1, sines, bytes);
  }
  for (let at = out; at < out + bytes; at += VECTOR) {
    const sx = v128.load(at);
    const sy = v128.load(at, TILE_BYTES);
    const sz = v128.load(at, 2 * TILE_BYTES);
    const cx = v128.load(at, 4 * TILE_BYTES);
    const cy = v128.load(at, 5 * TILE_BYTES);
    const cz = v128.load(at, 6 * TILE_BYTES);
    v128.store(at, mulAdd(mul(sx, cy), cz, mul(mul(cx, sy), sz)));
    v128.store(at, sub(mul(mul(cx, sy), cz), mul(mul(sx, cy), sz)), TILE_BYTES);
    v128.store(at, mulAdd(mul(cx, cy), sz, mul(mul(sx, sy), cz)), 2 * TILE_BYTES);
    v128.store(at, sub(mul(mul(cx, cy), cz), mul(mul(sx, sy), sz)), 3 * TILE_BYTES);
  }
  if (emitter.has(Column.facing)) applyFacing(tile);
}

/** `factor` gives half angles, in turns. Half a turn more only negates the quaternion, so no sign need be kept. */
function halfSinesAndCosines(angles: usize, factor: f32, sines: usize, bytes: usize): void {
  const toTurns = splat(factor);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const turns = mul(v128.load(angles + i), toTurns);
    v128.store(sines + i, sub(turns, mul(f32x4.nearest(add(turns, turns)), splat(0.5))));
  }
  for (let at = sines; at < sines + bytes; at += VECTOR) {
    const rest = v128.load(at);
    const square = mul(rest, rest);
    const fourth = mul(square, square);
    const high = mulAdd(fourth, splat(56.3407), mulAdd(square, splat(-85.254), splat(64.93521)));
    v128.store(at, sineNearZero(rest));
    v128.store(at, mulAdd(high, fourth, mulAdd(square, splat(-19.739182), splat(1))), 4 * TILE_BYTES);
  }
}

/** Takes half angles, in turns, back to the moment shown. */
function unwind(tile: Tile, halves: usize, axis: usize): void {
  const rates = tile.optional(Column.angularVelocity3d) + axis * tile.emitter.optionalStride;
  const shares = tempAddress(Shared.shares);
  const seconds = splat((tile.emitter.stepSeconds * -0.5) / TAU);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    addAt(halves + i, mul(mul(v128.load(rates + i), seconds), atMost(v128.load(shares + i), splat(tile.lag))));
}

/** Blends each facing with the one before, the short way round, into temps 0 to 3. */
function rewindFacings(tile: Tile): usize {
  findRewinds(tile);
  const out = tile.temp(0);
  const stride = tile.emitter.optionalStride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const now = tile.optional(Column.facing) + i;
    const before = tile.optional(Column.previousFacing) + i;
    let agreement = splat(0);
    let square = splat(0);
    for (let part: usize = 0; part < 4; part++)
      agreement = mulAdd(v128.load(now + part * stride), v128.load(before + part * stride), agreement);
    // One that had no facing before has nothing to go back to.
    const back = v128.and(v128.load(tempAddress(Shared.rewinds) + i), f32x4.ne(agreement, splat(0)));
    for (let part: usize = 0; part < 4; part++) {
      const blend = lerp(v128.load(now + part * stride), flipSign(v128.load(before + part * stride), agreement), back);
      v128.store(out + part * TILE_BYTES + i, blend);
      square = mulAdd(blend, blend, square);
    }
    for (let part: usize = 0; part < 4; part++) multiplyAt(out + part * TILE_BYTES + i, reciprocal(f32x4.sqrt(square)));
  }
  return out;
}

function applyFacing(tile: Tile): void {
  const facings = tile.lag > 0 ? rewindFacings(tile) : tile.optional(Column.facing);
  const stride = tile.lag > 0 ? TILE_BYTES : tile.emitter.optionalStride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const a = v128.load(facings + i);
    const b = v128.load(facings + stride + i);
    const c = v128.load(facings + 2 * stride + i);
    const turned = v128.and(f32x4.ne(v128.or(a, v128.or(b, c)), splat(0)), tile.occupied(i));
    if (!v128.any_true(turned)) continue;
    const d = pick(turned, v128.load(facings + 3 * stride + i), splat(1));
    const at = posed(Posed.orientations) + i;
    const x = v128.load(at);
    const y = v128.load(at, TILE_BYTES);
    const z = v128.load(at, 2 * TILE_BYTES);
    const w = v128.load(at, 3 * TILE_BYTES);
    v128.store(at, add(mulAdd(d, x, mul(a, w)), sub(mul(b, z), mul(c, y))));
    v128.store(at, add(mulAdd(d, y, mul(b, w)), sub(mul(c, x), mul(a, z))), TILE_BYTES);
    v128.store(at, add(mulAdd(d, z, mul(c, w)), sub(mul(a, y), mul(b, x))), 2 * TILE_BYTES);
    v128.store(at, sub(sub(mul(d, w), mul(a, x)), mulAdd(b, y, mul(c, z))), 3 * TILE_BYTES);
  }
}
