// What an emitter remembers of its last step, in a world that interpolates. The simulation reads none of it.
//
// Keeping every position would add half to the memory that a light frame goes through. So where nothing but the motion
// step has moved them, an emitter `retraces`: output runs that step backwards. The few particles that were born or met
// the ground are `marked`, and only they have a `previous` row. Being rows, those cost one cache line for four particles.
// Most emitters put off even that, as `unmarked.ts` explains.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Call } from '../abi/host';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { touchList } from '../abi/scratch';
import { openTile, Tile } from '../abi/tile';
import { add, atLeast, copy, fill, mulAdd, pick, splat, storeTransposed, transposed, VECTOR } from '../simd/lanes';
import { firstLane, splatX, splatY, splatZ } from '../simd/vector';
import { retraceFactor, retraceShift } from './retrace';
import { chooseUnmarked, markAll, movesContact } from './unmarked';

const FOUR_MARKS: i32 = -1;

/** Its place in a row. */
const SHARE: usize = 12;

/** As a step begins. `meetsMore` than one level ground, if anything. @inline */
export function chooseRetracing(emitter: Emitter, meetsMore: bool): void {
  const program = emitter.program;
  const isSeenByPlugins = (emitter.calls & (Call.updateHooks | Call.emitHooks)) !== 0;
  const isDisturbed = meetsMore || isSeenByPlugins || program.movers !== null || program.afterMove !== null;
  // Heavier drag leaves too little of a velocity to tell what it was.
  emitter.retraces =
    !isDisturbed && !emitter.lendsVelocities && emitter.substeps === 1 && firstLane(emitter.decay) > 0.25;
  chooseUnmarked(emitter);
}

/** The mark of the tile's first particle. @inline */
export function marksOf(tile: Tile): usize {
  return tile.emitter.optionalColumn(Column.marked).address + <usize>tile.first;
}

/** The first of the four rows of the tile's vector at byte `offset`. @inline */
export function previousRows(tile: Tile, offset: usize): usize {
  return tile.emitter.previousRow(((<usize>tile.first) << 2) + offset);
}

/** The lanes of one vector that are marked. @inline */
export function markedLanes(tile: Tile, offset: usize): v128 {
  return i32x4.extend_low_i16x8_s(v128.load8x8_s(marksOf(tile) + (offset >> 2)));
}

/** The share of the last step that each particle of one vector was alive for. @inline */
export function sharesAt(tile: Tile, offset: usize): v128 {
  const rows = previousRows(tile, offset);
  const a = v128.load(rows);
  const shares = transposed(a, v128.load(rows, VECTOR), v128.load(rows, 2 * VECTOR), v128.load(rows, 3 * VECTOR), 3);
  return pick(markedLanes(tile, offset), shares, splat(1));
}

/** Before a step moves them, or when they are born in one. */
export function notePrevious(tile: Tile): void {
  const emitter = tile.emitter;
  if (emitter.isUnmarked || (!tile.partial && emitter.substep > 0)) return;
  keepTurns(tile);
  fill(marksOf(tile), <usize>tile.count, i32x4.splat(tile.partial ? FOUR_MARKS : 0));
  if (!tile.partial) {
    if (!emitter.retraces) keepAll(tile, splat(1));
    return;
  }
  const spans = tile.column(Column.spare);
  const perSecond = splat(1 / emitter.stepSeconds);
  const later = splat(<f32>(emitter.substeps - 1 - emitter.substep) / <f32>emitter.substeps);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    keep(
      previousRows(tile, i),
      tile.base + i,
      tile.stride,
      atLeast(mulAdd(v128.load(spans + i), perSecond, later), splat(1e-6)),
    );
}

/** For the vectors in the touch list, which a ground may have moved. */
export function noteTouching(tile: Tile, listEnd: usize): void {
  for (let entry = touchList(); entry < listEnd; entry += 4) {
    const offset = load<usize>(entry);
    keep(previousRows(tile, offset), tile.before + offset, tile.beforeStride, splat(1));
    store<i32>(marksOf(tile) + (offset >> 2), FOUR_MARKS);
  }
}

/** These lanes of one vector have jumped, and are shown where they are. */
export function noteJumps(tile: Tile, offset: usize, lanes: v128): void {
  for (let bits = i32x4.bitmask(lanes); bits; bits &= bits - 1) {
    const lane = <usize>ctz(bits);
    store<f32>(previousRows(tile, offset) + lane * VECTOR, 0, SHARE);
    store<i8>(marksOf(tile) + (offset >> 2) + lane, -1);
  }
}

/** Repeats the moves of a removal, from a list of (hole, survivor) byte offsets. */
export function movePrevious(emitter: Emitter, list: usize, pairs: i32): void {
  if (emitter.isUnmarked && !movesContact(emitter)) return;
  markAll(emitter);
  const marks = emitter.optionalColumn(Column.marked).address;
  for (let pair = list; pair < list + ((<usize>pairs) << 3); pair += 8) {
    const hole = load<usize>(pair);
    const survivor = load<usize>(pair, 4);
    const isMarked = load<u8>(marks + (survivor >> 2));
    store<u8>(marks + (hole >> 2), isMarked);
    if (isMarked || !emitter.retraces) v128.store(emitter.previousRow(hole), v128.load(emitter.previousRow(survivor)));
  }
}

/** Gives a row to each particle of one vector that lacks it. */
function retrace(tile: Tile, offset: usize, factor: v128, shift: v128): void {
  const marks = load<i32>(marksOf(tile) + (offset >> 2));
  if (marks === FOUR_MARKS) return;
  const position = tile.base + offset;
  const stride = tile.stride;
  const x = add(v128.load(position), mulAdd(v128.load(position + 3 * stride), factor, splatX(shift)));
  const y = add(v128.load(position + stride), mulAdd(v128.load(position + 4 * stride), factor, splatY(shift)));
  const z = add(v128.load(position + 2 * stride), mulAdd(v128.load(position + 5 * stride), factor, splatZ(shift)));
  const rows = previousRows(tile, offset);
  if (!(marks & 1)) v128.store(rows, transposed(x, y, z, splat(1), 0));
  if (!(marks & (1 << 8))) v128.store(rows, transposed(x, y, z, splat(1), 1), VECTOR);
  if (!(marks & (1 << 16))) v128.store(rows, transposed(x, y, z, splat(1), 2), 2 * VECTOR);
  if (!(marks & (1 << 24))) v128.store(rows, transposed(x, y, z, splat(1), 3), 3 * VECTOR);
}

/** Gives every particle its row, for whoever is about to read them all, or to change velocities. */
export function stopRetracing(emitter: Emitter): void {
  if (!emitter.retraces) return;
  markAll(emitter);
  const factor = retraceFactor(emitter);
  const shift = retraceShift(emitter);
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, emitter.count, false);
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) retrace(tile, i, factor, shift);
  }
  emitter.retraces = false;
}

/** These particles have no past, and are shown where they are. */
export function holdTile(tile: Tile): void {
  keepTurns(tile);
  keepAll(tile, splat(0));
  fill(marksOf(tile), <usize>tile.count, i32x4.splat(FOUR_MARKS));
}

export function holdStill(emitter: Emitter): void {
  if (!emitter.has(Column.previous)) return;
  emitter.substeps = 0;
  emitter.isUnmarked = false;
  for (let at = 0; at < emitter.count; at += TILE_PARTICLES) holdTile(openTile(emitter, at, emitter.count, false));
}

/** @inline */
function keep(rows: usize, positions: usize, stride: usize, shares: v128): void {
  storeTransposed(
    rows,
    VECTOR,
    v128.load(positions),
    v128.load(positions + stride),
    v128.load(positions + 2 * stride),
    shares,
  );
}

function keepAll(tile: Tile, shares: v128): void {
  const rows = previousRows(tile, 0);
  const positions = tile.base;
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) keep(rows + (i << 2), positions + i, stride, shares);
}

/** @inline */
function keepTurns(tile: Tile): void {
  const emitter = tile.emitter;
  const stride = emitter.optionalStride;
  if (emitter.has(Column.previousRotation))
    copy(tile.optional(Column.previousRotation), tile.column(Column.rotation), tile.bytes);
  if (!emitter.has(Column.previousFacing)) return;
  for (let part: usize = 0; part < 4; part++)
    copy(
      tile.optional(Column.previousFacing) + part * stride,
      tile.optional(Column.facing) + part * stride,
      tile.bytes,
    );
}
