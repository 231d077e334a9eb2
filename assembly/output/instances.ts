// Fills the arrays that a renderer uploads.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Program } from '../abi/program';
import { openTile, Shared, Tile } from '../abi/tile';
import { TILE_PARTICLES, tempAddress } from '../abi/workspace';
import { runOperations } from '../modules/table';
import { entryAddresses, TABLE_CELLS } from '../simd/curves';
import { clampUnit, copy, fill, gatherTo, mul, PAIR, roundToLowBits, splat, transposed, VECTOR } from '../simd/lanes';
import { splatW, splatX, splatY, splatZ } from '../simd/vector';

/** With one starting colour and one gradient by age, every colour is one of 256, so pack those once. */
export function bakePalette(program: Program): void {
  if (!program.palette) return;
  for (let entry: usize = 0; entry < <usize>TABLE_CELLS; entry++) {
    const color = mul(program.colorLow, v128.load(program.soleGradient + entry * VECTOR));
    v128.store32_lane(program.palette + 4 * entry, pack(splatX(color), splatY(color), splatZ(color), splatW(color)), 0);
  }
}

/** Rotations and frames that never change are written once, for as many instances as there have been. */
export function prefill(emitter: Emitter): void {
  if (emitter.count <= emitter.prefilled) return;
  const first = (<usize>emitter.prefilled) << 2;
  const bytes = ((<usize>emitter.count) << 2) - first;
  fill(emitter.column(Column.instanceRotation) + first, bytes, v128.load32_splat(emitter.column(Column.rotation)));
  fill(emitter.column(Column.instanceFrame) + first, bytes, splat(0));
  emitter.prefilled = emitter.count;
}

/** With `ranked`, each particle goes to the place that the spare column gives it. */
export function fillInstances(emitter: Emitter, first: i32, end: i32, ranked: bool): void {
  const program = emitter.program;
  for (let at = first; at < end; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, end, false);
    const colorsVary = emitter.varies(Column.colorR);
    tile.sizeFactors = 0;
    tile.usesPalette = program.palette !== 0 && !colorsVary;
    tile.colors = tile.source(Column.colorR);
    tile.colorStride = tile.stride;
    runOperations(program.looks, tile);

    const positionSizes = emitter.column(Column.instancePositionSize);
    const rows = ranked ? tile.temp(0) : positionSizes + ((<usize>at) << 4);
    const colors = ranked ? tempAddress(Shared.touching) : tile.column(Column.instanceColor);
    if (tile.usesPalette) {
      interleaveWithPalette(tile, rows, colors);
    } else {
      interleave(tile, rows);
      packColors(colors, tile.colors, tile.colorStride, tile.bytes);
    }
    if (ranked) {
      scatterPositions(tile, positionSizes, rows);
      deliver(tile, Column.instanceColor, colors, true);
    }
    if (emitter.varies(Column.rotation)) deliver(tile, Column.instanceRotation, tile.column(Column.rotation), ranked);
    if (program.animatesFrames) deliver(tile, Column.instanceFrame, tempAddress(Shared.frames), ranked);
  }
}

function interleave(tile: Tile, out: usize): void {
  writeRows(tile, out, 0, false);
}

function interleaveWithPalette(tile: Tile, out: usize, colors: usize): void {
  writeRows(tile, out, colors, true);
}

/** Writes (x, y, z, size) rows and, in the same loop so that their work overlaps, any palette colours. @inline */
function writeRows(tile: Tile, out: usize, colors: usize, withPalette: bool): void {
  const x = tile.base;
  const y = tile.column(Column.positionY);
  const z = tile.column(Column.positionZ);
  const ages = tile.column(Column.age);
  const bytes = tile.bytes;
  const palette = i32x4.splat(<i32>tile.emitter.program.palette);
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  const factors = tempAddress(Shared.sizeFactors);
  if (!tile.sizeFactors) fill(factors, bytes, splat(1));
  for (let i: usize = 0; i < bytes; i += PAIR) {
    const rows = out + (i << 2);
    const size = sizes + (i & sizeMask);
    storeRows(rows, v128.load(x + i), v128.load(y + i), v128.load(z + i), mul(v128.load(size), v128.load(factors + i)));
    storeRows(
      rows + 4 * VECTOR,
      v128.load(x + i, VECTOR),
      v128.load(y + i, VECTOR),
      v128.load(z + i, VECTOR),
      mul(v128.load(size, VECTOR), v128.load(factors + i, VECTOR)),
    );
    if (withPalette) {
      gatherTo(colors + i, entryAddresses(palette, v128.load(ages + i), 2));
      gatherTo(colors + i + VECTOR, entryAddresses(palette, v128.load(ages + i, VECTOR), 2));
    }
  }
}

/** @inline */
function storeRows(rows: usize, x: v128, y: v128, z: v128, size: v128): void {
  v128.store(rows, transposed(x, y, z, size, 0));
  v128.store(rows, transposed(x, y, z, size, 1), VECTOR);
  v128.store(rows, transposed(x, y, z, size, 2), 2 * VECTOR);
  v128.store(rows, transposed(x, y, z, size, 3), 3 * VECTOR);
}

function packColors(out: usize, red: usize, stride: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const at = red + i;
    v128.store(
      out + i,
      pack(v128.load(at), v128.load(at + stride), v128.load(at + 2 * stride), v128.load(at + 3 * stride)),
    );
  }
}

/** @inline */
function pack(red: v128, green: v128, blue: v128, alpha: v128): v128 {
  // Shifting pushes out the float's exponent; only red, which stays put, needs a mask.
  const low = v128.or(v128.and(toByte(red), i32x4.splat(255)), i32x4.shl(toByte(green), 8));
  return v128.or(low, v128.or(i32x4.shl(toByte(blue), 16), i32x4.shl(toByte(alpha), 24)));
}

/** @inline */
function toByte(channel: v128): v128 {
  return roundToLowBits(mul(clampUnit(channel), splat(255)));
}

function deliver(tile: Tile, column: Column, words: usize, ranked: bool): void {
  if (!ranked) {
    copy(tile.column(column), words, tile.bytes);
    return;
  }
  const out = tile.emitter.column(column);
  const ranks = tile.column(Column.spare);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += 4) store<u32>(out + (load<usize>(ranks + i) << 2), load<u32>(words + i));
}

function scatterPositions(tile: Tile, out: usize, rows: usize): void {
  const ranks = tile.column(Column.spare);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += 4) v128.store(out + (load<usize>(ranks + i) << 4), v128.load(rows + (i << 2)));
}
