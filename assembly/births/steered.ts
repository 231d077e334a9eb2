// What differs between effects that share a program: their multipliers, and starting values bound to parameters.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Program } from '../abi/program';
import { nurseryAddress, tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { sampleBlend, storeGradientColors, Value } from '../simd/curves';
import { atMost, lerp, mul, splat, VECTOR } from '../simd/lanes';
import { random } from '../simd/random';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';
import { Draw, saltOf } from './draws';

/** @inline */
export function isBound(program: Program, draw: Draw): bool {
  return (program.boundDraws & (1 << draw)) !== 0;
}

/** Draws one starting value to `out`. `field` is the offset in the program of its `Value`. @inline */
export function drawStart(tile: Tile, out: usize, draw: Draw, field: usize): usize {
  const program = tile.emitter.program;
  if (isBound(program, draw) && changetype<usize>(tile.emitter) === nurseryAddress())
    drawForEach(tile, out, draw, field);
  else drawRange(tile, program, out, draw, field, 0, tile.bytes);
  return out;
}

/** In the nursery, each emitter's newborns draw from its own copy of the program. */
function drawForEach(tile: Tile, out: usize, draw: Draw, field: usize): void {
  for (let at: usize = 0, entry = nursedList(); at < tile.bytes; entry += 4) {
    const emitter = changetype<Emitter>(load<usize>(entry));
    drawRange(tile, emitter.program, out + at, draw, field, at, newbornBytes(emitter));
    at += newbornBytes(emitter);
  }
}

/** @inline */
function drawRange(tile: Tile, program: Program, out: usize, draw: Draw, field: usize, at: usize, bytes: usize): void {
  const keys = tile.column(Column.seed) + at;
  if (draw === Draw.color) {
    drawColors(program, out, tile.stride, keys, bytes);
  } else {
    const value = changetype<Value>(load<usize>(changetype<usize>(program) + field));
    sampleBlend(out, value, tile.column(Column.age) + at, keys, saltOf(draw), tile.temp(3), bytes);
  }
}

function drawColors(program: Program, colors: usize, stride: usize, keys: usize, bytes: usize): void {
  const table = program.colorTable;
  const low = program.colorLow;
  const high = program.colorHigh;
  const salt = i32x4.splat(saltOf(Draw.color));
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const blend = random(v128.load(keys + i), salt);
    if (table) {
      storeGradientColors(colors + i, stride, table, blend);
    } else {
      v128.store(colors + i, lerp(splatX(low), splatX(high), blend));
      v128.store(colors + stride + i, lerp(splatY(low), splatY(high), blend));
      v128.store(colors + 2 * stride + i, lerp(splatZ(low), splatZ(high), blend));
      v128.store(colors + 3 * stride + i, lerp(splatW(low), splatW(high), blend));
    }
  }
}

/** The emitters whose newborns are in the nursery, in order, in a working column that spawning does not use. @inline */
export function nursedList(): usize {
  return tempAddress(Shared.touching);
}

/** @inline */
export function newbornBytes(emitter: Emitter): usize {
  return (<usize>(emitter.count - emitter.firstBorn)) << 2;
}

/** Applies the effect's multipliers to newborns that have their starting values, and have inherited nothing yet. */
export function multiplyStarts(tile: Tile): void {
  const emitter = tile.emitter;
  if (emitter.speedScale !== 1)
    for (let axis = 0; axis < 3; axis++) scale(tile, Column.velocityX + axis, emitter.speedScale, Infinity);
  if (emitter.sizeScale !== 1) scale(tile, Column.size, emitter.sizeScale, Infinity);
  if (emitter.lifetimeScale !== 1) scale(tile, Column.ageRate, 1 / max<f32>(emitter.lifetimeScale, 1e-28), 1e9);
}

/** @inline */
function scale(tile: Tile, column: Column, factor: f32, limit: f32): void {
  const first = tile.column(column);
  const end = first + tile.bytes;
  for (let at = first; at < end; at += VECTOR) v128.store(at, atMost(mul(v128.load(at), splat(factor)), splat(limit)));
}
