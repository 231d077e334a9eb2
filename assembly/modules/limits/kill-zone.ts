import { Column } from '../../abi/columns';
import { Recording } from '../../abi/emitter';
import { DeathCause } from '../../abi/mailboxes';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { doom, livedShare } from '../../motion/doom';
import { recordOnPath } from '../../motion/events';
import { fromLevel } from '../../motion/origin';
import {
  add,
  atLeast,
  atMost,
  div,
  dot,
  lerp,
  magnitude,
  mul,
  pick,
  splat,
  storeWhere,
  sub,
  VECTOR,
} from '../../simd/lanes';
import { splatX, splatY, splatZ } from '../../simd/vector';
import { coordinate, identity, intoEffect } from './region';

export enum ZoneShape {
  box,
  sphere,
  plane,
}

@unmanaged
export class KillZone extends Operation {
  position: v128;
  size: v128;
  normal: v128;
  radius: f32;
  shape: ZoneShape;
  inside: bool;
  inWorld: bool;
  /** A parameter gives the position, from the present origin. */
  isPlaced: bool;
}

/** Tests the whole of each particle's way through the step, as the zone sees it, so that nothing jumps over it. */
export function killZone(module: KillZone, tile: Tile): void {
  const emitter = tile.emitter;
  const program = emitter.program;
  const zero = splat(0);
  const one = splat(1);
  const isMoving = emitter.moving && module.inWorld === program.local;
  let end = module.inWorld ? identity(0) : intoEffect(emitter, emitter.end, 0);
  if (module.inWorld && program.local) end = emitter.end;
  let start = end;
  if (isMoving) start = module.inWorld ? emitter.start : intoEffect(emitter, emitter.start, 1);
  const starts = tile.optional(Column.stepStart);
  const spans = tile.spans();
  // Where each starts, and its move, along each of the zone's axes.
  const way = tile.temp(0);
  const axes: usize = program.flat ? 2 : 3;
  v128.store(way, module.inWorld && !module.isPlaced ? fromLevel(module.position) : module.position, 6 * VECTOR);
  v128.store(way, zero, 2 * VECTOR);
  v128.store(way, zero, 5 * VECTOR);

  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const span = v128.load(spans + i);
    for (let axis: usize = 0; axis < axes; axis++) {
      let from = coordinate(end, axis, starts + i, emitter.optionalStride);
      if (isMoving)
        from = lerp(
          from,
          coordinate(start, axis, starts + i, emitter.optionalStride),
          div(span, splat(emitter.seconds)),
        );
      const center = v128.load32_splat(way + 4 * axis, 6 * VECTOR);
      v128.store(way + VECTOR * axis, sub(from, center));
      v128.store(way + VECTOR * axis, sub(coordinate(end, axis, tile.base + i, tile.stride), from), 3 * VECTOR);
    }
    const x = v128.load(way);
    const y = v128.load(way, VECTOR);
    const z = v128.load(way, 2 * VECTOR);
    const dx = v128.load(way, 3 * VECTOR);
    const dy = v128.load(way, 4 * VECTOR);
    const dz = v128.load(way, 5 * VECTOR);

    // The shares of the move at which its line enters and leaves the shape.
    let enters = splat(-Infinity);
    let leaves = splat(Infinity);
    if (module.shape === ZoneShape.sphere) {
      const radius = splat(module.radius);
      const perLength = div(one, atLeast(magnitude(dx, dy, dz), splat(1e-12)));
      const past = mul(mul(dot(x, y, z, dx, dy, dz), perLength), perLength);
      const miss = magnitude(sub(x, mul(dx, past)), sub(y, mul(dy, past)), sub(z, mul(dz, past)));
      // Not a number where it misses, which fails every comparison.
      const within = mul(f32x4.sqrt(mul(sub(radius, miss), add(radius, miss))), perLength);
      leaves = sub(within, past);
      enters = f32x4.neg(add(within, past));
    } else if (module.shape === ZoneShape.plane) {
      const normal = module.normal;
      const rise = dot(dx, dy, dz, splatX(normal), splatY(normal), splatZ(normal));
      const crosses = div(f32x4.neg(dot(x, y, z, splatX(normal), splatY(normal), splatZ(normal))), nonZero(rise));
      const sinks = f32x4.lt(rise, zero);
      enters = pick(sinks, crosses, enters);
      leaves = pick(sinks, leaves, crosses);
    } else {
      for (let axis: usize = 0; axis < axes; axis++) {
        const size = v128.load32_splat(changetype<usize>(module) + 4 * axis, offsetof<KillZone>('size'));
        const perMove = div(one, nonZero(v128.load(way + VECTOR * axis, 3 * VECTOR)));
        const past = mul(v128.load(way + VECTOR * axis), perMove);
        const within = mul(mul(size, splat(0.5)), f32x4.abs(perMove));
        enters = atLeast(f32x4.neg(add(within, past)), enters);
        leaves = atMost(sub(within, past), leaves);
      }
    }
    let share = atLeast(enters, zero);
    let dies = v128.and(f32x4.le(share, leaves), f32x4.gt(leaves, zero));
    if (!module.inside) {
      share = v128.and(leaves, v128.and(f32x4.le(enters, zero), f32x4.ge(leaves, zero)));
      dies = f32x4.lt(share, one);
    }
    dies = v128.and(v128.and(dies, f32x4.le(share, one)), tile.occupied(i));
    if (v128.any_true(dies)) kill(tile, i, dies, share, span);
  }
}

/** @inline */
function nonZero(move: v128): v128 {
  return pick(f32x4.lt(f32x4.abs(move), splat(1e-18)), splat(1e-18), move);
}

function kill(tile: Tile, offset: usize, reached: v128, share: v128, span: v128): void {
  const emitter = tile.emitter;
  const ages = tile.column(Column.age) + offset;
  const age = v128.load(ages);
  // With collisions, the step's other deaths have been recorded already. Otherwise the earliest one counts.
  const isLate = emitter.program.collisions !== null;
  const isEarlier = isLate ? splat(0) : f32x4.lt(share, livedShare(age, v128.load(ages + tile.stride), span));
  const dies = v128.and(reached, v128.or(f32x4.lt(age, splat(1)), isEarlier));
  storeWhere(ages, dies, doom(DeathCause.killZone, share));
  if (isLate && emitter.recording & Recording.death) recordOnPath(tile, offset, dies, share, span);
}
