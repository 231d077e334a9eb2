// Writes births, collisions and deaths to the event rows, in world space.

import { makeRoomForEvents } from '../abi/calls';
import { Column } from '../abi/columns';
import { Recording, Steered } from '../abi/emitter';
import { DeathCause, EventRow, eventRow, tick } from '../abi/mailboxes';
import { Tile } from '../abi/tile';
import { lerp, splat, storeWhere, VECTOR } from '../simd/lanes';
import { firstLane } from '../simd/vector';
import { causeOf, doom, isDoomed, isTold, livedShare } from './doom';
import { fallOver, moved } from './kinematics';
import { measureDrift, movementAt } from './movement';
import { effectScale } from './placement';

/** Adds a row for the particle at byte `offset` of the tile. The caller fills in where it was. */
export function addEvent(tile: Tile, offset: usize, kinds: u32, remaining: f32): EventRow {
  const row = eventRow(tick().eventCount++);
  const colors = tile.column(Column.colorR) + offset;
  row.kinds = kinds;
  row.id = load<u32>(tile.column(Column.id) + offset);
  row.tag = load<u32>(tile.column(Column.tag) + offset);
  row.color = f32x4.replace_lane(loadPoint(colors, tile.stride), 3, load<f32>(colors + 3 * tile.stride));
  row.time = tile.emitter.time - remaining;
  row.remaining = remaining;
  row.slot = tile.emitter.slot;
  // The effect's scale and `sizeScale` multiply a child too, and must not do so twice.
  const steered = tile.emitter.steered & Steered.starts ? tile.emitter.sizeScale : <f32>1;
  const scale = firstLane(effectScale(tile.emitter)) * steered;
  row.size = scale > 0 ? load<f32>(tile.column(Column.size) + offset) / scale : 0;
  // Every other death says otherwise.
  row.cause = DeathCause.collision;
  return row;
}

/** One particle's (x, y, z, 0) from three consecutive columns. @inline */
export function loadPoint(x: usize, stride: usize): v128 {
  return f32x4(load<f32>(x), load<f32>(x + stride), load<f32>(x + 2 * stride), 0);
}

/** @inline */
export function storePoint(x: usize, stride: usize, point: v128): void {
  v128.store32_lane(x, point, 0);
  v128.store32_lane(x + stride, point, 1);
  v128.store32_lane(x + 2 * stride, point, 2);
}

/** Runs before the newborn move. */
export function recordBirths(tile: Tile): void {
  measureDrift(tile);
  for (let i: usize = 0; i < tile.bytes; i += 4) {
    recordInPlace(tile, i, Recording.birth, load<f32>(tile.column(Column.spare) + i));
  }
}

/** For those that were killed after they had moved. */
export function recordKills(tile: Tile): void {
  measureDrift(tile);
  for (let i: usize = 0; i < tile.bytes; i += 4) {
    if (!(load<f32>(tile.column(Column.age) + i) < 1))
      recordInPlace(tile, i, Recording.death, 0).cause = DeathCause.kill;
  }
}

/** Before the move, whatever is dead and has no cause yet was killed by the program. */
export function markKills(tile: Tile): void {
  const ages = tile.column(Column.age);
  const killed = doom(DeathCause.kill, splat(0));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const age = v128.load(ages + i);
    storeWhere(ages + i, v128.not(v128.or(f32x4.lt(age, splat(1)), isDoomed(age))), killed);
  }
}

/** Records the deaths in a kill zone of some lanes of one vector, each at its `share` of the way from `stepStart`. */
export function recordOnPath(tile: Tile, vector: usize, lanes: v128, share: v128, span: v128): void {
  const shares = tile.temp(1);
  v128.store(shares, share);
  v128.store(shares, lerp(span, splat(0), share), VECTOR);
  makeRoomForEvents(4);
  for (let bits = i32x4.bitmask(lanes); bits; bits &= bits - 1) {
    const lane = (<usize>ctz(bits)) << 2;
    const offset = vector + lane;
    const row = addEvent(tile, offset, Recording.death, load<f32>(shares + lane, VECTOR));
    row.cause = DeathCause.killZone;
    const velocity = movementAt(tile, offset, loadPoint(tile.column(Column.velocityX) + offset, tile.stride), false);
    locate(tile, row, pointOnPath(tile, offset, load<f32>(shares + lane)), velocity);
  }
}

/** Where a particle was, a share of the way through its step, in the emitter's space. */
function pointOnPath(tile: Tile, offset: usize, share: f32): v128 {
  const start = loadPoint(tile.optional(Column.stepStart) + offset, tile.emitter.optionalStride);
  return lerp(start, loadPoint(tile.base + offset, tile.stride), splat(share));
}

function recordInPlace(tile: Tile, offset: usize, kinds: u32, remaining: f32): EventRow {
  const velocity = movementAt(tile, offset, loadPoint(tile.column(Column.velocityX) + offset, tile.stride), false);
  const row = addEvent(tile, offset, kinds, remaining);
  locate(tile, row, loadPoint(tile.base + offset, tile.stride), velocity);
  return row;
}

/** Runs after the move and `measureDrift`, with the state before it kept, and goes back to the moment at which each age reached 1. */
export function recordDeaths(tile: Tile): void {
  const ages = tile.column(Column.age);
  const spans = tile.spans();
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let dead = i32x4.bitmask(v128.andnot(tile.occupied(i), f32x4.lt(v128.load(ages + i), splat(1))));
    for (; dead; dead &= dead - 1) {
      const offset = i + ((<usize>ctz(dead)) << 2);
      const span = load<f32>(spans + offset);
      const age = load<f32>(ages + offset);
      if (isTold(age)) continue;
      const cause = causeOf(age);
      const overshoot =
        cause === DeathCause.age
          ? (age - 1) / load<f32>(ages + tile.stride + offset)
          : span * (1 - firstLane(livedShare(splat(age), splat(0), splat(0))));
      const remaining = overshoot < span ? max<f32>(overshoot, 0) : span;
      const lived = splat(span - remaining);
      const oldVelocity = loadPoint(tile.before + 3 * tile.beforeStride + offset, tile.beforeStride);
      const newVelocity = loadPoint(tile.column(Column.velocityX) + offset, tile.stride);
      const row = addEvent(tile, offset, Recording.death, remaining);
      // Providers run after the move, so their kills have no mark.
      row.cause = age === 1 && tile.partial && tile.emitter.waitsForProviders ? DeathCause.kill : cause;
      const oldPosition = loadPoint(tile.before + offset, tile.beforeStride);
      const unlived = splat(span > 0 ? remaining / span : 0);
      const program = tile.emitter.program;
      // In these cases, the velocity that was kept does not account for the whole move.
      const position =
        program.movers !== null || (tile.partial && program.forces !== null)
          ? lerp(loadPoint(tile.base + offset, tile.stride), oldPosition, unlived)
          : moved(oldPosition, oldVelocity, lived, fallOver(tile.emitter.acceleration, lived));
      const velocity = movementAt(
        tile,
        offset,
        span > 0 ? lerp(newVelocity, oldVelocity, unlived) : newVelocity,
        false,
      );
      locate(tile, row, position, velocity);
    }
  }
}

/** Fills in a row from the emitter's space. */
export function locate(tile: Tile, row: EventRow, position: v128, velocity: v128): void {
  const emitter = tile.emitter;
  row.position = position;
  row.velocity = velocity;
  row.normal = splat(0);
  if (!emitter.program.local) return;
  row.position = emitter.end.point(position);
  row.velocity = emitter.end.vector(velocity);
  if (emitter.moving) {
    row.position = lerp(row.position, emitter.start.point(position), splat(row.remaining / emitter.seconds));
  }
}
