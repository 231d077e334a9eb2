// Turns a tile of tickets into particles. Spawning needs only the program and the effect's frame, so the nursery can do
// it for many emitters at once. Releasing is what remains, and each emitter does it for itself.

import { Column, FIRST_OPTIONAL } from '../abi/columns';
import { Steered } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { Program } from '../abi/program';
import { shiftColumns, Tile } from '../abi/tile';
import { noteStepStart } from '../modules/after-move';
import { runOperations } from '../modules/table';
import { startMovers } from '../motion/movement';
import { drawPoses } from '../pose/start';
import { keepHeading } from '../pose/step';
import { fill, mul, splat, VECTOR } from '../simd/lanes';
import { withoutZ } from '../simd/vector';
import { Draw } from './draws';
import { holdEdge } from './edge';
import { intoWorld, swingIntoWorld } from './into-world';
import { aim, launch } from './launch';
import { inheritRotation, unmirror } from './mirror';
import { applyOverrides, layOnSurfaces, Override, redirect, relocate, startSpans } from './sources';
import { drawStartingValues } from './starting-values';
import { isBound, multiplyStarts } from './steered';

/** Scheduled births: each starts where the effect was at its own moment. */
export function spawn(tile: Tile): void {
  const emitter = tile.emitter;
  const base = tile.base;
  const stride = tile.stride;
  shape(tile);
  const scales: usize = !emitter.program.local && (emitter.moving || !emitter.atOrigin) ? tile.temp(2) : 0;
  if (scales && emitter.moving)
    swingIntoWorld(emitter, tile.column(Column.spare), base, stride, base, stride, scales, tile.bytes);
  else if (scales) intoWorld(emitter.end, emitter.end.origin, base, stride, base, stride, scales, tile.bytes);
  const directions = tile.column(Column.velocityX);
  if (scales) unmirror(emitter.end, directions, stride, tile.bytes);
  setOff(tile, scales);
  if (scales) unmirror(emitter.end, directions, stride, tile.bytes);
}

/** The first half of spawning, in the effect's frame. */
export function shape(tile: Tile): void {
  const program = tile.emitter.program;
  scatter(tile, launches(program));
  shiftColumns(tile, Column.positionX, program.position);
}

/** The second half, in the emitter's space. `scales` is a column of the effect's scale at each birth, or 0. */
export function setOff(tile: Tile, scales: usize): void {
  const program = tile.emitter.program;
  if (launches(program)) launch(tile, scales, false);
  else if (program.shapeNormals)
    for (let axis = 0; axis < 3; axis++) fill(tile.column(Column.velocityX + axis), tile.bytes, splat(0));
  drawStartingValues(tile, scales);
}

export function release(tile: Tile): void {
  const program = tile.emitter.program;
  if (tile.emitter.steered & Steered.starts) multiplyStarts(tile);
  inheritVelocity(tile);
  if (tile.emitter.optional) startOptionalColumns(tile);
  startLife(tile, tile.emitter.end);
  tile.atRest = !launches(program) && program.inheritVelocity === 0 && !program.launchers && !program.forces;
}

/** Births on demand, in `frame`. Each ticket's spare word is the address of its source row. */
export function spawnFromSources(tile: Tile, frame: Frame, overrides: u32, inheritedShare: f32): void {
  const program = tile.emitter.program;
  const scales: usize = program.local ? 0 : tile.temp(2);
  const isPlaced = (overrides & (Override.position | Override.origin)) !== 0;
  const origin = isPlaced ? splat(0) : frame.origin;
  scatter(tile, true);
  if (!(overrides & Override.position)) shiftColumns(tile, Column.positionX, program.position);
  if (scales) intoWorld(frame, origin, tile.base, tile.stride, tile.base, tile.stride, scales, tile.bytes);
  if (overrides & (Override.direction | Override.align)) redirect(tile, frame, overrides);
  if (isPlaced) relocate(tile, overrides);
  if (scales) unmirror(frame, tile.column(Column.velocityX), tile.stride, tile.bytes);
  launch(
    tile,
    scales,
    (overrides & Override.direction) !== 0 || ((overrides & Override.align) !== 0 && !program.outward),
  );
  if (scales) unmirror(frame, tile.column(Column.velocityX), tile.stride, tile.bytes);
  drawStartingValues(tile, scales);
  if (tile.emitter.steered & Steered.starts) multiplyStarts(tile);
  if (!(overrides & Override.origin)) inheritVelocity(tile);
  applyOverrides(tile, overrides, inheritedShare, scales);
  if (tile.emitter.optional) startOptionalColumns(tile);
  if (overrides & Override.align && tile.emitter.has(Column.facing)) layOnSurfaces(tile);
  startSpans(tile, overrides);
  startLife(tile, frame);
  if (tile.emitter.has(Column.edge)) holdEdge(tile, frame);
}

/** @inline */
function launches(program: Program): bool {
  return !(program.speed.isConstant && program.speed.low.base === 0) || isBound(program, Draw.speed);
}

/** Leaves each particle's offset in its position and, if it is to be launched, its direction in its velocity. */
function scatter(tile: Tile, aims: bool): void {
  const program = tile.emitter.program;
  clearMotion(tile);
  runOperations(program.shapes, tile);
  if (program.flat) fill(tile.column(Column.positionZ), tile.bytes, splat(0));
  if (!aims) return;
  aim(tile);
  runOperations(program.aimers, tile);
}

/** All six columns in one loop, so that their waits for memory overlap. */
function clearMotion(tile: Tile): void {
  const stride = tile.stride;
  const end = tile.base + tile.bytes;
  for (let x = tile.base; x < end; x += VECTOR) {
    v128.store(x, splat(0));
    v128.store(x + stride, splat(0));
    v128.store(x + 2 * stride, splat(0));
    v128.store(x + 3 * stride, splat(0));
    v128.store(x + 4 * stride, splat(0));
    v128.store(x + 5 * stride, splat(0));
  }
}

/** In local space particles already move with the emitter. @inline */
function inheritVelocity(tile: Tile): void {
  const program = tile.emitter.program;
  if (program.inheritVelocity === 0 || program.local) return;
  const inherited = mul(
    tile.emitter.hasGivenVelocity ? tile.emitter.givenVelocity : tile.emitter.velocity,
    splat(program.inheritVelocity),
  );
  shiftColumns(tile, Column.velocityX, program.flat ? withoutZ(inherited) : inherited);
}

/** Until now, the age has been the emitter's place in its loop. */
function startLife(tile: Tile, frame: Frame): void {
  const emitter = tile.emitter;
  fill(tile.column(Column.age), tile.bytes, splat(0));
  if (emitter.has(Column.handedness)) inheritRotation(tile, frame);
  if (emitter.program.movers) startMovers(tile);
  runOperations(emitter.program.launchers, tile);
}

function startOptionalColumns(tile: Tile): void {
  const emitter = tile.emitter;
  if (emitter.has(Column.stepStart)) noteStepStart(tile);
  for (let rows = emitter.cleared; rows; rows &= rows - 1) {
    const column = FIRST_OPTIONAL + <i32>ctz(rows);
    for (let part = 0; part < emitter.optionalColumn(column).width; part++)
      fill(tile.optional(column) + <usize>part * emitter.optionalStride, tile.bytes, splat(0));
  }
  if (emitter.has(Column.edge)) holdEdge(tile, null);
  const pose = emitter.program.pose;
  if (pose) drawPoses(tile, pose);
  keepHeading(tile);
}
