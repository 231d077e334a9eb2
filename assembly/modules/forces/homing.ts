// Half of a step's steering comes before the move and half after it, so the path hardly depends on the step.

import { Column } from '../../abi/columns';
import { DeathCause } from '../../abi/mailboxes';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { doom } from '../../motion/doom';
import { fromLevel } from '../../motion/origin';
import { effectScale } from '../../motion/placement';
import {
  add,
  atLeast,
  atMost,
  clampUnit,
  div,
  dot,
  magnitude,
  mul,
  mulAdd,
  pick,
  reciprocal,
  splat,
  storeWhere,
  sub,
  VECTOR,
} from '../../simd/lanes';
import { atan2Turns, cosine, sine, TAU } from '../../simd/math';
import { splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class Homing extends Operation {
  target: v128;
  delay: f32;
  /** In degrees a second. */
  turnRate: f32;
  /** 0 to steer at the turn rate instead. */
  arriveIn: f32;
  killRadius: f32;
  /** Which of the `homingClock` columns is its own. */
  part: i32;
  /** A parameter gives the target, from the present origin. */
  isPlaced: bool;
}

export function homing(module: Homing, tile: Tile, hasMoved: bool): void {
  const emitter = tile.emitter;
  const inWorld = module.isPlaced ? module.target : fromLevel(module.target);
  const target = emitter.program.local ? emitter.inverse.point(inWorld) : inWorld;
  const clocks = tile.optional(Column.homingClock) + <usize>module.part * emitter.optionalStride;
  const spans = tile.spans();
  const stride = tile.stride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const at = tile.base + i;
    const span = v128.load(spans + i);
    const clock = v128.load(clocks + i);
    if (hasMoved) v128.store(clocks + i, add(clock, span));
    // The share of the step that comes after the delay.
    const active = clampUnit(mul(sub(add(clock, span), splat(module.delay)), reciprocal(span)));
    const x = sub(splatX(target), v128.load(at));
    const y = sub(splatY(target), v128.load(at + stride));
    const z = emitter.program.flat ? splat(0) : sub(splatZ(target), v128.load(at + 2 * stride));
    let isDue = splat(0);
    if (module.arriveIn > 0) {
      const left = sub(splat(module.arriveIn), clock);
      isDue = f32x4.le(left, mul(span, splat(1.001)));
      // One that dies on arrival gets there at its very moment. Any other ends the step on the target.
      const last = module.killRadius > 0 ? atLeast(left, mul(span, splat(1e-3))) : span;
      const perTime = reciprocal(pick(isDue, last, hasMoved ? sub(left, span) : left));
      const gain = pick(isDue, hasMoved ? splat(0) : f32x4.ceil(active), div(mul(span, active), left));
      const fall = mul(emitter.acceleration, splat(0.5));
      const falling = mul(span, active);
      arrive(at + 3 * stride, mul(x, perTime), gain, mul(splatX(fall), falling), hasMoved);
      arrive(at + 4 * stride, mul(y, perTime), gain, mul(splatY(fall), falling), hasMoved);
      arrive(at + 5 * stride, mul(z, perTime), gain, mul(splatZ(fall), falling), hasMoved);
    } else {
      steer(at + 3 * stride, stride, x, y, z, splat(module.turnRate / 360), mul(mul(span, active), splat(0.5)));
    }
    if (hasMoved || module.killRadius === 0) continue;
    const radius = mul(splat(module.killRadius), effectScale(emitter));
    catchArrivals(tile, i, x, y, z, radius, span, active, isDue);
  }
}

/** One axis of the steady acceleration that gets there on time. It replaces the emitter's own, which adds `fall` twice. */
function arrive(at: usize, wanted: v128, gain: v128, fall: v128, hasMoved: bool): void {
  const velocity = hasMoved ? sub(v128.load(at), fall) : v128.load(at);
  const steered = mulAdd(sub(wanted, velocity), gain, velocity);
  v128.store(at, hasMoved ? steered : sub(steered, fall));
}

/** Turns velocities towards (x, y, z), and keeps their speed. */
function steer(at: usize, stride: usize, x: v128, y: v128, z: v128, turnRate: v128, seconds: v128): void {
  const vx = v128.load(at);
  const vy = v128.load(at + stride);
  const vz = v128.load(at + 2 * stride);
  const speed = magnitude(vx, vy, vz);
  const perSpeed = reciprocal(speed);
  const ahead = mul(dot(x, y, z, vx, vy, vz), perSpeed);
  const along = mul(ahead, perSpeed);
  let sx = sub(x, mul(vx, along));
  let sy = sub(y, mul(vy, along));
  let sz = sub(z, mul(vz, along));
  const aside = magnitude(sx, sy, sz);
  // Straight away from the target, any side will do.
  const isBehind = f32x4.lt(mulAdd(aside, splat(1e4), ahead), splat(0));
  const isUpright = f32x4.gt(f32x4.abs(vz), mul(speed, splat(0.9)));
  sx = pick(isBehind, pick(isUpright, vz, f32x4.neg(vy)), sx);
  sy = pick(isBehind, v128.andnot(vx, isUpright), sy);
  sz = pick(isBehind, v128.and(f32x4.neg(vx), isUpright), sz);
  // A target inside the turning circle would be orbited for ever, so the turn tightens to the arc through it.
  const arcRate = mul(mul(mul(speed, aside), splat(2 / TAU)), reciprocal(dot(x, y, z, x, y, z)));
  const turns = atMost(mul(atLeast(arcRate, turnRate), seconds), atan2Turns(aside, ahead));
  const kept = cosine(turns);
  const gained = mul(mul(sine(turns), speed), reciprocal(magnitude(sx, sy, sz)));
  const isTurning = f32x4.gt(turns, splat(0));
  storeWhere(at, isTurning, mulAdd(vx, kept, mul(sx, gained)));
  storeWhere(at + stride, isTurning, mulAdd(vy, kept, mul(sy, gained)));
  storeWhere(at + 2 * stride, isTurning, mulAdd(vz, kept, mul(sz, gained)));
}

/** Dooms those whose coming move enters the sphere round (x, y, z), which is relative to them. */
function catchArrivals(
  tile: Tile,
  offset: usize,
  x: v128,
  y: v128,
  z: v128,
  radius: v128,
  span: v128,
  active: v128,
  isDue: v128,
): void {
  const velocity = tile.column(Column.velocityX) + offset;
  const fall = mul(tile.emitter.acceleration, splat(0.5));
  const dx = mul(mulAdd(splatX(fall), span, v128.load(velocity)), span);
  const dy = mul(mulAdd(splatY(fall), span, v128.load(velocity + tile.stride)), span);
  const dz = mul(mulAdd(splatZ(fall), span, v128.load(velocity + 2 * tile.stride)), span);
  const perLength = div(splat(1), atLeast(magnitude(dx, dy, dz), splat(1e-12)));
  const nearest = mul(mul(dot(x, y, z, dx, dy, dz), perLength), perLength);
  const miss = magnitude(sub(x, mul(dx, nearest)), sub(y, mul(dy, nearest)), sub(z, mul(dz, nearest)));
  const within = mul(f32x4.sqrt(atLeast(mul(sub(radius, miss), add(radius, miss)), splat(0))), perLength);
  const share = atLeast(sub(nearest, within), sub(splat(1), active));
  const enters = v128.and(f32x4.le(miss, radius), f32x4.le(share, atMost(add(nearest, within), splat(1))));
  const ages = tile.column(Column.age) + offset;
  const ageThen = mulAdd(v128.load(ages + tile.stride), mul(span, share), v128.load(ages));
  const isHoming = v128.and(f32x4.gt(active, splat(0)), f32x4.lt(ageThen, splat(1.0001)));
  const isAlive = f32x4.lt(v128.load(ages), splat(1));
  storeWhere(ages, v128.and(v128.and(isHoming, isAlive), v128.or(enters, isDue)), doom(DeathCause.arrival, share));
}
