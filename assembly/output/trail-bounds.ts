import { Emitter } from '../abi/emitter';
import { historyOf, isInFrame, ringOf, timeOf, trackAt, trailOf } from '../abi/history';
import { measured } from '../abi/mailboxes';
import { lagOf, shownFrame } from '../motion/interpolation';
import { add, atLeast, mul, mulAdd, pick, splat, sub, VECTOR } from '../simd/lanes';
import { norm, scaled } from '../simd/vector';

/** Half a width, and what a mitre adds. */
const REACH: f32 = 0.6;

/** Widens the measured box, which is in the world, to hold the trails. */
export function widenToTrails(emitter: Emitter): void {
  const trail = trailOf(emitter);
  const history = historyOf(emitter);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let size: f32 = 0;
  // Such a head may be shown past the last step.
  const leads = trail.leavesFrame && lagOf(emitter) > 0;
  for (let index = 0; index < history.count; index++) {
    const track = trackAt(emitter, index);
    // A view may show the moment a step ago.
    const cutoff = track.clock - trail.lifetime - emitter.stepSeconds;
    if (abs(track.size) > size) size = abs(track.size);
    let point = track.head;
    if (leads) {
      const ahead = add(point, scaled(track.pace, emitter.stepSeconds));
      low = f32x4.pmin(low, ahead);
      high = f32x4.pmax(high, ahead);
    }
    for (let left = track.length, place = track.newest; ; left--) {
      low = f32x4.pmin(low, point);
      high = f32x4.pmax(high, point);
      if (left === 0 || timeOf(point) < cutoff) break;
      point = v128.load(ringOf(track) + <usize>place * VECTOR);
      if (++place === trail.ring) place = 0;
    }
  }
  const isLocal = isInFrame(emitter);
  const frame = shownFrame(emitter);
  let reach = splat(REACH * size * trail.widest);
  if (isLocal) reach = mul(reach, atLeast(atLeast(norm(frame.x), norm(frame.y)), norm(frame.z)));
  for (let corner = 0; corner < 8; corner++) {
    let point = pick(i32x4.eq(v128.and(i32x4.splat(corner), i32x4(1, 2, 4, 0)), splat(0)), low, high);
    if (isLocal) point = frame.point(point);
    const margin = mulAdd(f32x4.abs(point), splat(1e-6), reach);
    measured().low = f32x4.pmin(measured().low, sub(point, margin));
    measured().high = f32x4.pmax(measured().high, add(point, margin));
  }
}
