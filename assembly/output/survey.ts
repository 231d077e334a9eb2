// Finds which emitters a camera sees.

import { admit } from '../abi/calls';
import { Emitter } from '../abi/emitter';
import { camera, cameraPlanes, measured, rosterRow } from '../abi/mailboxes';
import { Strip } from '../abi/strips';
import { loadPoint } from '../motion/events';
import { add, dot, mul, splat, sub } from '../simd/lanes';
import { firstLane, inner, splatX, splatY, splatZ } from '../simd/vector';
import { measureDrawn } from './bounds';
import { countStripPoints } from './strips';

/** Leaves in each of these rows of the roster how many particles its emitter has to draw, and its depth. */
export function surveyRoster(first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    const row = rosterRow(index);
    const emitter = row.emitter;
    row.number = emitter.count > 0 && isSeen(emitter) ? emitter.count : 0;
    row.depth = depthOf(emitter);
  }
}

/** The same for a draw of strips: each row gets the most instances that its emitter can make. */
export function surveyStrips(strip: Strip, rows: i32): void {
  for (let index = 0; index < rows; index++) {
    const row = rosterRow(index);
    const emitter = row.emitter;
    admit(emitter);
    const points = countStripPoints(emitter, strip);
    row.number = points > 1 && isSeen(emitter) ? points / 3 + 1 : 0;
    row.depth = depthOf(emitter);
  }
}

/** @inline */
function depthOf(emitter: Emitter): f32 {
  return firstLane(inner(sub(emitter.target.origin, camera().position), camera().forward));
}

/** One particle in view settles it, so that only emitters at or beyond the edge are measured. @inline */
function isSeen(emitter: Emitter): bool {
  admit(emitter);
  const sample = loadPoint(emitter.columns, emitter.stride);
  if (!isOutside(emitter.program.local ? emitter.target.point(sample) : sample, splat(0))) return true;
  measureDrawn(emitter);
  const box = measured();
  return !isOutside(mul(add(box.low, box.high), splat(0.5)), mul(sub(box.high, box.low), splat(0.5)));
}

/** A box with a NaN in it is not. @inline */
function isOutside(center: v128, half: v128): bool {
  return v128.any_true(v128.or(beyond(0, center, half), beyond(1, center, half)));
}

/** @inline */
function beyond(index: usize, center: v128, half: v128): v128 {
  const planes = cameraPlanes(index);
  const distance = add(
    dot(planes.x, planes.y, planes.z, splatX(center), splatY(center), splatZ(center)),
    planes.distance,
  );
  const reach = dot(
    f32x4.abs(planes.x),
    f32x4.abs(planes.y),
    f32x4.abs(planes.z),
    splatX(half),
    splatY(half),
    splatZ(half),
  );
  return f32x4.lt(add(distance, reach), splat(0));
}
