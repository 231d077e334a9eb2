// The store of an emitter's trails.

import { addAt, VECTOR } from '../simd/lanes';
import { Column } from './columns';
import { Emitter } from './emitter';
import { History, Owner, STORE_HEADER_BYTES, STORE_SPARES, Track, Trail } from './strips';

/** The emitter must have a trail. @inline */
export function trailOf(emitter: Emitter): Trail {
  return changetype<Trail>(emitter.program.trail);
}

/** @inline */
export function historyOf(emitter: Emitter): History {
  return changetype<History>(emitter.optionalColumn(Column.history).address);
}

/** Its trails move with the effect. @inline */
export function isInFrame(emitter: Emitter): bool {
  return emitter.program.local && !trailOf(emitter).leavesFrame;
}

/** Those of the living, and those that are fading. @inline */
export function countTrails(emitter: Emitter): i32 {
  return emitter.has(Column.history) ? historyOf(emitter).count : 0;
}

/** @inline */
export function trackBytes(trail: Trail): usize {
  return offsetof<Track>() + <usize>trail.ring * VECTOR;
}

/** @inline */
export function trackAt(emitter: Emitter, index: i32): Track {
  const tracks = changetype<usize>(historyOf(emitter)) + STORE_HEADER_BYTES;
  return changetype<Track>(tracks + <usize>index * trackBytes(trailOf(emitter)));
}

/** @inline */
export function ringOf(track: Track): usize {
  return changetype<usize>(track) + offsetof<Track>();
}

/** @inline */
export function timeOf(point: v128): f32 {
  return f32x4.extract_lane(point, 3);
}

export function roomForTracks(emitter: Emitter): i32 {
  const words = <usize>emitter.optionalColumn(Column.history).width * <usize>(emitter.capacity + STORE_SPARES);
  return <i32>((words << 2) / trackBytes(trailOf(emitter)));
}

/** After an edit or a restore, makes the history one that the kernels can trust. Returns the bytes of it in use. */
export function fitHistory(emitter: Emitter): i32 {
  const trail = trailOf(emitter);
  const history = historyOf(emitter);
  const layout = 2 * trail.ring + (isInFrame(emitter) ? 1 : 0);
  if (history.layout !== layout) history.count = 0;
  history.layout = layout;
  history.count = min<u32>(history.count, roomForTracks(emitter));
  for (let index = 0; index < history.count; index++) {
    const track = trackAt(emitter, index);
    track.newest = min<u32>(track.newest, trail.ring - 1);
    track.length = min<u32>(track.length, trail.ring);
    if (track.owner !== Owner.unseen) track.owner = Owner.gone;
  }
  return <i32>(changetype<usize>(trackAt(emitter, history.count)) - changetype<usize>(history));
}

/** Until the last trail has gone, when no particle is alive. */
export function secondsToFade(emitter: Emitter): f32 {
  let longest: f32 = 0;
  for (let index = 0; index < countTrails(emitter); index++) {
    const track = trackAt(emitter, index);
    longest = max(longest, timeOf(track.head) + trailOf(emitter).lifetime - track.clock);
  }
  return longest;
}

/** Adds (x, y, z, time) to a track's head and to all its points. */
export function shiftTrack(track: Track, ring: i32, shift: v128): void {
  addAt(changetype<usize>(track), shift);
  for (let place = 0; place < ring; place++) addAt(ringOf(track) + <usize>place * VECTOR, shift);
}

/** The effect has jumped: what it has left in the world is not joined to what it leaves next. */
export function breakStrips(emitter: Emitter): void {
  if (emitter.has(Column.strand) && !emitter.program.local) {
    const strands = emitter.optionalColumn(Column.strand).address;
    for (let i: usize = 0; i < (<usize>emitter.count) << 2; i += VECTOR) changeStrands(strands + i, i32x4.splat(1));
  }
  for (let index = 0; index < countTrails(emitter) && trailOf(emitter).leavesFrame; index++)
    trackAt(emitter, index).owner = Owner.gone;
}

/** Adds to four particles' strands. Neighbours in a ribbon are joined while theirs are equal. @inline */
export function changeStrands(strands: usize, change: v128): void {
  v128.store(strands, i32x4.add(v128.load(strands), change));
}
