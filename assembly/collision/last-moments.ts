// A particle whose life ends in a step can still hit something before it does. Only events can show that.
import { makeRoomForEvents } from '../abi/calls';
import { Column } from '../abi/columns';
import { Recording } from '../abi/emitter';
import { Tile } from '../abi/tile';
import { causeOf, doom, isDoomed, livedShare, TOLD } from '../motion/doom';
import { addEvent, loadPoint } from '../motion/events';
import { movementAt } from '../motion/movement';
import { mul, pick, splat, sub, VECTOR } from '../simd/lanes';
import { addGrounds } from './collision';
import { meetLevel } from './level';
import { planeAt } from './plane';
import { laneOf, resolve, Slot, slot, stuckLanes } from './resolve';

export function meetInLastMoments(tile: Tile): void {
  const ages = tile.column(Column.age);
  const bytes = tile.bytes;
  let hasMet = false;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const dead = f32x4.ge(v128.load(ages + i), splat(1));
    if (i32x4.bitmask(dead) && meetDying(tile, i, v128.and(dead, tile.occupied(i)))) hasMet = true;
  }
  if (hasMet) makeRoomForEvents(tile.count);
}

/** They pass for living while they meet what they can, up to the share of the step that each has left. */
function meetDying(tile: Tile, offset: usize, dead: v128): bool {
  const emitter = tile.emitter;
  const grounds = addGrounds(tile, offset);
  if (!emitter.meetsColliders && !emitter.program.local && !reachGround(tile, offset, dead, grounds)) return false;
  const column = tile.column(Column.age) + offset;
  const ages = v128.load(column);
  const rates = v128.load(column + tile.stride);
  const spans = tile.spanAt(offset);
  const wereAlive = v128.or(isDoomed(ages), f32x4.lt(sub(ages, mul(rates, spans)), splat(0.9999997)));
  const lives = v128.and(v128.and(dead, wereAlive), livedShare(ages, rates, spans));
  const dying = f32x4.gt(lives, splat(0));
  if (!v128.any_true(dying)) return false;

  const at = tile.base + offset;
  const stride = tile.stride;
  const x = v128.load(at);
  const y = v128.load(at + stride);
  const z = v128.load(at + 2 * stride);
  const velocityX = v128.load(at + 3 * stride);
  const velocityY = v128.load(at + 4 * stride);
  const velocityZ = v128.load(at + 5 * stride);
  // So old that any `lifetimeLoss` is the end.
  v128.store(column, pick(dying, splat(0.9999), ages));
  let moved = stuckLanes(tile, offset);
  if (emitter.meetsColliders) moved = v128.or(moved, meetLevel(tile, offset, lives));
  makeRoomForEvents(8);
  if (grounds)
    moved = v128.or(moved, resolve(tile, offset, v128.andnot(dying, moved), addGrounds(tile, offset), lives));
  moved = v128.and(moved, dying);
  const untold = v128.and(moved, f32x4.lt(v128.load(column), splat(1)));
  v128.store(column, pick(moved, doom(TOLD, lives), ages));
  if (emitter.recording & Recording.death) recordMoved(tile, offset, untold, ages, mul(sub(splat(1), lives), spans));

  // Trails and children along a path still read these, and must not show whether anyone listens.
  v128.store(at, x);
  v128.store(at + stride, y);
  v128.store(at + 2 * stride, z);
  v128.store(at + 3 * stride, velocityX);
  v128.store(at + 4 * stride, velocityY);
  v128.store(at + 5 * stride, velocityZ);
  return true;
}

/** The deaths of those that a surface has moved, each where it now is. */
function recordMoved(tile: Tile, offset: usize, lanes: v128, ages: v128, remaining: v128): void {
  const emitter = tile.emitter;
  for (let bits = i32x4.bitmask(lanes); bits; bits &= bits - 1) {
    const lane = (<usize>ctz(bits)) << 2;
    const row = addEvent(tile, offset + lane, Recording.death, laneOf(remaining, lane));
    const position = loadPoint(tile.base + offset + lane, tile.stride);
    const own = loadPoint(tile.column(Column.velocityX) + offset + lane, tile.stride);
    const velocity = movementAt(tile, offset + lane, own, false);
    row.cause = causeOf(laneOf(ages, lane));
    row.position = emitter.program.local ? emitter.end.point(position) : position;
    row.velocity = emitter.program.local ? emitter.end.vector(velocity) : velocity;
    row.normal = splat(0);
  }
}

/** In world space. One that lay on the ground already matters only for the place of its death. */
function reachGround(tile: Tile, offset: usize, lanes: v128, grounds: i32): bool {
  const end = slot(Slot.end);
  const start = slot(Slot.start);
  end.read(tile.base + offset, tile.stride);
  start.read(tile.before + offset, tile.beforeStride);
  for (let index = 0; index < grounds; index++) {
    const plane = planeAt(index);
    const tolerance = plane.tolerance(end, splat(0));
    let reaching = v128.and(lanes, f32x4.le(plane.distance(end), tolerance));
    if (!(tile.emitter.recording & Recording.death) && !tile.partial)
      reaching = v128.and(reaching, f32x4.gt(f32x4.abs(plane.distance(start)), tolerance));
    if (v128.any_true(reaching)) return true;
  }
  return false;
}
