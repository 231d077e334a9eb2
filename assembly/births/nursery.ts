// A small emitter has a birth or two in a step, and spawning costs as much for one as for a full vector, many times
// over. So the tickets of emitters that share a program are copied side by side, spawned together, and dealt back.

import { Column } from '../abi/columns';
import { EMITTER_BYTES, Emitter } from '../abi/emitter';
import { rosterRow } from '../abi/mailboxes';
import { NURSERY_PARTICLES, NURSERY_STRIDE, nurseryAddress, TILE_BYTES, tempAddress } from '../abi/scratch';
import { openTile, Shared, Tile } from '../abi/tile';
import { copy, splat, VECTOR } from '../simd/lanes';
import { intoWorld, swingIntoWorld } from './into-world';
import { unmirror } from './mirror';
import { setOff, shape } from './spawn';
import { newbornBytes, nursedList } from './steered';

/** With more births than this, an emitter fills its own vectors well enough. */
const MOST_NURSED: i32 = 32;

/** The columns that spawning leaves as the tickets had them. */
const UNCHANGED: u32 = (1 << Column.age) | (1 << Column.id);

/** Spawns the newborns of the roster's rows from `first` to `end`, where that pays, and marks their emitters `nursed`. */
export function nurse(first: i32, end: i32): void {
  const nursery = changetype<Emitter>(nurseryAddress());
  nursery.program = rosterRow(first).emitter.program;
  nursery.columns = nurseryAddress() + EMITTER_BYTES;
  nursery.stride = NURSERY_STRIDE;
  nursery.optional = 0;
  // Each round takes as many emitters as fit.
  const list = nursedList();
  for (let row = first; row < end; ) {
    let listEnd = list;
    let count = 0;
    let varying: u32 = 0;
    let arePlaced = false;
    for (; row < end && count <= NURSERY_PARTICLES - MOST_NURSED; row++) {
      const emitter = rosterRow(row).emitter;
      const born = emitter.count - emitter.firstBorn;
      if (born > 0 && born <= MOST_NURSED && !emitter.has(Column.meshPose)) {
        takeTickets(nursery.columns + ((<usize>count) << 2), emitter);
        store<usize>(listEnd, changetype<usize>(emitter));
        listEnd += 4;
        count += born;
        varying |= emitter.varying;
        if (emitter.moving || !emitter.atOrigin) arePlaced = true;
      }
    }
    if (count === 0) return;
    nursery.varying = varying;
    const tile = openTile(nursery, 0, count, true);
    shape(tile);
    setOff(tile, arePlaced && !nursery.program.local ? placeEach(tile, list, listEnd) : 0);
    dealBack(tile, list, listEnd);
  }
}

/** @inline */
function takeTickets(to: usize, emitter: Emitter): void {
  const from = emitter.column(Column.age) + ((<usize>emitter.firstBorn) << 2);
  const stride = emitter.stride;
  const bytes = newbornBytes(emitter);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(to + i, v128.load(from + i), <usize>Column.age * NURSERY_STRIDE);
    v128.store(to + i, v128.load(from + stride + i), <usize>Column.ageRate * NURSERY_STRIDE);
    v128.store(to + i, v128.load(from + 2 * stride + i), <usize>Column.seed * NURSERY_STRIDE);
  }
}

/** Takes each emitter's newborns into the world by its own frame, and returns the column of their scales. */
function placeEach(tile: Tile, list: usize, listEnd: usize): usize {
  const offsets = tempAddress(Shared.before);
  const scales = tile.temp(2);
  for (let column = 0; column < 6; column++)
    copy(offsets + <usize>column * TILE_BYTES, tile.column(column), tile.bytes);
  let at: usize = 0;
  for (let entry = list; entry < listEnd; entry += 4) {
    const emitter = changetype<Emitter>(load<usize>(entry));
    const bytes = newbornBytes(emitter);
    const to = tile.base + at;
    if (emitter.moving) {
      const spans = emitter.column(Column.spare) + ((<usize>emitter.firstBorn) << 2);
      swingIntoWorld(emitter, spans, to, NURSERY_STRIDE, offsets + at, TILE_BYTES, scales + at, bytes);
    } else if (!emitter.atOrigin) {
      intoWorld(emitter.end, emitter.end.origin, to, NURSERY_STRIDE, offsets + at, TILE_BYTES, scales + at, bytes);
    } else {
      // Not even the identity is applied, which would turn −0 into 0, and so make the bits depend on the neighbours.
      for (let column: usize = 0; column < 6; column++)
        copy(to + column * NURSERY_STRIDE, offsets + at + column * TILE_BYTES, bytes);
      for (let i: usize = 0; i < bytes; i += VECTOR) v128.store(scales + at + i, splat(1));
    }
    unmirror(emitter.end, to + 3 * NURSERY_STRIDE, NURSERY_STRIDE, bytes);
    at += bytes;
  }
  return scales;
}

function dealBack(tile: Tile, list: usize, listEnd: usize): void {
  let from = tile.base;
  for (let entry = list; entry < listEnd; entry += 4) {
    const emitter = changetype<Emitter>(load<usize>(entry));
    const to = emitter.columns + ((<usize>emitter.firstBorn) << 2);
    const stride = emitter.stride;
    const bytes = newbornBytes(emitter);
    const varying = emitter.varying & ~UNCHANGED;
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      for (let columns = varying; columns; columns &= columns - 1) {
        const column = <usize>ctz(columns);
        v128.store(to + column * stride + i, v128.load(from + column * NURSERY_STRIDE + i));
      }
    }
    if (!emitter.program.local) unmirror(emitter.end, to + 3 * stride, stride, bytes);
    emitter.nursed = true;
    from += bytes;
  }
}
