// The motion step. For each axis, with k = 2^(−drag·dt) and W the wind:
//
//   position += velocity·dt + acceleration·dt²/2
//   velocity  = velocity·k + (W·(1 − k) + acceleration·dt·k)
//
// Every loop here rounds alike, so the choice between them never shows in the result.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { touchList } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { furthestReach } from '../collision/level-ground';
import { Collision } from '../collision/settings';
import { fallOver, gainOver, moved } from '../motion/kinematics';
import { clamp, copy, fill, mul, mulAdd, PAIR, splat, storePair, VECTOR } from '../simd/lanes';
import { exp2 } from '../simd/math';
import { splatX, splatY, splatZ } from '../simd/vector';

/** A slower velocity becomes exactly 0, long before it is subnormal and slow to compute with. */
const SLOWEST: f32 = 1e-12;

/** Negative drag saturates here, where a squared speed is still finite. */
const FASTEST: f32 = 1e18;

/** Which particles' state before the move is kept. */
enum Keeping {
  none,
  nearGround,
  all,
}

export function integrate(tile: Tile): void {
  wholeStep(tile, Keeping.none, changetype<Collision>(0));
}

export function integrateKeepingBefore(tile: Tile): void {
  wholeStep(tile, Keeping.all, changetype<Collision>(0));
}

/** Also lists the vectors that end near a level ground, and returns the end of that list. */
export function integrateOverGround(tile: Tile, ground: Collision): usize {
  return wholeStep(tile, Keeping.nearGround, ground);
}

/** Keeps the positions or the velocities, as the state before the move. */
export function keepBefore(tile: Tile, first: Column): void {
  for (let column = first; column < first + 3; column++)
    copy(tile.before + <usize>column * tile.beforeStride, tile.column(column), tile.bytes);
}

/** For particles whose ages are already those of the step's end. */
export function integrateAged(tile: Tile): void {
  const emitter = tile.emitter;
  const dt = splat(emitter.seconds);
  const decay = emitter.decay;
  const fall = fallOver(emitter.acceleration, dt);
  const gain = gainOver(emitter.acceleration, emitter.wind, dt, decay);
  const fallX = splatX(fall);
  const fallY = splatY(fall);
  const fallZ = splatZ(fall);
  const gainX = splatX(gain);
  const gainY = splatY(gain);
  const gainZ = splatZ(gain);
  const stride = tile.stride;
  const end = tile.base + tile.bytes;
  // Not in pairs, since a run of hits can end on any vector.
  for (let x = tile.base; x < end; x += VECTOR) {
    moveVector(x, x + 3 * stride, dt, fallX, decay, gainX);
    moveVector(x + stride, x + 4 * stride, dt, fallY, decay, gainY);
    moveVector(x + 2 * stride, x + 5 * stride, dt, fallZ, decay, gainZ);
  }
}

/** @inline */
function moveVector(position: usize, velocity: usize, dt: v128, fall: v128, decay: v128, gain: v128): void {
  const before = v128.load(velocity);
  v128.store(position, moved(v128.load(position), before, dt, fall));
  v128.store(velocity, mulAdd(before, decay, gain));
}

/** Keeps the state before the move for the pair at byte `offset`. @inline */
export function keepPairBefore(tile: Tile, offset: usize): void {
  keep(tile.before + offset, tile.beforeStride, tile.base + offset, tile.stride);
}

/** Moves each newborn for its own part of the step. */
export function integrateNewborn(tile: Tile): void {
  const emitter = tile.emitter;
  const drag = emitter.program.drag;
  const stride = tile.stride;
  const spans = tile.column(Column.spare);
  const ages = tile.column(Column.age);
  const bytes = tile.bytes;
  if (!(tile.atRest && emitter.program.immortal)) {
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      v128.store(ages + i, mulAdd(v128.load(ages + stride + i), v128.load(spans + i), v128.load(ages + i)));
    }
  }
  if (tile.atRest && !v128.any_true(v128.or(emitter.acceleration, emitter.wind))) return;

  const decays = tile.temp(0);
  if (drag === 0) fill(decays, bytes, splat(1));
  else
    for (let i: usize = 0; i < bytes; i += VECTOR)
      v128.store(decays + i, exp2(mul(splat(-drag), v128.load(spans + i))));
  for (let axis: usize = 0; axis < 3; axis++) {
    const acceleration = v128.load32_splat(changetype<usize>(emitter) + offsetof<Emitter>('acceleration') + 4 * axis);
    const wind = v128.load32_splat(changetype<usize>(emitter) + offsetof<Emitter>('wind') + 4 * axis);
    const positions = tile.base + axis * stride;
    const velocities = positions + 3 * stride;
    if (v128.any_true(v128.or(acceleration, wind)) || !isZero(velocities, bytes)) {
      for (let i: usize = 0; i < bytes; i += VECTOR) {
        const dt = v128.load(spans + i);
        const decay = v128.load(decays + i);
        const velocity = v128.load(velocities + i);
        v128.store(positions + i, moved(v128.load(positions + i), velocity, dt, fallOver(acceleration, dt)));
        v128.store(velocities + i, mulAdd(velocity, decay, gainOver(acceleration, wind, dt, decay)));
      }
    }
  }
}

/**
 * Whether this step should run `tidyVelocities`. Doing it in the motion loop would cost a quarter of
 * that loop, so it runs only as often as drag, friction or a force could carry a velocity out of range.
 */
export function isTimeToTidy(emitter: Emitter): bool {
  const drag = <f64>emitter.program.drag;
  const perSecond = 2 + drag / 8;
  return (
    drag < 0 ||
    floor(emitter.time * perSecond) !== floor((emitter.time - emitter.dt) * perSecond) ||
    emitter.dt * perSecond >= 1
  );
}

export function tidyVelocities(tile: Tile): void {
  const bytes = tile.bytes;
  for (let column = Column.velocityX; column <= Column.velocityZ; column++) {
    const velocities = tile.column(column);
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      const velocity = clamp(v128.load(velocities + i), splat(-FASTEST), splat(FASTEST));
      v128.store(velocities + i, v128.and(velocity, f32x4.ge(f32x4.abs(velocity), splat(SLOWEST))));
    }
  }
}

function isZero(column: usize, bytes: usize): bool {
  const whole = bytes & ~(VECTOR - 1);
  for (let i: usize = 0; i < whole; i += VECTOR) if (v128.any_true(v128.load(column + i))) return false;
  for (let i = whole; i < bytes; i += 4) if (load<u32>(column + i)) return false;
  return true;
}

/** One fused pass over all eight columns, in pairs. `keeping` is a constant, so each caller gets its own loop. @inline */
function wholeStep(tile: Tile, keeping: Keeping, ground: Collision): usize {
  const emitter = tile.emitter;
  const dt = splat(emitter.seconds);
  const decay = emitter.decay;
  const fall = fallOver(emitter.acceleration, dt);
  const gain = gainOver(emitter.acceleration, emitter.wind, dt, decay);
  const fallX = splatX(fall);
  const fallY = splatY(fall);
  const fallZ = splatZ(fall);
  const gainX = splatX(gain);
  const gainY = splatY(gain);
  const gainZ = splatZ(gain);
  const stride = tile.stride;
  const first = tile.base;
  const end = first + tile.bytes;
  const toBefore = tile.before - first;
  const beforeStride = tile.beforeStride;

  let list = touchList();
  let up = splat(0);
  let reach = up;
  if (keeping === Keeping.nearGround) {
    up = splatY(ground.normal);
    reach = furthestReach(tile, ground);
  }

  for (let x = first; x < end; x += PAIR) {
    const y = x + stride;
    const vy = y + 3 * stride;
    const firstVy = v128.load(vy);
    const secondVy = v128.load(vy, VECTOR);
    const firstY = moved(v128.load(y), firstVy, dt, fallY);
    const secondY = moved(v128.load(y, VECTOR), secondVy, dt, fallY);
    if (keeping === Keeping.all) keep(x + toBefore, beforeStride, x, stride);
    if (keeping === Keeping.nearGround) {
      const firstNear = f32x4.le(mul(firstY, up), reach);
      const secondNear = f32x4.le(mul(secondY, up), reach);
      if (i32x4.bitmask(v128.or(firstNear, secondNear))) {
        store<usize>(list, x - first);
        list += i32x4.bitmask(firstNear) ? 4 : 0;
        store<usize>(list, x - first + VECTOR);
        list += i32x4.bitmask(secondNear) ? 4 : 0;
        keep(x + toBefore, beforeStride, x, stride);
      }
    }
    storePair(y, firstY, secondY);
    storePair(vy, mulAdd(firstVy, decay, gainY), mulAdd(secondVy, decay, gainY));
    moveAxis(x, x + 3 * stride, dt, fallX, decay, gainX);
    moveAxis(x + 2 * stride, x + 5 * stride, dt, fallZ, decay, gainZ);
    agePair(x + 6 * stride, stride, dt);
  }
  return list;
}

/** @inline */
export function agePair(age: usize, stride: usize, dt: v128): void {
  const rate = age + stride;
  storePair(
    age,
    mulAdd(v128.load(rate), dt, v128.load(age)),
    mulAdd(v128.load(rate, VECTOR), dt, v128.load(age, VECTOR)),
  );
}

/** @inline */
function moveAxis(position: usize, velocity: usize, dt: v128, fall: v128, decay: v128, gain: v128): void {
  const first = v128.load(velocity);
  const second = v128.load(velocity, VECTOR);
  storePair(
    position,
    moved(v128.load(position), first, dt, fall),
    moved(v128.load(position, VECTOR), second, dt, fall),
  );
  storePair(velocity, mulAdd(first, decay, gain), mulAdd(second, decay, gain));
}

/** Copies one pair's position and velocity. @inline */
function keep(to: usize, toStride: usize, from: usize, stride: usize): void {
  copyPair(to, from);
  copyPair(to + toStride, from + stride);
  copyPair(to + 2 * toStride, from + 2 * stride);
  copyPair(to + 3 * toStride, from + 3 * stride);
  copyPair(to + 4 * toStride, from + 4 * stride);
  copyPair(to + 5 * toStride, from + 5 * stride);
}

/** @inline */
function copyPair(to: usize, from: usize): void {
  storePair(to, v128.load(from), v128.load(from, VECTOR));
}
