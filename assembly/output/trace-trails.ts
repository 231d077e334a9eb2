// Turns tracks into points, head first.

import { Cadence, Emitter } from '../abi/emitter';
import { historyOf, ringOf, timeOf, trackAt, trailOf } from '../abi/history';
import { tick } from '../abi/mailboxes';
import { Owner, TRACED_POINTS, Track, Trail } from '../abi/strips';
import { lagOf } from '../motion/interpolation';
import { entryAddresses, sampleCurve } from '../simd/curves';
import { clamp, lerp, mul, splat, sub, transposed, VECTOR } from '../simd/lanes';
import { scaled } from '../simd/vector';
import { multiplyBytes, TRACED_COLORS, TRACED_PLACES, TRACED_U, TRACED_WIDTHS, tracing, U_MARGIN } from './traced';

/** Traces as many more as fit, at the moment shown. Returns whether that was all of them. */
export function traceTrails(emitter: Emitter): bool {
  const trail = trailOf(emitter);
  const count = historyOf(emitter).count;
  // Particles that ride on an effect are shown at its latest transform, which may be for a moment past the last step.
  const leads = trail.leavesFrame && (emitter.cadence & Cadence.onFrames) !== 0 && lagOf(emitter) > 0;
  const lag = (leads ? -tick().alpha : lagOf(emitter)) * emitter.stepSeconds;
  let next = tracing().next;
  let points = tracing().points;
  for (; next < count && points + trail.points <= TRACED_POINTS; next++) {
    const track = trackAt(emitter, next);
    const now = track.clock - lag;
    const length = gather(track, trail, now, TRACED_PLACES + <usize>points * VECTOR);
    if (length > 1) {
      dress(track, trail, now, (<usize>points) << 2, (<usize>length) << 2);
      points += length;
    }
  }
  tracing().next = next;
  tracing().points = points;
  return next === count;
}

/** Writes (x, y, z, time) rows, the last of them exactly a lifetime old if any is older. Returns how many. @inline */
function gather(track: Track, trail: Trail, now: f32, out: usize): i32 {
  const back = track.owner === Owner.gone ? max<f32>(timeOf(track.head) - now, 0) : timeOf(track.head) - now;
  const head = sub(track.head, scaled(f32x4.replace_lane(track.pace, 3, 1), back));
  const cutoff = now - trail.lifetime;
  const ring = ringOf(track);
  const ringEnd = ring + <usize>trail.ring * VECTOR;
  let from = ring + <usize>track.newest * VECTOR;
  let left = track.length;
  // A point that is all but at the head would give the first link any direction.
  const newest = timeOf(head) - 1e-3 * trail.interval;
  let before = head;
  for (; left > 0 && (load<f32>(from, 12) > newest || isSamePlace(v128.load(from), head)); left--) {
    if (load<f32>(from, 12) <= newest) before = v128.load(from);
    from = from + VECTOR === ringEnd ? ring : from + VECTOR;
  }

  v128.store(out, head);
  const last = out + <usize>(trail.points - 1) * VECTOR;
  let to = out;
  for (; left > 0; left--) {
    const point = v128.load(from);
    to = min(to + VECTOR, last);
    if (load<f32>(from, 12) <= cutoff) {
      const tail = lerp(before, point, splat((timeOf(before) - cutoff) / (timeOf(before) - timeOf(point))));
      v128.store(to, tail);
      if (!(timeOf(before) > cutoff) || isSamePlace(tail, v128.load(to - VECTOR))) to -= VECTOR;
      break;
    }
    v128.store(to, point);
    before = point;
    from += VECTOR;
    if (from === ringEnd) from = ring;
  }
  return <i32>((to - out) >> 4) + 1;
}

/** Gives the gathered points their u, width and colour. `first` and `bytes` count four for each point. @inline */
function dress(track: Track, trail: Trail, now: f32, first: usize, bytes: usize): void {
  const places = TRACED_PLACES + (first << 2);
  const us = TRACED_U + first;
  const headTime = v128.load32_splat(places, 12);
  const perSecond = splat(1 / (load<f32>(places, 12) - load<f32>(places + (bytes << 2) - 4)));
  const fade = max<f32>(1 - (now - load<f32>(places, 12)) / trail.lifetime, 0);
  const color = i32x4.splat((track.color & 0xffffff) | ((<u32>(<f32>(track.color >> 24) * fade + 0.5)) << 24));
  const palette = i32x4.splat(<i32>trail.palette);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const rows = places + (i << 2);
    const times = transposed(v128.load(rows), v128.load(rows, 16), v128.load(rows, 32), v128.load(rows, 48), 3);
    const u = clamp(mul(sub(headTime, times), perSecond), splat(U_MARGIN), splat(1 - U_MARGIN));
    const entries = entryAddresses(palette, u, 2);
    let colors = v128.load32_zero(<usize>i32x4.extract_lane(entries, 0));
    colors = v128.load32_lane(<usize>i32x4.extract_lane(entries, 1), colors, 1);
    colors = v128.load32_lane(<usize>i32x4.extract_lane(entries, 2), colors, 2);
    colors = v128.load32_lane(<usize>i32x4.extract_lane(entries, 3), colors, 3);
    v128.store(us + i, u);
    v128.store(TRACED_COLORS + first + i, multiplyBytes(colors, color));
  }
  sampleCurve(TRACED_WIDTHS, trail.width, us, bytes);
  const size = splat(track.size);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const rows = places + (i << 2);
    const widths = mul(v128.load(TRACED_WIDTHS + i), size);
    v128.store32_lane(rows, widths, 0, 12);
    v128.store32_lane(rows, widths, 1, 28);
    v128.store32_lane(rows, widths, 2, 44);
    v128.store32_lane(rows, widths, 3, 60);
  }
  store<f32>(us, 0);
  store<f32>(us + bytes - 4, 1);
}

/** @inline */
function isSamePlace(a: v128, b: v128): bool {
  return (i32x4.bitmask(f32x4.eq(a, b)) & 7) === 7;
}
