// Hands particles to the level's kernels, a batch at a time, and carries out their answers. A particle that touches a
// collider is the level's for that step, grounds and all.
import { Answer, BATCH_PARTICLES, Batch, Hold, Input, Outcome, Surface } from '../abi/batch';
import { makeRoomForEvents } from '../abi/calls';
import { Column } from '../abi/columns';
import { Recording } from '../abi/emitter';
import { Call, host } from '../abi/host';
import { HITS, tick } from '../abi/mailboxes';
import { planesAddress } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { storePoint } from '../motion/events';
import { add, atLeast, atMost, copy, fill, laneNumbers, mul, mulAdd, pick, splat, sub, VECTOR } from '../simd/lanes';
import { exp2 } from '../simd/math';
import { firstLane, norm } from '../simd/vector';
import { pullOn, slowSpin } from './friction';
import { sufferHits, tellHit } from './hits';
import { inWorldAxes, Slot, slot, startsInWorld } from './resolve';
import { Collision, firstCollision, groundFrom, providerCollision, worldRadiusScale } from './settings';

/** The age of a particle that the level has dealt with: a NaN, which the grounds pass over. */
const HIDDEN: i32 = 0x7fc0beef;

/** @inline */
function batch(): Batch {
  return changetype<Batch>(planesAddress());
}

/** Returns whether it has hidden any particle, which `reveal` must then bring back. */
export function meetLevelWithTile(tile: Tile, hitCount: i32): bool {
  if (!open(tile, hitCount)) return false;
  if (hitCount === 0 && !batch().sticks && !isNear(tile)) return false;
  let hasHidden = false;
  for (let offset: usize = 0; offset < tile.bytes; offset += 4 * BATCH_PARTICLES) {
    if (ask(tile, offset, min(tile.count - <i32>(offset >> 2), BATCH_PARTICLES), splat(2))) hasHidden = true;
  }
  if (tile.emitter.recording) makeRoomForEvents(tile.count);
  return hasHidden;
}

/** For one vector, whose particles have these shares of the step to live. Returns the lanes that it has moved. */
export function meetLevel(tile: Tile, offset: usize, lives: v128): v128 {
  if (!open(tile, 0) || !ask(tile, offset, 4, lives)) return splat(0);
  return revealVector(tile, offset);
}

export function reveal(tile: Tile): void {
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) revealVector(tile, i);
}

/** @inline */
function revealVector(tile: Tile, offset: usize): v128 {
  const ages = v128.load(tile.column(Column.age) + offset);
  const hidden = i32x4.eq(ages, i32x4.splat(HIDDEN));
  v128.store(tile.column(Column.age) + offset, pick(hidden, v128.load(tile.temp(3) + offset), ages));
  return hidden;
}

function open(tile: Tile, hitCount: i32): bool {
  const emitter = tile.emitter;
  const all = batch();
  if (!tick().level) return false;
  const module = providerCollision(emitter);
  all.acceleration = inWorldAxes(emitter, emitter.acceleration);
  all.pull = inWorldAxes(emitter, pullOn(emitter));
  all.seconds = emitter.seconds;
  all.substep = emitter.substep;
  all.substeps = emitter.substeps;
  all.originSize = emitter.program.local ? firstLane(norm(emitter.end.origin)) : 0;
  all.layerMask = module.layerMask;
  all.hits = HITS;
  all.hitCount = hitCount;
  all.hearsTriggers = (emitter.recording & Recording.collision) !== 0;
  all.sticks = emitter.has(Column.stuck);
  describe(tile, all.surface(0), module);
  all.groundCount = 0;
  for (let ground = groundFrom(firstCollision(emitter)); ground; ground = groundFrom(ground.following))
    describe(tile, all.surface(++all.groundCount), ground);
  return true;
}

function describe(tile: Tile, surface: Surface, module: Collision): void {
  surface.plane = f32x4.replace_lane(module.normal, 3, module.height);
  surface.radiusScale = firstLane(worldRadiusScale(tile.emitter, module));
  surface.bounce = module.bounce;
  surface.grip = module.grip;
  surface.slideExponent = module.slideExponent;
  surface.stops = <i32>(module.kill || module.stick);
  surface.module = changetype<usize>(module);
}

/** Asks about the box round all of a tile's paths, however a ground may bend them. NaNs are passed over. */
function isNear(tile: Tile): bool {
  const emitter = tile.emitter;
  const all = batch();
  // A local space's paths are not straight lines in its own columns.
  if (emitter.program.local && emitter.moving) return true;
  const last = (tile.bytes - 4) & ~(VECTOR - 1);
  const occupied = tile.occupied(last);
  const corners = slot(Slot.start).address;
  let bend = splat(0);
  for (let axis: usize = 0; axis < 3; axis++) {
    const ends = tile.base + axis * tile.stride;
    const starts = tile.before + axis * tile.beforeStride;
    const end = pick(occupied, v128.load(ends + last), splat(f32.NaN));
    let low = atMost(end, splat(f32.MAX_VALUE));
    let high = atLeast(end, splat(-f32.MAX_VALUE));
    let longest = atLeast(f32x4.abs(sub(end, v128.load(starts + last))), splat(0));
    for (let i: usize = 0; i < last; i += VECTOR) {
      low = atMost(v128.load(ends + i), low);
      high = atLeast(v128.load(ends + i), high);
      longest = atLeast(f32x4.abs(sub(v128.load(ends + i), v128.load(starts + i))), longest);
    }
    store<f32>(corners + 4 * axis, -greatest(f32x4.neg(low)));
    store<f32>(corners + 4 * axis, greatest(high), VECTOR);
    bend = add(bend, splat(greatest(longest)));
  }
  const sizes = tile.source(Column.size);
  const lastSize = last & tile.maskOf(Column.size);
  let largest = atLeast(v128.and(v128.load(sizes + lastSize), tile.occupied(lastSize)), splat(0));
  for (let i: usize = 0; i < lastSize; i += VECTOR) largest = atLeast(v128.load(sizes + i), largest);

  let center = f32x4.replace_lane(mul(add(v128.load(corners), v128.load(corners, VECTOR)), splat(0.5)), 3, 0);
  let reach = f32x4.replace_lane(mulAdd(bend, splat(3), sub(v128.load(corners, VECTOR), center)), 3, 0);
  if (emitter.program.local) {
    const frame = emitter.end;
    center = frame.point(center);
    reach = mul(norm(reach), add(add(norm(frame.x), norm(frame.y)), norm(frame.z)));
  }
  const rounding = mul(add(add(norm(center), norm(reach)), splat(all.originSize + 1)), splat(1e-4));
  reach = add(add(reach, rounding), splat(2 * greatest(largest) * all.surface(0).radiusScale));
  if (!(firstLane(rounding) < 1e15)) return true;
  all.low = sub(center, reach);
  all.high = add(center, reach);
  all.count = 0;
  host(Call.level, 0, <i32>planesAddress(), <i32>tick().level, 0);
  return all.answerCount > 0;
}

function greatest(lanes: v128): f32 {
  const pairs = atLeast(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return firstLane(atLeast(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)));
}

function ask(tile: Tile, offset: usize, count: i32, lives: v128): bool {
  const all = batch();
  all.first = tile.first + <i32>(offset >> 2);
  all.count = count;
  all.next = 0;
  fillColumns(tile, offset, lives);
  let hasHidden = false;
  while (all.next < count) {
    host(Call.level, 0, <i32>planesAddress(), <i32>tick().level, <i32>(all.column(Input.width) - planesAddress()));
    if (tile.emitter.recording) makeRoomForEvents(all.answerCount);
    for (let index = 0; index < all.answerCount; index++) {
      const answer = all.answer(index);
      if (answer.outcome === Outcome.moved) hasHidden = true;
      carryOut(tile, offset + ((<usize>answer.index) << 2), answer);
    }
  }
  return hasHidden;
}

function fillColumns(tile: Tile, offset: usize, lives: v128): void {
  const emitter = tile.emitter;
  const all = batch();
  const bytes = all.stride;
  const stride = emitter.optionalStride;
  const before = tile.before + offset;
  const approach = emitter.isPushed ? tile.optional(Column.approach) + offset : before + 3 * stride;
  copyColumns(Input.start, before, stride, 6);
  copyColumns(Input.end, tile.base + offset, tile.stride, 6);
  copyColumns(Input.approach, approach, stride, 3);
  copyColumns(Input.size, tile.column(Column.size) + offset, 0, 1);
  if (all.sticks) copyColumns(Input.hold, tile.optional(Column.stuck) + offset, stride, 5);
  const spans = all.column(Input.span);
  const ages = tile.column(Column.age) + offset;
  if (tile.partial) copyColumns(Input.span, tile.column(Column.spare) + offset, 0, 1);
  else fill(spans, bytes, splat(emitter.seconds));
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(spans + bytes + i, v128.and(lives, f32x4.lt(v128.load(ages + i), splat(1))));
  if (!emitter.program.local) return;

  const starts = all.column(Input.start);
  for (let i: usize = 0; i < bytes; i += VECTOR)
    startsInWorld(emitter, starts + i, bytes, starts + i, bytes, v128.load(spans + i), slot(Slot.correction));
  for (let path = Input.startVelocity; path <= Input.approach; path += 3) {
    const column = all.column(path);
    emitter.end.mapColumns(column, bytes, column, bytes, bytes, path === Input.end ? emitter.end.origin : splat(0));
  }
}

function copyColumns(to: Input, from: usize, stride: usize, count: i32): void {
  for (let index = 0; index < count; index++)
    copy(batch().column(to + index), from + <usize>index * stride, batch().stride);
}

function carryOut(tile: Tile, offset: usize, answer: Answer): void {
  const emitter = tile.emitter;
  const module = changetype<Collision>(batch().surface(answer.surface).module);
  const vector = offset & ~(VECTOR - 1);
  const lane = i32x4.eq(laneNumbers(), i32x4.splat(<i32>(offset >> 2) & 3));
  if (answer.outcome === Outcome.freed) {
    store<f32>(tile.optional(Column.stuck) + offset, <f32>Hold.free);
    return;
  }
  if (answer.outcome !== Outcome.moved) {
    if (answer.outcome === Outcome.hit) sufferHits(tile, vector, lane, module);
    tellHit(tile, offset, answer.position, answer.velocity, answer.normal, answer.collider, answer.seconds);
    return;
  }

  let velocity = answer.velocity;
  if (batch().sticks && load<f32>(tile.optional(Column.stuck) + offset) !== <f32>Hold.free) {
    const stuck = tile.optional(Column.stuck) + offset;
    velocity = splat(0);
    if (answer.isAnchored) {
      store<f32>(stuck, <f32>Hold.onCollider);
      store<i32>(stuck + emitter.optionalStride, answer.collider);
      storePoint(stuck + 2 * emitter.optionalStride, emitter.optionalStride, answer.normal);
    }
  }
  const isLocal = emitter.program.local;
  storePoint(tile.base + offset, tile.stride, isLocal ? emitter.inverse.point(answer.position) : answer.position);
  storePoint(
    tile.column(Column.velocityX) + offset,
    tile.stride,
    isLocal ? emitter.inverse.vector(velocity) : velocity,
  );
  if (module.spinExponent !== 0)
    slowSpin(tile, vector, exp2(v128.and(lane, splat(module.spinExponent * answer.seconds))));
  const age = tile.column(Column.age) + offset;
  store<f32>(tile.temp(3) + offset, load<f32>(age));
  store<i32>(age, HIDDEN);
}
