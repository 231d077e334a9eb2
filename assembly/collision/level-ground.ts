// The response of resolve.ts for the commonest case, one level ground in world space. With one plane
// and one axis it fits in registers, and is several times faster. It follows the same rules.
import {
  add,
  atLeast,
  clampUnit,
  div,
  lerp,
  magnitude,
  mul,
  mulAdd,
  multiplyAt,
  splat,
  storeWhere,
  sub,
  VECTOR,
} from '../simd/lanes';
import { exp2 } from '../simd/math';
import { splatY } from '../simd/vector';
import { Column } from '../state/columns';
import { Emitter } from '../state/emitter';
import { Tile } from '../state/tile';
import { touchList } from '../state/workspace';
import { addGrounds, Collision } from './collision';
import { planeAt, roundingAt } from './plane';
import { recordHits, restingSpeed, Slot, slot } from './resolve';

/** @inline */
export function isSoleLevelGround(emitter: Emitter, module: Collision): bool {
  return (
    module.next === null &&
    module.hasGround &&
    abs(f32x4.extract_lane(module.normal, 1)) === 1 &&
    !emitter.program.local
  );
}

/** A bit for each particle that may touch the ground. A little generous: the response makes the exact test. @inline */
export function nearGround(y: v128, size: v128, up: v128, reachPerSize: v128, reach: v128): i32 {
  return i32x4.bitmask(f32x4.le(mul(y, up), mulAdd(size, reachPerSize, reach)));
}

/** @inline */
export function reachOf(ground: Collision): v128 {
  return splat(ground.height + (abs(ground.height) + 1) * 1e-5);
}

/** @inline */
export function reachPerSizeOf(ground: Collision): v128 {
  return splat(ground.radiusScale * 1.00001);
}

/** Makes the list that `integrateOverGround` would have, and returns its end. */
export function listNearGround(tile: Tile, ground: Collision): usize {
  const heights = tile.column(Column.positionY);
  const sizes = tile.source(Column.size);
  const up = splatY(ground.normal);
  const reachPerSize = reachPerSizeOf(ground);
  const reach = reachOf(ground);
  const bytes = tile.bytes;
  let list = touchList();
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const near = nearGround(v128.load(heights + i), v128.load(sizes + i), up, reachPerSize, reach);
    store<u32>(list, <u32>i | near);
    list += near ? 4 : 0;
  }
  return list;
}

/** Each entry of the list is a vector's byte offset, with its lanes in the low four bits. */
export function meetLevelGround(tile: Tile, ground: Collision, listEnd: usize): void {
  const emitter = tile.emitter;
  const zero = splat(0);
  const up = splatY(ground.normal);
  const stride = tile.stride;
  const trailStride = tile.trailStride;
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  for (let entry = touchList(); entry < listEnd; entry += 4) {
    const offset = <usize>(load<u32>(entry) & ~15);
    const x = tile.base + offset;
    const vx = x + 3 * stride;
    const ages = x + 6 * stride;
    const oldX = tile.trail + offset;
    const oldVx = oldX + 3 * trailStride;
    const listed = i32x4.ne(v128.and(v128.load32_splat(entry), i32x4(1, 2, 4, 8)), zero);
    const lanes = v128.and(v128.and(listed, tile.occupied(offset)), f32x4.lt(v128.load(ages), splat(1)));

    const height = mulAdd(v128.load(sizes + (offset & sizeMask)), splat(ground.radiusScale), splat(ground.height));
    const oldY = v128.load(oldX + trailStride);
    const y = v128.load(x + stride);
    const before = sub(mul(oldY, up), height);
    const after = sub(mul(y, up), height);
    const inward = f32x4.lt(after, before);
    const surface = mul(height, up);
    const tolerance = roundingAt(add(f32x4.abs(oldY), f32x4.abs(height)));
    let hits = v128.and(v128.and(lanes, inward), f32x4.le(after, roundingAt(add(f32x4.abs(y), f32x4.abs(height)))));

    if (v128.any_true(v128.and(lanes, f32x4.le(before, tolerance)))) {
      let arriving = ground.kill ? inward : zero;
      if (!ground.kill && (tile.partial || !emitter.isPushed)) {
        const oldVy = v128.load(oldVx + trailStride);
        const speed = magnitude(v128.load(oldVx), oldVy, v128.load(oldVx + 2 * trailStride));
        arriving = v128.and(inward, f32x4.lt(mul(oldVy, up), restingSpeed(speed)));
      }
      const stays = v128.and(f32x4.le(f32x4.abs(before), tolerance), f32x4.le(after, atLeast(before, zero)));
      const slides = v128.andnot(v128.and(lanes, stays), arriving);
      const lifted = v128.andnot(v128.and(lanes, f32x4.lt(after, zero)), inward);
      storeWhere(x + stride, v128.or(slides, lifted), surface);
      const vy = v128.load(vx + stride);
      v128.store(vx + stride, v128.andnot(vy, v128.and(slides, f32x4.lt(mul(vy, up), zero))));
      if (ground.slideExponent !== 0) {
        const kept = exp2(v128.and(slides, mul(splat(ground.slideExponent), tile.spanAt(offset))));
        for (let axis: usize = 0; axis < 3; axis++) multiplyAt(vx + axis * stride, kept);
      }
      hits = v128.andnot(hits, slides);
      if (!v128.any_true(hits)) continue;
    }

    const share = clampUnit(div(before, sub(before, after)));
    const hitVx = lerp(v128.load(oldVx), v128.load(vx), share);
    const hitVy = lerp(v128.load(oldVx + trailStride), v128.load(vx + stride), share);
    const hitVz = lerp(v128.load(oldVx + 2 * trailStride), v128.load(vx + 2 * stride), share);
    storeWhere(x, hits, lerp(v128.load(oldX), v128.load(x), share));
    storeWhere(x + stride, hits, surface);
    storeWhere(x + 2 * stride, hits, lerp(v128.load(oldX + 2 * trailStride), v128.load(x + 2 * stride), share));
    storeWhere(ages, hits, ground.kill ? splat(1) : add(v128.load(ages), splat(ground.lifetimeLoss)));
    const rising = mul(hitVy, up);
    storeWhere(vx, hits, mul(hitVx, splat(ground.grip)));
    storeWhere(vx + stride, hits, mul(f32x4.pmax(rising, mul(rising, splat(-ground.bounce))), up));
    storeWhere(vx + 2 * stride, hits, mul(hitVz, splat(ground.grip)));

    if (emitter.recording) {
      const incoming = slot(Slot.endVelocity);
      incoming.x = hitVx;
      incoming.y = hitVy;
      incoming.z = hitVz;
      slot(Slot.end).read(x, stride);
      addGrounds(tile, offset);
      recordHits(tile, offset, hits, planeAt(0), mul(sub(splat(1), share), tile.spanAt(offset)));
    }
  }
}
