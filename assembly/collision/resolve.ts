// The collision response, for one vector of particles against a list of planes, in world space.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { tempAddress } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { loadPoint } from '../motion/events';
import { add, atLeast, clampUnit, div, fill, mul, mulAdd, pick, splat, sub, VECTOR } from '../simd/lanes';
import { exp2 } from '../simd/math';
import { norm, splatX, splatY, splatZ } from '../simd/vector';
import { pullOn, Rubbing, slowSpin } from './friction';
import { sufferHits, tellHit } from './hits';
import { Plane, planeAt, Triple } from './plane';

/** The vectors under work. They live in a working column, since a function returns only one. */
export enum Slot {
  start,
  startVelocity,
  end,
  endVelocity,
  approach,
  /** The normal of the first plane that a lane slides on, and the unit vector across it that a second plane adds. */
  support,
  crease,
  correction,
  spill,
  /** It takes two slots. */
  rubbing,
}

/** @inline */
export function slot(name: Slot): Triple {
  return changetype<Triple>(tempAddress(0) + <usize>name * offsetof<Triple>());
}

/** @inline */
export function rubbing(): Rubbing {
  return changetype<Rubbing>(slot(Slot.rubbing));
}

/** The lane at a byte offset that is not a constant. */
export function laneOf(lanes: v128, lane: usize): f32 {
  slot(Slot.spill).x = lanes;
  return load<f32>(slot(Slot.spill).address + lane);
}

/** @inline */
export function stuckLanes(tile: Tile, offset: usize): v128 {
  return tile.emitter.has(Column.stuck)
    ? f32x4.ne(v128.load(tile.optional(Column.stuck) + offset), splat(0))
    : splat(0);
}

export function inWorldAxes(emitter: Emitter, vector: v128): v128 {
  return emitter.program.local ? emitter.end.vector(vector) : vector;
}

/** Each particle lives for a share of its path, which is 2 if it outlives the step. Returns the lanes that it changed. */
export function resolve(tile: Tile, offset: usize, touching: v128, planes: i32, lives: v128): v128 {
  const emitter = tile.emitter;
  const alive = f32x4.lt(v128.load(tile.column(Column.age) + offset), splat(1));
  const lanes = v128.andnot(v128.and(v128.and(touching, alive), tile.occupied(offset)), stuckLanes(tile, offset));
  const span = tile.spanAt(offset);
  const originSize = emitter.program.local ? norm(emitter.end.origin) : splat(0);
  readPath(tile, offset, span);

  const supported = slide(tile, offset, lanes, planes, span, originSize);
  const struck = strike(tile, offset, lanes, planes, span, originSize, lives);
  const ending = v128.andnot(f32x4.lt(lives, splat(1)), struck);
  if (v128.any_true(ending)) slot(Slot.end).rewind(ending, slot(Slot.start), lives);
  writePath(tile, offset, v128.or(supported, struck));
  return v128.or(supported, struck);
}

/** Undoes the move of the particles that are stuck. */
export function holdStuck(tile: Tile): void {
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const stuck = v128.and(stuckLanes(tile, i), tile.occupied(i));
    if (!v128.any_true(stuck)) continue;
    readPath(tile, i, tile.spanAt(i));
    slot(Slot.end).read(slot(Slot.start).address, VECTOR);
    fill(slot(Slot.endVelocity).address, offsetof<Triple>(), splat(0));
    writePath(tile, i, stuck);
  }
}

function writePath(tile: Tile, offset: usize, changed: v128): void {
  const emitter = tile.emitter;
  const end = slot(Slot.end);
  const endVelocity = slot(Slot.endVelocity);
  if (emitter.program.local) {
    map(end, emitter.inverse, emitter.inverse.origin);
    map(endVelocity, emitter.inverse, splat(0));
  }
  end.write(changed, tile.base + offset, tile.stride);
  endVelocity.write(changed, tile.column(Column.velocityX) + offset, tile.stride);
}

function readPath(tile: Tile, offset: usize, span: v128): void {
  const emitter = tile.emitter;
  const oldVelocities = tile.before + 3 * tile.beforeStride + offset;
  slot(Slot.start).read(tile.before + offset, tile.beforeStride);
  slot(Slot.startVelocity).read(oldVelocities, tile.beforeStride);
  slot(Slot.end).read(tile.base + offset, tile.stride);
  slot(Slot.endVelocity).read(tile.column(Column.velocityX) + offset, tile.stride);

  // A force makes a resting particle look as if it were arriving, so use the velocity from before
  // any. Where that is not kept, assume rest: a ground catches every arrival in the step before.
  const approach = slot(Slot.approach);
  if (emitter.meetsColliders && emitter.isPushed)
    approach.read(tile.optional(Column.approach) + offset, emitter.optionalStride);
  else approach.read(oldVelocities, tile.beforeStride);
  if (emitter.isPushed && !tile.partial && !emitter.meetsColliders) approach.scale(splat(0));

  if (!emitter.program.local) return;
  const start = slot(Slot.start).address;
  startsInWorld(emitter, start, VECTOR, start, VECTOR, span, slot(Slot.correction));
  map(slot(Slot.end), emitter.end, emitter.end.origin);
  map(slot(Slot.startVelocity), emitter.end, splat(0));
  map(slot(Slot.endVelocity), emitter.end, splat(0));
  map(approach, emitter.end, splat(0));
}

/** Where one vector of local positions was in the world, `span` seconds before the step's end. */
export function startsInWorld(
  emitter: Emitter,
  to: usize,
  toStride: usize,
  from: usize,
  fromStride: usize,
  span: v128,
  temp: Triple,
): void {
  if (emitter.moving) emitter.start.mapColumns(temp.address, VECTOR, from, fromStride, VECTOR, emitter.start.origin);
  emitter.end.mapColumns(to, toStride, from, fromStride, VECTOR, emitter.end.origin);
  if (!emitter.moving) return;
  const share = clampUnit(div(span, splat(emitter.seconds)));
  for (let axis: usize = 0; axis < 3; axis++) {
    const atEnd = v128.load(to + axis * toStride);
    v128.store(to + axis * toStride, mulAdd(sub(v128.load(temp.address + axis * VECTOR), atEnd), share, atEnd));
  }
}

function map(vector: Triple, frame: Frame, shift: v128): void {
  frame.mapColumns(vector.address, VECTOR, vector.address, VECTOR, VECTOR, shift);
}

/** A particle on a plane that comes in more slowly than this, given its whole speed, is resting there. @inline */
export function restingSpeed(speed: v128): v128 {
  return mulAdd(speed, splat(-1e-4), splat(-1e-6));
}

/**
 * Keeps resting particles on their planes and lifts those that are inside but moving out, closing
 * those planes to them. Returns the lanes that it changed.
 */
function slide(tile: Tile, offset: usize, lanes: v128, planes: i32, span: v128, originSize: v128): v128 {
  const zero = splat(0);
  const start = slot(Slot.start);
  const end = slot(Slot.end);
  const approach = slot(Slot.approach);
  const resting = restingSpeed(f32x4.sqrt(approach.dot(approach)));
  let changed = zero;
  let sliding = zero;
  let exponent = zero;
  let spinExponent = zero;
  let creased = zero;
  let pinned = zero;
  let supportSpeed = zero;

  // Sliding on one plane can lead into another that the list had first, hence a second round.
  for (let turn = 0; turn < (planes > 1 ? 2 * planes : planes); turn++) {
    const plane = planeAt(turn < planes ? turn : turn - planes);
    const open = v128.and(lanes, plane.open);
    const before = plane.earlierDistance(start, span);
    const after = plane.distance(end);
    const tolerance = plane.tolerance(start, originSize);
    if (!v128.any_true(v128.and(open, f32x4.le(before, tolerance)))) continue;

    const inward = f32x4.lt(after, before);
    const arriving = v128.and(
      inward,
      plane.module.kill || plane.module.stick ? inward : f32x4.lt(plane.parting(approach), resting),
    );
    const stays = v128.and(f32x4.le(f32x4.abs(before), tolerance), f32x4.le(after, atLeast(before, zero)));
    const slides = v128.andnot(v128.and(open, stays), arriving);
    const lifted = v128.andnot(v128.and(open, f32x4.lt(after, zero)), v128.or(inward, slides));
    const settled = v128.or(slides, lifted);
    if (!v128.any_true(settled)) continue;

    const correction = correctionFor(plane, sliding, slides);
    const turns = v128.and(slides, slot(Slot.spill).x);
    pinned = v128.or(pinned, v128.and(turns, creased));
    creased = v128.or(creased, turns);
    end.shift(settled, correction, f32x4.neg(after));
    stopInward(slot(Slot.startVelocity), slides, plane, correction);
    stopInward(slot(Slot.endVelocity), slides, plane, correction);
    plane.open = v128.andnot(plane.open, settled);
    exponent = pick(slides, f32x4.pmin(exponent, splat(plane.module.slideExponent)), exponent);
    spinExponent = pick(slides, f32x4.pmin(spinExponent, splat(plane.module.spinExponent)), spinExponent);
    supportSpeed = pick(sliding, supportSpeed, plane.speed);
    sliding = v128.or(sliding, slides);
    changed = v128.or(changed, settled);
  }
  if (v128.any_true(exponent)) {
    rubbing().solve(exponent, span);
    const kept = rubbing().kept;
    slot(Slot.endVelocity).scale(kept);
    // Friction takes nothing from the speed at which a moving plane carries a particle.
    slot(Slot.endVelocity).shift(sliding, slot(Slot.support), mul(supportSpeed, sub(splat(1), kept)));
    rub(tile.emitter, v128.andnot(f32x4.ne(exponent, zero), pinned), creased);
  }
  if (v128.any_true(spinExponent)) slowSpin(tile, offset, exp2(mul(spinExponent, span)));
  return changed;
}

/** The rest of what friction does, for the lanes that are free to move along their planes. */
function rub(emitter: Emitter, lanes: v128, creased: v128): void {
  const change = slot(Slot.correction);
  const velocity = slot(Slot.startVelocity);
  const acceleration = inWorldAxes(emitter, emitter.acceleration);
  const pull = inWorldAxes(emitter, pullOn(emitter));
  change.x = rubbing().move(velocity.x, splatX(acceleration), splatX(pull));
  change.y = rubbing().move(velocity.y, splatY(acceleration), splatY(pull));
  change.z = rubbing().move(velocity.z, splatZ(acceleration), splatZ(pull));
  addAlongPlanes(slot(Slot.end), lanes, creased, splat(1));
  change.x = splatX(pull);
  change.y = splatY(pull);
  change.z = splatZ(pull);
  addAlongPlanes(slot(Slot.endVelocity), lanes, creased, rubbing().speedByPull);
}

function addAlongPlanes(target: Triple, lanes: v128, creased: v128, amount: v128): void {
  const change = slot(Slot.correction);
  change.shift(lanes, slot(Slot.support), f32x4.neg(change.dot(slot(Slot.support))));
  change.shift(creased, slot(Slot.crease), f32x4.neg(change.dot(slot(Slot.crease))));
  target.shift(lanes, change, amount);
}

/**
 * Fills the correction: the move that gains a unit of distance from `plane` and leaves none of the planes
 * that a lane already slides on. For the lanes of `joining`, `plane` then becomes one of those.
 * The lanes for which it is a new direction are left in the spill.
 */
function correctionFor(plane: Plane, sliding: v128, joining: v128): Triple {
  const correction = slot(Slot.correction);
  const support = slot(Slot.support);
  const crease = slot(Slot.crease);
  correction.read(plane.normal.address, VECTOR);
  if (v128.any_true(sliding)) {
    const first = plane.along(support);
    const second = plane.along(crease);
    const gain = sub(splat(1), mulAdd(first, first, mul(second, second)));
    const isApart = v128.and(sliding, f32x4.gt(gain, splat(0.01)));
    slot(Slot.spill).x = isApart;
    const perLength = pick(isApart, div(splat(1), f32x4.sqrt(gain)), splat(1));
    correction.shift(isApart, support, f32x4.neg(first));
    correction.shift(isApart, crease, f32x4.neg(second));
    correction.scale(perLength);
    correction.write(v128.and(isApart, joining), crease.address, VECTOR);
    correction.scale(perLength);
  } else {
    slot(Slot.spill).x = crease.x = crease.y = crease.z = splat(0);
  }
  plane.normal.write(v128.andnot(joining, sliding), support.address, VECTOR);
  return correction;
}

function stopInward(velocity: Triple, mask: v128, plane: Plane, correction: Triple): void {
  velocity.shift(mask, correction, atLeast(f32x4.neg(plane.parting(velocity)), splat(0)));
}

/** Stops each particle at its earliest contact and bounces or kills it. Returns the lanes that hit. */
function strike(tile: Tile, offset: usize, lanes: v128, planes: i32, span: v128, originSize: v128, lives: v128): v128 {
  const start = slot(Slot.start);
  const end = slot(Slot.end);
  let earliest = lives;
  let chosen = i32x4.splat(-1);
  for (let index = 0; index < planes; index++) {
    const plane = planeAt(index);
    const before = plane.earlierDistance(start, span);
    const after = plane.distance(end);
    // Landing within rounding of the plane counts now: next step it would pass for resting there.
    const reaches = v128.and(f32x4.le(after, plane.tolerance(end, originSize)), f32x4.lt(after, before));
    const share = clampUnit(div(before, sub(before, after)));
    const first = v128.and(v128.and(lanes, plane.open), v128.and(reaches, f32x4.lt(share, earliest)));
    earliest = pick(first, share, earliest);
    chosen = pick(first, i32x4.splat(index), chosen);
  }
  for (let index = 0; index < planes; index++) {
    const hits = i32x4.eq(chosen, i32x4.splat(index));
    if (v128.any_true(hits)) rebound(tile, offset, hits, planeAt(index), earliest, span);
  }
  return i32x4.ge_s(chosen, i32x4.splat(0));
}

function rebound(tile: Tile, offset: usize, hits: v128, plane: Plane, share: v128, span: v128): void {
  const module = plane.module;
  const end = slot(Slot.end);
  const velocity = slot(Slot.endVelocity);
  const remaining = mul(sub(splat(1), share), span);
  end.rewind(hits, slot(Slot.start), share);
  end.shift(hits, plane.normal, f32x4.neg(plane.earlierDistance(end, remaining)));
  velocity.rewind(hits, slot(Slot.startVelocity), share);

  sufferHits(tile, offset, hits, module);
  if (tile.emitter.recording) recordHits(tile, offset, hits, plane, remaining);
  // A moving plane takes the particle with it for the rest of the step.
  end.shift(hits, plane.normal, mul(plane.speed, remaining));

  const normalSpeed = plane.along(velocity);
  const parting = sub(normalSpeed, plane.speed);
  velocity.shift(hits, plane.normal, f32x4.neg(normalSpeed));
  velocity.scale(pick(hits, splat(module.grip), splat(1)));
  velocity.shift(hits, plane.normal, add(f32x4.pmax(parting, mul(parting, splat(-module.bounce))), plane.speed));
  if (module.stick) velocity.scale(pick(hits, splat(0), splat(1)));
}

export function recordHits(tile: Tile, offset: usize, hits: v128, plane: Plane, remaining: v128): void {
  for (let bits = i32x4.bitmask(hits); bits; bits &= bits - 1) {
    const lane = (<usize>ctz(bits)) << 2;
    tellHit(
      tile,
      offset + lane,
      loadPoint(slot(Slot.end).address + lane, VECTOR),
      loadPoint(slot(Slot.endVelocity).address + lane, VECTOR),
      loadPoint(plane.normal.address + lane, VECTOR),
      load<i32>(changetype<usize>(plane) + offsetof<Plane>('collider') + lane),
      laneOf(remaining, lane),
    );
  }
}
