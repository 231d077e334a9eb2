// Writes births, collisions and deaths to the event rows, in world space.

import { Column } from '../abi/columns';
import { Recording } from '../abi/emitter';
import { EventRow, eventRow, tick } from '../abi/mailboxes';
import { Tile } from '../abi/tile';
import { lerp, splat, VECTOR } from '../simd/lanes';
import { fallOver, moved } from './kinematics';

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
  return row;
}

/** One particle's (x, y, z, 0) from three consecutive columns. @inline */
export function loadPoint(x: usize, stride: usize): v128 {
  return f32x4(load<f32>(x), load<f32>(x + stride), load<f32>(x + 2 * stride), 0);
}

/** Runs before the newborn move. */
export function recordBirths(tile: Tile): void {
  for (let i: usize = 0; i < tile.bytes; i += 4) {
    recordInPlace(tile, i, Recording.birth, load<f32>(tile.column(Column.spare) + i));
  }
}

/** For those that were killed after they had moved. */
export function recordKills(tile: Tile): void {
  for (let i: usize = 0; i < tile.bytes; i += 4) {
    if (!(load<f32>(tile.column(Column.age) + i) < 1)) recordInPlace(tile, i, Recording.death, 0);
  }
}

function recordInPlace(tile: Tile, offset: usize, kinds: u32, remaining: f32): void {
  const velocity = loadPoint(tile.column(Column.velocityX) + offset, tile.stride);
  locate(tile, addEvent(tile, offset, kinds, remaining), loadPoint(tile.base + offset, tile.stride), velocity);
}

/** Runs after the move, with the state before it kept, and goes back to the moment at which each age reached 1. */
export function recordDeaths(tile: Tile): void {
  const ages = tile.column(Column.age);
  const spans = tile.spans();
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let dead = i32x4.bitmask(v128.andnot(tile.occupied(i), f32x4.lt(v128.load(ages + i), splat(1))));
    for (; dead; dead &= dead - 1) {
      const offset = i + ((<usize>ctz(dead)) << 2);
      const span = load<f32>(spans + offset);
      const overshoot = (load<f32>(ages + offset) - 1) / load<f32>(ages + tile.stride + offset);
      const remaining = overshoot < span ? max<f32>(overshoot, 0) : span;
      const lived = splat(span - remaining);
      const oldVelocity = loadPoint(tile.before + 3 * tile.beforeStride + offset, tile.beforeStride);
      const newVelocity = loadPoint(tile.column(Column.velocityX) + offset, tile.stride);
      locate(
        tile,
        addEvent(tile, offset, Recording.death, remaining),
        moved(
          loadPoint(tile.before + offset, tile.beforeStride),
          oldVelocity,
          lived,
          fallOver(tile.emitter.acceleration, lived),
        ),
        span > 0 ? lerp(newVelocity, oldVelocity, splat(remaining / span)) : newVelocity,
      );
    }
  }
}

function locate(tile: Tile, row: EventRow, position: v128, velocity: v128): void {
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
