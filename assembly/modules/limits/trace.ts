// For a sub-emitter that lives along its parent's path: one event row for each parent that has earned births.
import { makeRoomForEvents } from '../../abi/calls';
import { Column } from '../../abi/columns';
import { Recording } from '../../abi/emitter';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { roundedLivedShare } from '../../motion/doom';
import { addEvent, loadPoint, locate } from '../../motion/events';
import { movementAt } from '../../motion/movement';
import { add, atMost, div, lerp, magnitude, mul, mulAdd, splat, storeWhere, sub, VECTOR } from '../../simd/lanes';
import { scaled } from '../../simd/vector';
import { coordinate } from './region';

@unmanaged
export class Trace extends Operation {
  rate: f32;
  rateOverDistance: f32;
  /** Its number among the emitter's sub-emitters, and so which of the `childrenOwed` columns is its own. */
  part: i32;
}

export function trace(module: Trace, tile: Tile, onlyDying: bool): void {
  const emitter = tile.emitter;
  const one = splat(1);
  const stride = tile.stride;
  const starts = tile.optional(Column.stepStart);
  const debts = tile.optional(Column.childrenOwed) + <usize>module.part * emitter.optionalStride;
  const spans = tile.spans();
  // Where each starts and how far it moves, in the world; then what it owed, what a whole step earns, and its births.
  const way = tile.temp(0);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const span = v128.load(spans + i);
    for (let axis: usize = 0; axis < 3; axis++) {
      let from = v128.load(starts + axis * emitter.optionalStride + i);
      let to = v128.load(tile.base + axis * stride + i);
      if (emitter.program.local) {
        from = coordinate(emitter.end, axis, starts + i, emitter.optionalStride);
        to = coordinate(emitter.end, axis, tile.base + i, stride);
        if (emitter.moving) {
          const before = coordinate(emitter.start, axis, starts + i, emitter.optionalStride);
          from = lerp(from, before, div(span, splat(emitter.seconds)));
        }
      }
      v128.store(way + VECTOR * axis, from);
      v128.store(way + VECTOR * axis, sub(to, from), 3 * VECTOR);
    }
    const distance = magnitude(v128.load(way, 3 * VECTOR), v128.load(way, 4 * VECTOR), v128.load(way, 5 * VECTOR));
    const earned = mulAdd(distance, splat(module.rateOverDistance), mul(span, splat(module.rate)));
    const age = v128.load(tile.column(Column.age) + i);
    const owed = v128.load(debts + i);
    const lived = roundedLivedShare(age, v128.load(tile.column(Column.ageRate) + i), span);
    const total = atMost(mulAdd(earned, lived, owed), splat(1e9));
    // Distances are float32, so a birth counts as reached a little early.
    const births = f32x4.floor(add(total, splat(1e-3)));
    let lanes = v128.and(tile.occupied(i), f32x4.lt(earned, splat(Infinity)));
    if (onlyDying) lanes = v128.andnot(lanes, f32x4.lt(age, one));
    storeWhere(debts + i, lanes, sub(total, births));
    lanes = v128.and(lanes, v128.and(f32x4.ge(births, one), f32x4.gt(earned, splat(0))));
    if (!v128.any_true(lanes)) continue;
    v128.store(way, owed, 6 * VECTOR);
    v128.store(way, earned, 7 * VECTOR);
    v128.store(way, births, 8 * VECTOR);
    makeRoomForEvents(4);
    for (let bits = i32x4.bitmask(lanes); bits; bits &= bits - 1) {
      const lane = (<usize>ctz(bits)) << 2;
      recordStretch(module, tile, i + lane, way + lane, load<f32>(spans + i + lane));
    }
  }
  // The tile's deaths may be still to come.
  makeRoomForEvents(tile.count);
}

function recordStretch(module: Trace, tile: Tile, offset: usize, way: usize, span: f32): void {
  const gap = min<f32>(1 / load<f32>(way, 7 * VECTOR), 1e9);
  const first = min<f32>((1 - load<f32>(way, 6 * VECTOR)) * gap, 1);
  const move = loadPoint(way + 3 * VECTOR, VECTOR);
  const row = addEvent(tile, offset, Recording.life, span * (1 - first));
  locate(
    tile,
    row,
    splat(0),
    movementAt(tile, offset, loadPoint(tile.column(Column.velocityX) + offset, tile.stride), false),
  );
  row.position = mulAdd(move, splat(first), loadPoint(way, VECTOR));
  row.normal = scaled(move, gap);
  row.lifetime = span * gap;
  row.births = load<f32>(way, 8 * VECTOR);
  row.collider = module.part;
}
