import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Program } from '../abi/program';
import { Tile } from '../abi/tile';
import { atLeast, div, fill, multiply, splat, VECTOR } from '../simd/lanes';
import { wrapRadians } from '../simd/math';
import { random } from '../simd/random';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';
import { Draw, saltOf } from './draws';
import { drawStart, isBound } from './steered';

/** Draws the starting values, and last of all replaces the ticket's key with a seed. */
export function drawStartingValues(tile: Tile, scales: usize): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  if (emitter.varying >> Column.size) drawLooks(tile, scales);
  drawAgeRates(tile);

  const seeds = tile.column(Column.seed);
  const salt = i32x4.splat(saltOf(Draw.seed));
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(seeds + i, random(v128.load(seeds + i), salt));
}

function drawAgeRates(tile: Tile): void {
  const program = tile.emitter.program;
  const rates = tile.column(Column.ageRate);
  const bytes = tile.bytes;
  if (program.immortal || (program.lifetime.isConstant && !isBound(program, Draw.lifetime))) {
    fill(rates, bytes, program.immortal ? splat(0) : ageRateOf(splat(program.lifetime.low.base)));
    return;
  }
  drawStart(tile, rates, Draw.lifetime, offsetof<Program>('lifetime'));
  for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(rates + i, ageRateOf(v128.load(rates + i)));
}

/** @inline */
export function ageRateOf(lifetime: v128): v128 {
  return div(splat(1), atLeast(lifetime, splat(1e-9)));
}

function drawLooks(tile: Tile, scales: usize): void {
  const emitter = tile.emitter;
  const bytes = tile.bytes;
  if (emitter.varies(Column.size)) {
    const sizes = drawStart(tile, tile.column(Column.size), Draw.size, offsetof<Program>('size'));
    if (scales) multiply(sizes, scales, bytes);
  }
  if (emitter.varies(Column.rotation)) {
    const angles = drawStart(tile, tile.column(Column.rotation), Draw.rotation, offsetof<Program>('rotation'));
    for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(angles + i, wrapRadians(v128.load(angles + i)));
  }
  if (emitter.varies(Column.angularVelocity)) {
    drawStart(tile, tile.column(Column.angularVelocity), Draw.angularVelocity, offsetof<Program>('angularVelocity'));
  }
  if (emitter.varies(Column.tag)) fill(tile.column(Column.tag), bytes, splat(0));
  if (emitter.varies(Column.colorR)) drawStart(tile, tile.column(Column.colorR), Draw.color, 0);
}

/** Gives each column that does not vary its one value, all the way to the capacity. */
export function fillUniformColumns(emitter: Emitter): void {
  const program = emitter.program;
  const color = program.colorLow;
  fillUniform(emitter, Column.size, splat(program.size.low.base));
  fillUniform(emitter, Column.colorR, splatX(color));
  fillUniform(emitter, Column.colorG, splatY(color));
  fillUniform(emitter, Column.colorB, splatZ(color));
  fillUniform(emitter, Column.colorA, splatW(color));
  fillUniform(emitter, Column.rotation, wrapRadians(splat(program.rotation.low.base)));
  fillUniform(emitter, Column.angularVelocity, splat(program.angularVelocity.low.base));
  fillUniform(emitter, Column.tag, splat(0));
}

function fillUniform(emitter: Emitter, column: Column, value: v128): void {
  if (!emitter.varies(column)) fill(emitter.column(column), (<usize>emitter.capacity + 3) << 2, value);
}
