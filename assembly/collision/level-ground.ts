// The response of resolve.ts for the commonest case, one level ground in world space. With one plane
// and one axis it fits in registers, and is several times faster. It follows the same rules.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { touchList } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { noteTouching } from '../motion/previous';
import { hasRoomForContacts, listContacts, markAll } from '../motion/unmarked';
import {
  add,
  atLeast,
  atMost,
  clampUnit,
  div,
  lerp,
  magnitude,
  mul,
  mulAdd,
  splat,
  storeWhere,
  sub,
  VECTOR,
} from '../simd/lanes';
import { splatX, splatY, splatZ } from '../simd/vector';
import { addGrounds } from './collision';
import { pullOn } from './friction';
import { planeAt, roundingAt, Triple } from './plane';
import { recordHits, restingSpeed, rubbing, Slot, slot } from './resolve';
import { Collision, firstCollision } from './settings';

const SLACK: f32 = 1.00001;

/** @inline */
export function isSoleLevelGround(emitter: Emitter, module: Collision): bool {
  return (
    module.next === null &&
    module.hasGround &&
    !module.stick &&
    module.spinExponent === 0 &&
    abs(f32x4.extract_lane(module.normal, 1)) === 1 &&
    !emitter.program.local
  );
}

/** @inline */
export function meetsMoreThanLevelGround(emitter: Emitter): bool {
  const module = firstCollision(emitter);
  return module !== null && (emitter.meetsColliders || !isSoleLevelGround(emitter, module));
}

/** How high a particle may be and still touch. A little generous: the response makes the exact test. @inline */
function reachOf(ground: Collision, height: f32, size: v128): v128 {
  return mulAdd(size, splat(ground.radiusScale * SLACK), splat(height + (abs(height) + 1) * 1e-5));
}

/** The same for the largest in the tile, so that the motion loop need not read sizes. */
export function furthestReach(tile: Tile, ground: Collision): v128 {
  const sizes = tile.source(Column.size);
  const last = (tile.bytes - 4) & ~(VECTOR - 1) & tile.maskOf(Column.size);
  let largest = atLeast(v128.and(v128.load(sizes + last), tile.occupied(last)), splat(0));
  // Four at a time, since each comparison must wait for the one before.
  let i: usize = 0;
  for (; i + 4 * VECTOR <= last; i += 4 * VECTOR) {
    const first = atLeast(v128.load(sizes + i), atLeast(v128.load(sizes + i, VECTOR), splat(0)));
    const second = atLeast(v128.load(sizes + i, 2 * VECTOR), atLeast(v128.load(sizes + i, 3 * VECTOR), splat(0)));
    largest = atLeast(atLeast(first, second), largest);
  }
  for (; i < last; i += VECTOR) largest = atLeast(v128.load(sizes + i), largest);
  largest = atLeast(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
  largest = atLeast(largest, v128.shuffle<f32>(largest, largest, 1, 0, 3, 2));
  return reachOf(ground, ground.height, atMost(largest, splat(f32.MAX_VALUE)));
}

/** Makes the list that `integrateOverGround` would have, and returns its end. */
export function listNearGround(tile: Tile, ground: Collision): usize {
  const heights = tile.column(Column.positionY);
  const up = splatY(ground.normal);
  const reach = furthestReach(tile, ground);
  const bytes = tile.bytes;
  let list = touchList();
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    store<usize>(list, i);
    list += i32x4.bitmask(f32x4.le(mul(v128.load(heights + i), up), reach)) ? 4 : 0;
  }
  return list;
}

/** Leaves what friction adds to the position and the velocity along X in one slot, and along Z in another. */
function prepareRubbing(emitter: Emitter, ground: Collision, span: v128): void {
  const pull = pullOn(emitter);
  rubbing().solve(splat(ground.slideExponent), span);
  slot(Slot.support).x = rubbing().move(splat(0), splatX(emitter.acceleration), splatX(pull));
  slot(Slot.support).y = mul(splatX(pull), rubbing().speedByPull);
  slot(Slot.crease).x = rubbing().move(splat(0), splatZ(emitter.acceleration), splatZ(pull));
  slot(Slot.crease).y = mul(splatZ(pull), rubbing().speedByPull);
}

/** @inline */
function rubAxis(position: usize, velocity: usize, oldVelocity: usize, slides: v128, gains: Triple): void {
  const moved = add(v128.load(position), mulAdd(v128.load(oldVelocity), rubbing().moveByVelocity, gains.x));
  storeWhere(position, slides, moved);
  storeWhere(velocity, slides, mulAdd(v128.load(velocity), rubbing().kept, gains.y));
}

/** Each entry of the list is a vector's byte offset. @inline */
export function meetLevelGround(tile: Tile, ground: Collision, listEnd: usize): void {
  if (listEnd === touchList()) return;
  if (tile.emitter.has(Column.marked) && tile.emitter.retraces) respondRemembering(tile, ground, listEnd);
  else respond(tile, ground, listEnd);
}

/** Interpolation cannot retrace a contact. The newborn have their rows already, unless the emitter is unmarked. */
function respondRemembering(tile: Tile, ground: Collision, listEnd: usize): void {
  const emitter = tile.emitter;
  if (tile.partial || !hasRoomForContacts(emitter, listEnd)) markAll(emitter);
  respond(tile, ground, listEnd);
  if (emitter.isUnmarked)
    listContacts(
      tile,
      listEnd,
      splatY(ground.normal),
      splat(ground.radiusScale * SLACK),
      reachOf(ground, ground.height, splat(0)),
    );
  else if (!tile.partial) noteTouching(tile, listEnd);
}

function respond(tile: Tile, ground: Collision, listEnd: usize): void {
  const emitter = tile.emitter;
  const zero = splat(0);
  const up = splatY(ground.normal);
  const stride = tile.stride;
  const beforeStride = tile.beforeStride;
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  const groundHeight = ground.height;
  // Friction is worked out when a particle first slides, and then again only for newborns.
  let isRubbingKnown = false;
  for (let entry = touchList(); entry < listEnd; entry += 4) {
    const offset = load<usize>(entry);
    const x = tile.base + offset;
    const vx = x + 3 * stride;
    const ages = x + 6 * stride;
    const oldX = tile.before + offset;
    const oldVx = oldX + 3 * beforeStride;
    const size = v128.load(sizes + (offset & sizeMask));
    const y = v128.load(x + stride);
    const near = f32x4.le(mul(y, up), reachOf(ground, groundHeight, size));
    const lanes = v128.and(v128.and(near, tile.occupied(offset)), f32x4.lt(v128.load(ages), splat(1)));

    const height = mulAdd(size, splat(ground.radiusScale), splat(groundHeight));
    const oldY = v128.load(oldX + beforeStride);
    const before = sub(mul(oldY, up), height);
    const after = sub(mul(y, up), height);
    const inward = f32x4.lt(after, before);
    const surface = mul(height, up);
    const tolerance = roundingAt(add(f32x4.abs(oldY), f32x4.abs(height)));
    let hits = v128.and(v128.and(lanes, inward), f32x4.le(after, roundingAt(add(f32x4.abs(y), f32x4.abs(height)))));

    if (v128.any_true(v128.and(lanes, f32x4.le(before, tolerance)))) {
      let arriving = ground.kill ? inward : zero;
      if (!ground.kill && (tile.partial || !emitter.isPushed || emitter.meetsColliders)) {
        const approach = emitter.meetsColliders && emitter.isPushed ? tile.optional(Column.approach) + offset : oldVx;
        const oldVy = v128.load(approach + beforeStride);
        const speed = magnitude(v128.load(approach), oldVy, v128.load(approach + 2 * beforeStride));
        arriving = v128.and(inward, f32x4.lt(mul(oldVy, up), restingSpeed(speed)));
      }
      const stays = v128.and(f32x4.le(f32x4.abs(before), tolerance), f32x4.le(after, atLeast(before, zero)));
      const slides = v128.andnot(v128.and(lanes, stays), arriving);
      const lifted = v128.andnot(v128.and(lanes, f32x4.lt(after, zero)), inward);
      storeWhere(x + stride, v128.or(slides, lifted), surface);
      const vy = v128.load(vx + stride);
      v128.store(vx + stride, v128.andnot(vy, v128.and(slides, f32x4.lt(mul(vy, up), zero))));
      if (ground.slideExponent !== 0) {
        if (!isRubbingKnown) prepareRubbing(emitter, ground, tile.spanAt(offset));
        isRubbingKnown = !tile.partial;
        rubAxis(x, vx, oldVx, slides, slot(Slot.support));
        rubAxis(x + 2 * stride, vx + 2 * stride, oldVx + 2 * beforeStride, slides, slot(Slot.crease));
      }
      hits = v128.andnot(hits, slides);
      if (!v128.any_true(hits)) continue;
    }

    const share = clampUnit(div(before, sub(before, after)));
    const hitVx = lerp(v128.load(oldVx), v128.load(vx), share);
    const hitVy = lerp(v128.load(oldVx + beforeStride), v128.load(vx + stride), share);
    const hitVz = lerp(v128.load(oldVx + 2 * beforeStride), v128.load(vx + 2 * stride), share);
    storeWhere(x, hits, lerp(v128.load(oldX), v128.load(x), share));
    storeWhere(x + stride, hits, surface);
    storeWhere(x + 2 * stride, hits, lerp(v128.load(oldX + 2 * beforeStride), v128.load(x + 2 * stride), share));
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
