// Boxes round an emitter, which are left in the `BOX` mailbox. A NaN is passed over.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { countTrails } from '../abi/history';
import { measured, TILE_PARTICLES } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { lagOf, shownFrame } from '../motion/interpolation';
import { movementOf, movementStride } from '../motion/movement';
import { stopRetracing } from '../motion/previous';
import { add, atLeast, laneNumbers, lerp, mul, mulAdd, pick, splat, sub, VECTOR } from '../simd/lanes';
import { norm, splatX, splatY, splatZ } from '../simd/vector';
import { widenToTrails } from './trail-bounds';

/** Round the particles' centres, in the emitter's space. */
export function measureCenters(emitter: Emitter): void {
  const x = extremes(emitter.column(Column.positionX), emitter.count);
  const y = extremes(emitter.column(Column.positionY), emitter.count);
  const z = extremes(emitter.column(Column.positionZ), emitter.count);
  const xy = v128.shuffle<f32>(x, y, 0, 4, 2, 6);
  measured().low = v128.shuffle<f32>(xy, z, 0, 1, 4, 4);
  measured().high = v128.shuffle<f32>(xy, z, 2, 3, 6, 6);
}

/** Round all that is drawn, in the world, at the latest transform. With nothing alive it is inside out. */
export function measureDrawn(emitter: Emitter): void {
  measureParticles(emitter);
  if (countTrails(emitter) > 0) widenToTrails(emitter);
}

function measureParticles(emitter: Emitter): void {
  measureCenters(emitter);
  if (emitter.count === 0) return;
  const program = emitter.program;
  const box = measured();
  if (lagOf(emitter) > 0) widenToPrevious(emitter);
  const size = largest(emitter.column(Column.size), emitter.varies(Column.size) ? emitter.count : 1);
  let scale = splat(emitter.has(Column.scale) ? 0 : 1);
  for (let axis: usize = 0; emitter.has(Column.scale) && axis < 3; axis++) {
    const scales = emitter.optionalColumn(Column.scale).address + axis * emitter.optionalStride;
    scale = atLeast(largest(scales, emitter.count), scale);
  }
  scale = mul(scale, splat(max<f32>(emitter.oversize, 1)));
  let reach = mul(mul(size, scale), splat(program.reachBySize));
  if (emitter.has(Column.edge)) {
    let longest = splat(0);
    for (let axis: usize = 0; axis < 3; axis++) {
      const edges = emitter.optionalColumn(Column.edge).address + axis * emitter.optionalStride;
      longest = atLeast(largest(edges, emitter.count), longest);
    }
    reach = mul(reach, mul(longest, splat(2.5)));
  }
  if (program.reachBySpeed > 0) reach = mulAdd(topSpeed(emitter), splat(program.reachBySpeed), reach);
  if (program.reachByBoth > 0) reach = mulAdd(mul(topSpeed(emitter), size), splat(program.reachByBoth), reach);

  if (program.local) {
    const frame = shownFrame(emitter);
    const half = mul(sub(box.high, box.low), splat(0.5));
    const center = frame.point(lerp(box.low, box.high, splat(0.5)));
    let extent = mul(f32x4.abs(frame.x), splatX(half));
    extent = mulAdd(f32x4.abs(frame.y), splatY(half), extent);
    extent = mulAdd(f32x4.abs(frame.z), splatZ(half), extent);
    box.low = sub(center, extent);
    box.high = add(center, extent);
    reach = mul(reach, atLeast(atLeast(norm(frame.x), norm(frame.y)), norm(frame.z)));
  }
  // The margin covers rounding, here and in whoever draws it.
  reach = mulAdd(add(f32x4.abs(box.low), f32x4.abs(box.high)), splat(1e-6), reach);
  box.low = sub(box.low, reach);
  box.high = add(box.high, reach);
}

function widenToPrevious(emitter: Emitter): void {
  stopRetracing(emitter);
  let low = measured().low;
  let high = measured().high;
  const end = emitter.previousRow((<usize>emitter.count) << 2);
  for (let row = emitter.previousRow(0); row < end; row += VECTOR) {
    low = f32x4.pmin(low, v128.load(row));
    high = f32x4.pmax(high, v128.load(row));
  }
  measured().low = v128.shuffle<f32>(low, low, 0, 1, 2, 2);
  measured().high = v128.shuffle<f32>(high, high, 0, 1, 2, 2);
}

/** No particle's whole movement is faster than this, in every lane. */
function topSpeed(emitter: Emitter): v128 {
  let top = splat(0);
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, emitter.count, false);
    const movement = movementOf(tile);
    let squares = splat(0);
    for (let axis: usize = 0; axis < 3; axis++) {
      const fastest = largest(movement + axis * movementStride(tile), tile.count);
      squares = mulAdd(fastest, fastest, squares);
    }
    top = atLeast(squares, top);
  }
  return f32x4.sqrt(top);
}

/** The greatest magnitude in a column, in every lane. */
function largest(column: usize, count: i32): v128 {
  const ends = extremes(column, count);
  return atLeast(atLeast(f32x4.neg(splatX(ends)), splatZ(ends)), splat(0));
}

/** (least, least, greatest, greatest). */
function extremes(column: usize, count: i32): v128 {
  const whole = (<usize>(count & ~3)) << 2;
  const last = pick(i32x4.lt_s(laneNumbers(), i32x4.splat(count & 3)), v128.load(column + whole), splat(NaN));
  let low = f32x4.pmin(splat(Infinity), last);
  let high = f32x4.pmax(splat(-Infinity), last);
  for (let i: usize = 0; i < whole; i += VECTOR) {
    low = f32x4.pmin(low, v128.load(column + i));
    high = f32x4.pmax(high, v128.load(column + i));
  }
  low = f32x4.pmin(low, v128.shuffle<f32>(low, low, 2, 3, 0, 1));
  high = f32x4.pmax(high, v128.shuffle<f32>(high, high, 2, 3, 0, 1));
  return v128.shuffle<f32>(f32x4.min(splatX(low), splatY(low)), f32x4.max(splatX(high), splatY(high)), 0, 0, 4, 4);
}
