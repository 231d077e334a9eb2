// Local-space particles grow and shrink with their effect, but the distance that they have fallen is the world's. Left
// alone, a fall that was made while the effect was tiny would be magnified with it, without limit.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { Force } from '../modules/forces/force';
import { Kernel } from '../modules/table';
import { MoverKind } from '../motion/mover';
import { fromWorldAxes } from '../motion/placement';
import { VelocityOverLife } from '../motion/velocity-over-life';
import { add, addAt, atMost, clamp, div, mul, mulAdd, pick, splat, VECTOR } from '../simd/lanes';
import { firstLane, norm, scaled, splatX, splatY, splatZ } from '../simd/vector';

/** Called in local space, as a step that moves the effect begins. */
export function keepFalls(emitter: Emitter): void {
  for (let axis: usize = 0; axis < 3; axis++) {
    const before = firstLane(norm(v128.load(changetype<usize>(emitter.start) + axis * VECTOR)));
    const after = firstLane(norm(v128.load(changetype<usize>(emitter.end) + axis * VECTOR)));
    // A turn alone changes the lengths only by rounding.
    if (after > 0 && abs(after - before) > 2e-6 * after) keepFall(emitter, <i32>axis, min<f32>(after / before, 1e9));
  }
}

/** The fall is not kept apart, so it is taken to be as much of the position and velocity as the world can explain. */
function keepFall(emitter: Emitter, axis: i32, growth: f32): void {
  const program = emitter.program;
  const dragRate = max<f32>(program.drag * <f32>Math.LN2, 0);
  // Each of these is a range along the axis, in the effect's new frame: of accelerations, of the wind that air
  // resistance brings a velocity to, and of what moves a particle without changing its velocity.
  let pushes = splat(0);
  let winds = splat(0);
  let drifts = splat(0);
  let pace: f32 = 1;
  for (let operation = program.forces; operation; operation = operation.next) {
    const force = changetype<Force>(operation);
    if (operation.kernel === Kernel.AirResistance) winds = rangeOf(emitter.wind, axis, 1, 1);
    if (operation.kernel === Kernel.Force && force.inWorldAxes)
      pushes = add(pushes, rangeOf(fromWorldAxes(emitter, force.force), axis, force.leastFactor, force.mostFactor));
  }
  const dragged = v128.any_true(f32x4.ne(winds, splat(0))) ? splat(0) : emitter.wind;
  pushes = add(pushes, rangeOf(mulAdd(dragged, splat(dragRate), emitter.acceleration), axis, 1, 1));
  for (let mover = program.movers; mover; mover = mover.next) {
    const drift = changetype<VelocityOverLife>(mover);
    if (drift.kind === MoverKind.velocityOverLife) {
      pace *= max<f32>(drift.topPace, 1);
      if (drift.inWorldAxes) drifts = add(drifts, rangeOfDrift(emitter, drift, axis));
    }
  }
  drifts = add(drifts, winds);
  if (!v128.any_true(f32x4.ne(add(pushes, drifts), splat(0)))) return;
  pushes = scaled(pushes, growth);
  winds = scaled(winds, growth);
  drifts = scaled(drifts, growth);

  const change = splat(1 / growth - 1);
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, emitter.count, false);
    const positions = tile.column(Column.positionX + axis);
    const velocities = tile.column(Column.velocityX + axis);
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const ageRate = v128.load(tile.column(Column.ageRate) + i);
      const byAge = div(v128.load(tile.column(Column.age) + i), ageRate);
      // A step more than it has lived, since a force runs a little ahead of the exact fall.
      const lived = add(pick(f32x4.gt(ageRate, splat(0)), byAge, splat(<f32>emitter.time)), splat(emitter.seconds));
      const pushed = atMost(lived, splat(1 / dragRate));
      const fallen = scaled(mul(pushed, mulAdd(pushed, splat(-0.5), lived)), pace);
      addAt(
        positions + i,
        mul(explained(v128.load(positions + i), fallen, pushes, scaled(lived, pace), drifts), change),
      );
      addAt(velocities + i, mul(explained(v128.load(velocities + i), pushed, pushes, splat(1), winds), change));
    }
  }
}

function rangeOfDrift(emitter: Emitter, drift: VelocityOverLife, axis: i32): v128 {
  let range = splat(0);
  for (let part = 0; part < 3; part++) {
    const way = fromWorldAxes(emitter, f32x4(part === 0 ? 1 : 0, part === 1 ? 1 : 0, part === 2 ? 1 : 0, 0));
    range = add(range, rangeOf(way, axis, lane(drift.least, part), lane(drift.most, part)));
  }
  return range;
}

/** (least, greatest, 0, 0) of 0 and one axis of a vector times either factor. */
function rangeOf(vector: v128, axis: i32, first: f32, second: f32): v128 {
  const part = lane(vector, axis);
  return f32x4(
    min<f32>(min<f32>(part * first, part * second), 0),
    max<f32>(max<f32>(part * first, part * second), 0),
    0,
    0,
  );
}

function lane(vector: v128, axis: i32): f32 {
  return firstLane(axis === 0 ? vector : axis === 1 ? splatY(vector) : splatZ(vector));
}

/** As much of `value` as lies within the sum of two ranges, each times its factor. */
function explained(value: v128, factor: v128, range: v128, otherFactor: v128, other: v128): v128 {
  const low = mulAdd(factor, splatX(range), mul(otherFactor, splatX(other)));
  return clamp(value, low, mulAdd(factor, splatY(range), mul(otherFactor, splatY(other))));
}
