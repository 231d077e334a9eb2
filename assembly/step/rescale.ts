// Local-space particles grow and shrink with their effect, but the distance that they have fallen is the world's. Left
// alone, a fall that was made while the effect was tiny would be magnified with it, without limit.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { Force } from '../modules/forces/force';
import { Kernel } from '../modules/table';
import { fromWorldAxes } from '../motion/placement';
import { add, addAt, atLeast, atMost, clamp, div, mul, mulAdd, pick, splat, VECTOR } from '../simd/lanes';
import { firstLane, norm, scaled } from '../simd/vector';

/** Called in local space, as a step that moves the effect begins. */
export function keepFalls(emitter: Emitter): void {
  const program = emitter.program;
  const dragRate = max<f32>(program.drag * <f32>Math.LN2, 0);
  // The range of the pushes along the world's axes, in the effect's new frame.
  const steady = mulAdd(emitter.wind, splat(dragRate), emitter.acceleration);
  let low = atMost(steady, splat(0));
  let high = atLeast(steady, splat(0));
  for (let operation = program.forces; operation; operation = operation.next) {
    const force = changetype<Force>(operation);
    if (operation.kernel === Kernel.Force && force.inWorldAxes) {
      const push = fromWorldAxes(emitter, force.force);
      const least = scaled(push, force.leastFactor);
      const most = scaled(push, force.mostFactor);
      low = add(low, atMost(atMost(least, most), splat(0)));
      high = add(high, atLeast(atLeast(least, most), splat(0)));
    }
  }
  for (let axis: usize = 0; axis < 3; axis++) {
    const before = firstLane(norm(v128.load(changetype<usize>(emitter.start) + axis * VECTOR)));
    const after = firstLane(norm(v128.load(changetype<usize>(emitter.end) + axis * VECTOR)));
    // A turn alone changes the lengths only by rounding.
    if (after > 0 && abs(after - before) > 2e-6 * after && firstLane(low) !== firstLane(high)) {
      const growth = min<f32>(after / before, 1e9);
      keepFall(emitter, <i32>axis, firstLane(low) * growth, firstLane(high) * growth, 1 / growth - 1, dragRate);
    }
    low = v128.shuffle<f32>(low, low, 1, 2, 3, 0);
    high = v128.shuffle<f32>(high, high, 1, 2, 3, 0);
  }
}

/** The fall is not kept apart, so it is taken to be as much of the position and velocity as the pushes can explain. */
function keepFall(emitter: Emitter, axis: i32, low: f32, high: f32, change: f32, dragRate: f32): void {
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
      const fallen = mul(pushed, mulAdd(pushed, splat(-0.5), lived));
      addAt(positions + i, mul(explained(v128.load(positions + i), fallen, low, high), splat(change)));
      addAt(velocities + i, mul(explained(v128.load(velocities + i), pushed, low, high), splat(change)));
    }
  }
}

function explained(value: v128, factor: v128, low: f32, high: f32): v128 {
  return clamp(value, scaled(factor, low), scaled(factor, high));
}
