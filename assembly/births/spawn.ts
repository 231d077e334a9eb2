// Turns a tile of tickets into particles.

import { Column } from '../abi/columns';
import { Frame } from '../abi/frame';
import { shiftColumns, Tile } from '../abi/tile';
import { runOperations } from '../modules/table';
import { fill, mul, splat } from '../simd/lanes';
import { withoutZ } from '../simd/vector';
import { aim, launch } from './launch';
import { applyOverrides, Override, redirect, relocate } from './sources';
import { drawStartingValues } from './starting-values';
import { sweepIntoWorld } from './sweep';

/** Scheduled births: each starts where the effect was at its own moment. */
export function spawn(tile: Tile): void {
  const emitter = tile.emitter;
  const program = emitter.program;
  const inWorld = !program.local;
  const launches = !(program.speed.isConstant && program.speed.low.base === 0);
  scatter(tile, launches);
  shiftColumns(tile, Column.positionX, program.position);

  const scales: usize = inWorld && (emitter.moving || !emitter.atOrigin) ? tile.temp(2) : 0;
  if (scales && emitter.moving) sweepIntoWorld(tile, scales);
  else if (scales) intoWorld(tile, emitter.end, emitter.end.origin, scales);
  setOff(tile, launches, scales, true);
  drawStartingValues(tile, scales);
  runOperations(program.launchers, tile);
  tile.atRest = !launches && program.inheritVelocity === 0 && program.launchers === null;
}

/** Births on demand, in `frame`. Each ticket's spare word is the address of its source row. */
export function spawnFromSources(tile: Tile, frame: Frame, overrides: u32, inheritedShare: f32): void {
  const program = tile.emitter.program;
  const scales: usize = program.local ? 0 : tile.temp(2);
  scatter(tile, true);
  if (!(overrides & Override.position)) shiftColumns(tile, Column.positionX, program.position);
  if (scales)
    intoWorld(tile, frame, overrides & (Override.position | Override.origin) ? splat(0) : frame.origin, scales);
  if (overrides & (Override.direction | Override.align)) redirect(tile, frame, overrides);
  if (overrides & (Override.position | Override.origin)) relocate(tile);
  setOff(tile, true, scales, !(overrides & Override.origin));
  drawStartingValues(tile, scales);
  applyOverrides(tile, overrides, inheritedShare);
  fill(tile.column(Column.spare), tile.bytes, splat(0));
  runOperations(program.launchers, tile);
}

/** Leaves each particle's offset in its position and, if it is to be launched, its direction in its velocity. */
function scatter(tile: Tile, launches: bool): void {
  const program = tile.emitter.program;
  for (let column = Column.positionX; column <= Column.velocityZ; column++)
    fill(tile.column(column), tile.bytes, splat(0));
  runOperations(program.shapes, tile);
  if (program.flat) fill(tile.column(Column.positionZ), tile.bytes, splat(0));
  if (!launches) return;
  aim(tile);
  runOperations(program.aimers, tile);
}

function intoWorld(tile: Tile, frame: Frame, origin: v128, scales: usize): void {
  const velocities = tile.column(Column.velocityX);
  frame.mapColumns(tile.base, tile.stride, tile.base, tile.stride, tile.bytes, origin);
  frame.mapColumns(velocities, tile.stride, velocities, tile.stride, tile.bytes, splat(0));
  fill(scales, tile.bytes, frame.scale);
}

function setOff(tile: Tile, launches: bool, scales: usize, inherits: bool): void {
  const emitter = tile.emitter;
  const program = emitter.program;
  if (launches) launch(tile, scales);
  else if (program.shapeNormals)
    for (let axis = 0; axis < 3; axis++) fill(tile.column(Column.velocityX + axis), tile.bytes, splat(0));
  // In local space particles already move with the emitter.
  if (inherits && program.inheritVelocity !== 0 && !program.local) {
    const inherited = mul(emitter.velocity, splat(program.inheritVelocity));
    shiftColumns(tile, Column.velocityX, program.flat ? withoutZ(inherited) : inherited);
  }
}
