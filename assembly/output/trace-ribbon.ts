// Turns particles into points, the newest first.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { Order } from '../abi/program';
import { TRACED_POINTS } from '../abi/strips';
import { loadPoint } from '../motion/events';
import { lagOf, openShownTile } from '../motion/interpolation';
import { stopRetracing } from '../motion/previous';
import { add, lerp, splat, sub, VECTOR } from '../simd/lanes';
import { firstLane, norm, scaled } from '../simd/vector';
import { measureLooks } from './measure-looks';
import { sort } from './sort';
import { TRACED_ACROSS, TRACED_COLORS, TRACED_PLACES, TRACED_U, tracing, U_MARGIN } from './traced';

/** The parts of the `ribbon` column. u is by place in birth order, and is −1 for a particle that is joined to none. */
enum Part {
  size,
  color,
  u,
}

/** Orders and measures it. The sort uses the room that points are traced to. */
export function prepareRibbon(emitter: Emitter): void {
  const count = emitter.count;
  stopRetracing(emitter);
  sort(emitter, Order.oldest, false);
  for (let at = 0; at < count; at += TILE_PARTICLES) {
    const offset = (<usize>at) << 2;
    const tile = openShownTile(emitter, at, count);
    measureLooks(tile, partOf(emitter, Part.size) + offset, partOf(emitter, Part.color) + offset);
  }

  const strands = emitter.optionalColumn(Column.strand).address;
  const us = partOf(emitter, Part.u);
  for (let head = 0, end = 1; head < count; head = end++) {
    let length: f32 = 0;
    const share = shareOf(emitter, offsetAt(emitter, head));
    const isUnborn = share > 0 && share < lagOf(emitter) - 1e-5;
    for (; end < count && !isUnborn; end++) {
      const before = offsetAt(emitter, end - 1);
      const offset = offsetAt(emitter, end);
      const link = sub(positionOf(emitter, offset), positionOf(emitter, before));
      if (load<u32>(strands + offset) !== load<u32>(strands + before)) break;
      length += firstLane(norm(link));
      store<f32>(us + ((<usize>end) << 2), length);
    }
    for (let rank = head + 1; rank < end; rank++) {
      const at = us + ((<usize>rank) << 2);
      const u = length > 0 && length < Infinity ? load<f32>(at) / length : <f32>(rank - head) / <f32>(end - 1 - head);
      store<f32>(at, rank === end - 1 ? 1 : min<f32>(max<f32>(u, U_MARGIN), 1 - U_MARGIN));
    }
    store<f32>(us + ((<usize>head) << 2), end - head > 1 ? 0 : -1);
  }
}

/** Traces as many more as fit. Returns whether that was all of them. */
export function traceRibbon(emitter: Emitter): bool {
  const state = tracing();
  for (; state.next < emitter.count && state.points < TRACED_POINTS; state.next++) {
    const u = load<f32>(partOf(emitter, Part.u) + ((<usize>state.next) << 2));
    if (u < 0) continue;
    const offset = offsetAt(emitter, state.next);
    const point = <usize>state.points;
    state.points++;
    let width = load<f32>(partOf(emitter, Part.size) + offset);
    let across = splat(0);
    if (emitter.has(Column.edge)) {
      across = scaled(loadPoint(emitter.optionalColumn(Column.edge).address + offset, emitter.optionalStride), width);
      width = firstLane(norm(across));
    }
    const middle = add(positionOf(emitter, offset), scaled(across, 0.5));
    v128.store(TRACED_PLACES + point * VECTOR, f32x4.replace_lane(middle, 3, width));
    v128.store(TRACED_ACROSS + point * VECTOR, across);
    store<u32>(TRACED_COLORS + (point << 2), load<u32>(partOf(emitter, Part.color) + offset));
    store<f32>(TRACED_U + (point << 2), u);
  }
  return state.next === emitter.count;
}

function partOf(emitter: Emitter, part: Part): usize {
  return emitter.optionalColumn(Column.ribbon).address + <usize>part * emitter.optionalStride;
}

function offsetAt(emitter: Emitter, rank: i32): usize {
  return load<usize>(emitter.indices + ((<usize>rank) << 2)) << 2;
}

/** The share of the last step that a particle lived through, or 0 when it is shown as it is. */
function shareOf(emitter: Emitter, offset: usize): f32 {
  return lagOf(emitter) > 0 ? f32x4.extract_lane(v128.load(emitter.previousRow(offset)), 3) : 0;
}

/** At the moment shown. */
function positionOf(emitter: Emitter, offset: usize): v128 {
  const position = loadPoint(emitter.columns + offset, emitter.stride);
  const share = shareOf(emitter, offset);
  if (!(share > 0)) return position;
  const previous = f32x4.replace_lane(v128.load(emitter.previousRow(offset)), 3, 0);
  return lerp(position, previous, splat(min(share, lagOf(emitter)) / share));
}
