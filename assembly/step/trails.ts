// Lays the points of trails. They fall on each trail's own beat and not on steps, so no frame rate shows in them.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { historyOf, ringOf, roomForTracks, shiftTrack, timeOf, trackAt, trackBytes, trailOf } from '../abi/history';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { Owner, Track, Trail } from '../abi/strips';
import { openTile, Tile } from '../abi/tile';
import { noteStepStart } from '../modules/after-move';
import { roundedLivedShare } from '../motion/doom';
import { loadPoint } from '../motion/events';
import { measureLooks } from '../output/measure-looks';
import { add, copy, fill, lerp, mul, splat, sub, VECTOR } from '../simd/lanes';
import { firstLane, scaled, splatY, splatZ } from '../simd/vector';

/** A track's clock goes back to 0 after this many lifetimes, so that its times stay precise. */
const LONGEST_RUN: f32 = 16;

/** No track before this one is known to be free for the taking. */
let nextVictim: i32 = 0;

/** As a tile moves. */
export function noteMoveTime(tile: Tile): void {
  copy(tile.optional(Column.moveTime), tile.spans(), tile.bytes);
  // A hook may have moved the newborn.
  if (tile.partial) noteStepStart(tile);
}

/** Just before the dead from `first` on are removed: takes their trails to where they died. */
export function endTrails(emitter: Emitter, first: i32): void {
  if (!trailOf(emitter).diesWithParticle) follow(emitter, first, true);
}

/** At the end of a step. */
export function stepTrails(emitter: Emitter): void {
  const trail = trailOf(emitter);
  const history = historyOf(emitter);
  follow(emitter, 0, false);
  history.seconds = emitter.seconds;
  for (let index = 0; index < history.count; ) {
    const track = trackAt(emitter, index);
    const clock = track.clock + emitter.seconds;
    const isFading = clock - timeOf(track.head) < trail.lifetime;
    if (track.owner < 0 && (!isFading || (trail.diesWithParticle && track.owner === Owner.unseen))) {
      copy(changetype<usize>(track), changetype<usize>(trackAt(emitter, --history.count)), trackBytes(trail));
      if (track.owner >= 0)
        store<i32>(emitter.optionalColumn(Column.track).address + ((<usize>track.owner) << 2), index + 1);
      continue;
    }
    track.owner = track.owner < 0 ? Owner.gone : Owner.unseen;
    track.clock = clock;
    if (clock > LONGEST_RUN * trail.lifetime) {
      shiftTrack(track, trail.ring, f32x4(0, 0, 0, -clock));
      track.due -= clock;
      track.clock = 0;
    }
    index++;
  }
}

function follow(emitter: Emitter, first: i32, onlyDead: bool): void {
  const trail = trailOf(emitter);
  const history = historyOf(emitter);
  const scale = trail.leavesFrame ? firstLane(emitter.end.scale) : <f32>1;
  nextVictim = 0;
  for (let at = first; at < emitter.count; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, emitter.count, false);
    let hasLooks = false;
    for (let i: usize = 0; i < tile.bytes; i += 4) {
      const age = load<f32>(tile.column(Column.age) + i);
      if (onlyDead && age < 1) continue;
      if (!hasLooks) measureLooks(tile, tile.temp(0), tile.temp(1));
      hasLooks = true;

      const departure = tile.optional(Column.stepStart) + i;
      const span = load<f32>(tile.optional(Column.moveTime) + i);
      const hasWrapped = emitter.has(Column.wrapped) && load<f32>(tile.optional(Column.wrapped) + i) !== 0;
      let position = loadPoint(tile.base + i, tile.stride);
      let overrun: f32 = 0;
      if (age > 1 && span > 0 && !hasWrapped) {
        const rate = v128.load32_splat(tile.column(Column.ageRate) + i);
        overrun = span * (1 - firstLane(roundedLivedShare(splat(age), rate, splat(span))));
        position = lerp(position, loadPoint(departure, emitter.optionalStride), splat(overrun / span));
      }
      if (trail.leavesFrame) position = intoWorld(emitter, position, overrun);

      const id = load<u32>(tile.column(Column.id) + i);
      const link = tile.optional(Column.track) + i;
      let index = load<i32>(link) - 1;
      let track = trackAt(emitter, index);
      const hasTrack = <u32>index < <u32>history.count && track.id === id && track.owner !== Owner.gone;
      if (!hasTrack || hasWrapped) {
        if (hasTrack) track.owner = Owner.gone;
        index = takeTrack(emitter);
        store<i32>(link, index + 1);
        if (index < 0) continue;
        track = trackAt(emitter, index);
        let start = loadPoint(departure, emitter.optionalStride);
        if (trail.leavesFrame) start = intoWorld(emitter, start, span);
        if (hasWrapped) open(track, trail, position, overrun - emitter.seconds);
        else open(track, trail, start, span - emitter.seconds);
        track.id = id;
      }
      extend(track, trail, f32x4.replace_lane(position, 3, track.clock + emitter.seconds - overrun), history.seconds);
      track.owner = onlyDead ? Owner.gone : at + <i32>(i >> 2);
      track.size = trail.inheritsSize ? load<f32>(tile.temp(0) + i) * scale : scale;
      track.color = trail.inheritsColor ? load<u32>(tile.temp(1) + i) : u32.MAX_VALUE;
    }
  }
}

/** A local point, as the effect stood `early` seconds before the end of the step. */
function intoWorld(emitter: Emitter, point: v128, early: f32): v128 {
  const atEnd = emitter.end.point(point);
  return emitter.moving && early > 0 ? lerp(atEnd, emitter.start.point(point), splat(early / emitter.seconds)) : atEnd;
}

/** When the store is full, a fading trail gives way. −1 if there is none. */
function takeTrack(emitter: Emitter): i32 {
  const history = historyOf(emitter);
  if (history.count < roomForTracks(emitter)) return history.count++;
  for (; nextVictim < history.count; nextVictim++) {
    if (trackAt(emitter, nextVictim).owner === Owner.gone) return nextVictim++;
  }
  return -1;
}

/** It starts at time 0. `clock` is the time at the start of this step. */
function open(track: Track, trail: Trail, start: v128, clock: f32): void {
  // Unused places are saved and hashed too.
  fill(changetype<usize>(track), trackBytes(trail), splat(0));
  track.head = f32x4.replace_lane(start, 3, 0);
  v128.store(ringOf(track), track.head);
  track.length = 1;
  track.clock = clock;
  track.due = trail.interval;
}

/** Moves the head, and lays the points that fall due on the way. @inline */
function extend(track: Track, trail: Trail, head: v128, lastSeconds: f32): void {
  const from = track.head;
  const now = timeOf(head);
  const seconds = now - timeOf(from);
  if (!(seconds > 0)) return;
  const pace = f32x4.replace_lane(scaled(sub(head, from), 1 / seconds), 3, 0);
  let due = max<f32>(track.due, now - trail.lifetime - trail.interval);
  if (due <= now) {
    // The parabola through the last three heads, unless the turn is so sharp that it was a bounce.
    const change = sub(pace, track.pace);
    const isGentle = square(change) < min(square(pace), square(track.pace));
    const bend = isGentle ? scaled(change, 1 / (seconds + lastSeconds)) : splat(0);
    for (let left = trail.ring; due <= now && left > 0; left--) {
      const way = scaled(add(pace, scaled(bend, due - now)), due - timeOf(from));
      const point = f32x4.replace_lane(add(from, way), 3, due);
      const gap = sub(point, v128.load(ringOf(track) + <usize>track.newest * VECTOR));
      // Where it has stopped, the trail must end, however near that is.
      const least = square(pace) > 0 ? trail.minDistance * trail.minDistance : 0;
      if (square(gap) > least || timeOf(gap) > trail.lifetime) {
        track.newest = (track.newest === 0 ? trail.ring : track.newest) - 1;
        track.length = min(track.length + 1, trail.ring);
        v128.store(ringOf(track) + <usize>track.newest * VECTOR, point);
      }
      due += trail.interval;
    }
  }
  track.due = due;
  track.head = head;
  track.pace = pace;
}

/** @inline */
function square(vector: v128): f32 {
  const terms = mul(vector, vector);
  return firstLane(add(add(terms, splatY(terms)), splatZ(terms)));
}
