// Fills the streams that a renderer uploads, wherever the outlets point.
//
// In order, whole vectors are written, which reach up to `OVERSHOOT` instances past an emitter's last. Its successor
// overwrites those. Ranked, each instance goes to the place that the spare column gives it, and nothing else is touched.

import { admit } from '../abi/calls';
import { Column } from '../abi/columns';
import { Emitter, Steered } from '../abi/emitter';
import { camera, Outlet, outlet, rosterRow, TILE_PARTICLES } from '../abi/mailboxes';
import { Order } from '../abi/program';
import { tempAddress } from '../abi/scratch';
import { Stream } from '../abi/streams';
import { openTile, Shared, Tile } from '../abi/tile';
import { runOperations } from '../modules/table';
import { loadPoint } from '../motion/events';
import { openShownTile, shownFrame, shownRotations } from '../motion/interpolation';
import { movementOf, movementStride } from '../motion/movement';
import { findOrientations, findScales, Posed, posed } from '../pose/drawn';
import { copy, fill, splat, transposed, VECTOR } from '../simd/lanes';
import { dressPlainly, looksPlain } from './plain-looks';
import {
  findPlaces,
  keepPointing,
  placeMatrices,
  pointStill,
  writeLinearColors,
  writeMatrices,
  writeOrientations,
  writeWords,
} from './poses';
import { finishRewinding } from './rewind-rows';
import { interleave, interleaveWithPalette, packColors, storeRows, tintPacked } from './rows';
import { rankInOrder, sort } from './sort';

export const OVERSHOOT: i32 = 7;

/** Packs the emitters in some of the roster's `rows`, each from the instance that its row gives. */
export function packRoster(first: i32, end: i32, rows: i32): void {
  // The rows that follow may be another thread's.
  const limit = end < rows ? rosterRow(end).number : i32.MAX_VALUE;
  for (let index = first; index < end; index++) {
    const row = rosterRow(index);
    const emitter = row.emitter;
    admit(emitter);
    let ranked = sortForCamera(emitter);
    if (!ranked && row.number + emitter.count + OVERSHOOT > limit) {
      rankInOrder(emitter);
      ranked = true;
    }
    writeInstances(emitter, 0, emitter.count, row.number, ranked);
  }
}

/** Sorts an emitter as its settings ask, and returns whether they do. */
export function sortForCamera(emitter: Emitter): bool {
  const order = emitter.program.order;
  if (order === Order.none || (order === Order.nearest && !camera().hasEye)) return false;
  sort(emitter, order, true);
  return true;
}

/** Writes an emitter's instances from `first` up to `end` to the outlets, the first of them at `to`. */
export function writeInstances(emitter: Emitter, first: i32, end: i32, to: i32, ranked: bool): void {
  if (outlet(Stream.positionSize).address) {
    if (ranked) writeRankedLooks(emitter, first, end, to);
    else writeLooks(emitter, first, end, to);
    if (!emitter.varies(Column.rotation))
      repeat(outlet(Stream.rotation), to, end - first, load<u32>(emitter.column(Column.rotation)));
    if (!emitter.program.animatesFrames) repeat(outlet(Stream.frame), to, end - first, 0);
  }
  if (outlet(Stream.velocity).address) {
    writeVelocities(emitter, first, end, to, ranked);
    if (ranked && emitter.has(Column.heading)) keepPointing(emitter, first, end, to, true);
  }
  if (outlet(Stream.scale).address | outlet(Stream.orientation).address | outlet(Stream.matrix).address)
    writePoses(emitter, first, end, to, ranked);
  if (outlet(Stream.transform).address) writeTransforms(emitter, to, end - first);
}

/** Opens a tile at the moment shown, and writes its rows and colours. @inline */
function dress(emitter: Emitter, first: i32, end: i32, rows: usize, colors: usize): Tile {
  const isPlain = looksPlain(emitter);
  const tile = isPlain ? openTile(emitter, first, end, false) : openShownTile(emitter, first, end);
  dressOpenTile(tile, isPlain, rows, colors);
  return tile;
}

/** @inline */
function dressOpenTile(tile: Tile, isPlain: bool, rows: usize, colors: usize): void {
  if (isPlain) dressPlainly(tile, rows, colors);
  else dressByModules(tile, rows, colors);
  if (tile.emitter.steered & Steered.tint) tintPacked(tile.emitter, colors, tile.bytes);
}

function dressByModules(tile: Tile, rows: usize, colors: usize): void {
  const emitter = tile.emitter;
  tile.sizeFactors = 0;
  tile.usesPalette = emitter.program.palette !== 0 && !emitter.varies(Column.colorR);
  tile.colors = tile.source(Column.colorR);
  tile.colorStride = tile.stride;
  runOperations(emitter.program.looks, tile);
  if (tile.usesPalette) {
    interleaveWithPalette(tile, rows, colors);
  } else {
    interleave(tile, rows);
    const isOneColor = !emitter.varies(Column.colorR) && tile.colors === tile.source(Column.colorR);
    packColors(colors, tile.colors, tile.colorStride, isOneColor ? VECTOR : tile.bytes);
    if (isOneColor) fill(colors, tile.bytes, v128.load32_splat(colors));
  }
  if (tile.lag > 0) finishRewinding(tile, rows);
}

/** @inline */
function writeLooks(emitter: Emitter, first: i32, end: i32, to: i32): void {
  for (let at = first; at < end; at += TILE_PARTICLES) {
    const offset = (<usize>(to + at - first)) << 2;
    const rows = outlet(Stream.positionSize).address + (offset << 2);
    const tile = dress(emitter, at, end, rows, outlet(Stream.color).address + offset);
    if (writesRotations(emitter)) copy(ink(Stream.rotation) + offset, shownRotations(tile), tile.bytes);
    if (writesFrames(emitter)) copy(ink(Stream.frame) + offset, tempAddress(Shared.frames), tile.bytes);
  }
}

function writeRankedLooks(emitter: Emitter, first: i32, end: i32, to: i32): void {
  const offset = (<usize>to) << 2;
  const count = <u32>(end - first);
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) {
    const rows = tempAddress(0);
    const colors = tempAddress(Shared.touching);
    const tile = dress(emitter, at, emitter.count, rows, colors);
    const ranks = tile.column(Column.spare);
    const rowsOut = outlet(Stream.positionSize).address + (offset << 2);
    const colorsOut = outlet(Stream.color).address + offset;
    const bytes = tile.bytes;
    for (let i: usize = 0; i < bytes; i += 4) {
      const place = load<u32>(ranks + i) - first;
      if (place < count) {
        v128.store(rowsOut + (place << 4), v128.load(rows + (i << 2)));
        store<u32>(colorsOut + (place << 2), load<u32>(colors + i));
      }
    }
    if (writesRotations(emitter)) scatter(tile, ink(Stream.rotation) + offset, shownRotations(tile), first, count);
    if (writesFrames(emitter)) scatter(tile, ink(Stream.frame) + offset, tempAddress(Shared.frames), first, count);
  }
}

function writePoses(emitter: Emitter, first: i32, end: i32, to: i32, ranked: bool): void {
  const scales = outlet(Stream.scale).address;
  const orientations = outlet(Stream.orientation).address;
  const matrices = outlet(Stream.matrix).address;
  const last = ranked ? emitter.count : end;
  for (let at = ranked ? 0 : first; at < last; at += TILE_PARTICLES) {
    const tile = openShownTile(emitter, at, last);
    const next = ranked ? -1 : to + at - first;
    if (ranked || scales | orientations) findPlaces(tile, first, end, to, ranked);
    if (scales | matrices) findScales(tile);
    if (orientations | matrices) findOrientations(tile);
    if (scales) writeWords(scales, posed(Posed.scales), 3, tile.bytes);
    if (orientations) writeOrientations(tile.bytes);
    if (matrices) {
      const colors = tempAddress(Shared.touching);
      dressOpenTile(tile, looksPlain(emitter), tile.temp(0), colors);
      writeMatrices(tile, tile.temp(0), next);
      if (outlet(Stream.linearColor).address) writeLinearColors(colors, tile.bytes, next);
      const bytesOut = outlet(Stream.color).address;
      if (bytesOut && ranked) writeWords(bytesOut, colors, 1, tile.bytes);
      else if (bytesOut) memory.copy(bytesOut + ((<usize>next) << 2), colors, tile.bytes);
    }
  }
  if (matrices) placeMatrices(emitter, to, end - first);
}

function scatter(tile: Tile, out: usize, words: usize, first: u32, count: u32): void {
  const ranks = tile.column(Column.spare);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += 4) {
    const place = load<u32>(ranks + i) - first;
    if (place < count) store<u32>(out + (place << 2), load<u32>(words + i));
  }
}

/** @inline */
function writesRotations(emitter: Emitter): bool {
  return emitter.varies(Column.rotation) && outlet(Stream.rotation).address !== 0;
}

/** @inline */
function writesFrames(emitter: Emitter): bool {
  return emitter.program.animatesFrames && outlet(Stream.frame).address !== 0;
}

/** The address of a stream that is about to be given something other than zeros. @inline */
function ink(stream: Stream): usize {
  outlet(stream).inked = true;
  return outlet(stream).address;
}

/** Gives `count` instances the same word. @inline */
function repeat(out: Outlet, to: i32, count: i32, word: u32): void {
  if (!out.address) return;
  if (word) out.inked = true;
  if (out.inked || !out.wasBlank) fillExactly(out.address + ((<usize>to) << 2), (<usize>count) << 2, word);
}

function fillExactly(address: usize, bytes: usize, word: u32): void {
  if (bytes < VECTOR) {
    for (let i: usize = 0; i < bytes; i += 4) store<u32>(address + i, word);
    return;
  }
  const words = i32x4.splat(word);
  for (let i: usize = 0; i < bytes - VECTOR; i += VECTOR) v128.store(address + i, words);
  v128.store(address + bytes - VECTOR, words);
}

function writeVelocities(emitter: Emitter, first: i32, end: i32, to: i32, ranked: bool): void {
  const out = ink(Stream.velocity) + ((<usize>to) << 4);
  const until = ranked ? emitter.count : end;
  for (let at = ranked ? 0 : first; at < until; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, until, false);
    const x = movementOf(tile);
    const stride = movementStride(tile);
    const bytes = tile.bytes;
    if (ranked) {
      const ranks = tile.column(Column.spare);
      for (let i: usize = 0; i < bytes; i += 4) {
        const place = load<u32>(ranks + i) - first;
        if (place < <u32>(end - first)) v128.store(out + (place << 4), loadPoint(x + i, stride));
      }
    } else {
      const rows = out + ((<usize>(at - first)) << 4);
      for (let i: usize = 0; i < bytes; i += VECTOR)
        storeRows(
          rows + (i << 2),
          v128.load(x + i),
          v128.load(x + stride + i),
          v128.load(x + 2 * stride + i),
          splat(0),
        );
      if (emitter.has(Column.heading)) pointStill(tile, to + at - first);
    }
  }
}

function writeTransforms(emitter: Emitter, to: i32, count: i32): void {
  const frame = shownFrame(emitter);
  const x = transposed(frame.x, frame.y, frame.z, frame.origin, 0);
  const y = transposed(frame.x, frame.y, frame.z, frame.origin, 1);
  const z = transposed(frame.x, frame.y, frame.z, frame.origin, 2);
  const first = ink(Stream.transform) + <usize>to * 3 * VECTOR;
  for (let at = first; at < first + <usize>count * 3 * VECTOR; at += 3 * VECTOR) {
    v128.store(at, x);
    v128.store(at, y, VECTOR);
    v128.store(at, z, 2 * VECTOR);
  }
}
