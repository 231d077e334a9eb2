// Moves an emitter along with its effect's transform.

import { Column } from '../abi/columns';
import { Cadence, Emitter } from '../abi/emitter';
import { Frame, Swing } from '../abi/frame';
import { breakStrips } from '../abi/history';
import { tick } from '../abi/mailboxes';
import { add, clamp, lerp, mul, mulAdd, splat, sub } from '../simd/lanes';
import { atan2Turns, sine, versine } from '../simd/math';
import { cross, firstLane, inner, norm, normalize, scaled, withoutZ } from '../simd/vector';

/** Large enough for any scene, small enough that squares stay finite. */
const LARGEST: f32 = 1e15;

/** Takes up the target frame that the caller has written. */
export function place(emitter: Emitter, teleport: bool): void {
  emitter.target.complete(emitter.program.flat);
  if (teleport) {
    if (emitter.optional && !sameFrame(emitter.end, emitter.target)) breakStrips(emitter);
    copyFrame(emitter.end, emitter.target);
    emitter.velocity = splat(0);
    emitter.moving = false;
    settleComplete(emitter);
    emitter.cadence &= ~(<u8>Cadence.moved);
  }
  noteMove(emitter);
}

/** Takes up a target frame of which only the translation is new. */
export function slide(emitter: Emitter): void {
  const target = emitter.target;
  target.origin = add(target.vector(target.offset), target.translation);
  noteMove(emitter);
}

/** @inline */
function noteMove(emitter: Emitter): void {
  emitter.pending = !sameFrame(emitter.end, emitter.target);
  if (!emitter.pending) return;
  // The last frame took no step. Whether the effect was moved for that one too tells how it is driven.
  if (tick().hasIdled) emitter.cadence = <u8>(emitter.cadence & Cadence.moved ? Cadence.onFrames : Cadence.onSteps);
  emitter.cadence |= <u8>Cadence.moved;
}

/** Derives what follows from the end frame. */
export function settle(emitter: Emitter): void {
  emitter.end.complete(emitter.program.flat);
  settleComplete(emitter);
}

/** The same, for an end frame that is complete already. */
function settleComplete(emitter: Emitter): void {
  const end = emitter.end;
  if (emitter.program.local) end.invertInto(emitter.inverse);
  let differences = v128.or(f32x4.ne(end.x, f32x4(1, 0, 0, 0)), f32x4.ne(end.y, f32x4(0, 1, 0, 0)));
  differences = v128.or(differences, v128.or(f32x4.ne(end.z, f32x4(0, 0, 1, 0)), f32x4.ne(end.origin, splat(0))));
  emitter.atOrigin = !v128.any_true(differences);
}

/** Goes `share` of the remaining way to the target during the step that is beginning. */
export function travel(emitter: Emitter, share: f32): void {
  const start = emitter.start;
  const end = emitter.end;
  const target = emitter.target;
  const swing = emitter.swing;
  copyFrame(start, end);
  if (flips(start, target)) flip(emitter, share);
  planSwing(swing, start, target, emitter.program.flat);
  if (share < 1) {
    const part = splat(share);
    swing.turns = mul(swing.turns, part);
    swing.x = lerp(start.x, swing.x, part);
    swing.y = lerp(start.y, swing.y, part);
    swing.z = lerp(start.z, swing.z, part);
    end.x = turn(swing.x, swing.axis, swing.turns);
    end.y = turn(swing.y, swing.axis, swing.turns);
    end.z = turn(swing.z, swing.axis, swing.turns);
    end.translation = lerp(start.translation, target.translation, part);
    end.offset = lerp(start.offset, target.offset, part);
    end.complete(emitter.program.flat);
  } else {
    copyFrame(end, target);
  }
  settleComplete(emitter);
  emitter.pending = !sameFrame(end, target);
  emitter.moving = true;
  emitter.velocity = bounded(scaled(displacement(emitter), 1 / max<f32>(emitter.seconds, 1e-9)));
}

/** @inline */
function flips(from: Frame, to: Frame): bool {
  return (from.mirroredAxis === 0) !== (to.mirroredAxis === 0) && firstLane(mul(from.scale, to.scale)) > 0;
}

/**
 * No turn leads to a mirror image, so the step starts out mirrored. It keeps its travel only if that is in line with its
 * speed so far: an effect on a hand crosses the body when the body flips.
 */
function flip(emitter: Emitter, share: f32): void {
  const start = emitter.start;
  const translation = start.translation;
  const place = start.point(emitter.program.position);
  const way = firstLane(norm(sub(emitter.target.translation, translation))) * share;
  copyFrame(start, emitter.target);
  if (way <= 2 * firstLane(norm(emitter.velocity)) * emitter.seconds) start.translation = translation;
  start.complete(emitter.program.flat);
  const jumps = v128.any_true(f32x4.ne(place, start.point(emitter.program.position)));
  if (jumps || emitter.program.local || emitter.has(Column.edge)) breakStrips(emitter);
}

/** The frame at a share of the way through a step that moves. */
export function blendFrames(out: Frame, emitter: Emitter, share: f32): void {
  const start = emitter.start;
  const swing = emitter.swing;
  const part = splat(share);
  const turns = mul(swing.turns, part);
  out.x = turn(lerp(start.x, swing.x, part), swing.axis, turns);
  out.y = turn(lerp(start.y, swing.y, part), swing.axis, turns);
  out.z = turn(lerp(start.z, swing.z, part), swing.axis, turns);
  out.translation = lerp(start.translation, emitter.end.translation, part);
  out.offset = lerp(start.offset, emitter.end.offset, part);
  out.complete(emitter.program.flat);
}

/** How far the emitter's own position moves in this step, while it is `moving`. */
export function displacement(emitter: Emitter): v128 {
  const position = emitter.program.position;
  return sub(emitter.end.point(position), emitter.start.point(position));
}

/** A vector along the world's axes, in the emitter's space. @inline */
export function fromWorldAxes(emitter: Emitter, vector: v128): v128 {
  const program = emitter.program;
  const inSpace = program.local ? bounded(emitter.inverse.vector(vector)) : vector;
  return program.flat ? withoutZ(inSpace) : inSpace;
}

/** A point in the effect's frame, in the emitter's space. */
export function effectPoint(emitter: Emitter, point: v128): v128 {
  return emitter.program.local ? point : emitter.end.point(point);
}

/** A vector in the effect's frame, in the emitter's space. */
export function effectVector(emitter: Emitter, vector: v128): v128 {
  const inSpace = emitter.program.local ? vector : bounded(emitter.end.vector(vector));
  return emitter.program.flat ? withoutZ(inSpace) : inSpace;
}

/** A unit axis of turning in the effect's frame, in the emitter's space: +Z in two dimensions. A mirror reverses it. */
export function effectAxis(emitter: Emitter, axis: v128): v128 {
  const unit = emitter.program.flat ? f32x4(0, 0, 1, 0) : normalize(effectVector(emitter, axis));
  return emitter.end.mirroredAxis && !emitter.program.local ? sub(splat(0), unit) : unit;
}

/** What a length in the effect's frame is multiplied by in the emitter's space. @inline */
export function effectScale(emitter: Emitter): v128 {
  return emitter.program.local ? splat(1) : emitter.end.scale;
}

function bounded(vector: v128): v128 {
  return clamp(v128.and(vector, f32x4.eq(vector, vector)), splat(-LARGEST), splat(LARGEST));
}

function copyFrame(to: Frame, from: Frame): void {
  // Spelt out, since `memory.copy` is a call into the engine.
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  to.translation = from.translation;
  to.offset = from.offset;
  to.origin = from.origin;
  to.scale = from.scale;
  to.mirroredAxis = from.mirroredAxis;
}

/** @inline */
function sameAxes(a: Frame, b: Frame): bool {
  return !v128.any_true(v128.or(v128.or(f32x4.ne(a.x, b.x), f32x4.ne(a.y, b.y)), f32x4.ne(a.z, b.z)));
}

function sameFrame(a: Frame, b: Frame): bool {
  return (
    sameAxes(a, b) && !v128.any_true(v128.or(f32x4.ne(a.translation, b.translation), f32x4.ne(a.offset, b.offset)))
  );
}

function turn(vector: v128, axis: v128, turns: v128): v128 {
  const sideways = cross(axis, vector);
  return mulAdd(cross(axis, sideways), versine(turns), mulAdd(sideways, sine(turns), vector));
}

function planSwing(swing: Swing, from: Frame, to: Frame, flat: bool): void {
  if (sameAxes(from, to)) {
    swing.x = to.x;
    swing.y = to.y;
    swing.z = to.z;
    swing.axis = swing.turns = splat(0);
    return;
  }
  const x0 = normalize(from.x);
  const x1 = normalize(to.x);
  const z0 = flat ? f32x4(0, 0, 1, 0) : normalize(cross(x0, normalize(from.y)));
  const z1 = flat ? z0 : normalize(cross(x1, normalize(to.y)));
  const y0 = cross(z0, x0);
  const y1 = cross(z1, x1);
  // For the rotation between two orthonormal bases, these are axis·2·sin(angle) and 2·cos(angle).
  const skew = add(add(cross(x0, x1), cross(y0, y1)), cross(z0, z1));
  const twiceCosine = sub(add(add(inner(x0, x1), inner(y0, y1)), inner(z0, z1)), splat(1));
  let axis = skew;
  if (firstLane(norm(skew)) < 1e-4 && firstLane(twiceCosine) < 0) {
    // Half a turn: the skew part vanishes, but a vector plus its image lies along the axis.
    axis = longer(longer(add(x0, x1), add(y0, y1)), add(z0, z1));
  }
  const bothHaveBases = f32x4.gt(mul(norm(y0), norm(y1)), splat(0.5));
  swing.axis = normalize(axis);
  swing.turns = v128.and(bothHaveBases, atan2Turns(norm(skew), twiceCosine));
  const back = f32x4.neg(swing.turns);
  swing.x = turn(to.x, swing.axis, back);
  swing.y = turn(to.y, swing.axis, back);
  swing.z = turn(to.z, swing.axis, back);
}

function longer(a: v128, b: v128): v128 {
  return firstLane(inner(a, a)) >= firstLane(inner(b, b)) ? a : b;
}
