import { COLOR_COLUMNS, Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Call, host } from '../abi/host';
import { birthOrder, EventRow, SOURCE_CAPACITY, sourceRow, TILE_PARTICLES, tick } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { fromWorldAxes } from '../motion/placement';
import { copy, mulAdd, splat } from '../simd/lanes';
import { GOLDEN, hash, toUnit } from '../simd/random';
import { firstLane, normalize } from '../simd/vector';
import { Override } from './sources';
import { spawnFromSources } from './spawn';
import { issueTogether, noteScale, skipBirths } from './tickets';

/** Gives birth to `birthOrder().births` particles for each of the first `rows` source rows. */
export function bearFromSources(emitter: Emitter, rows: i32, overrides: u32): void {
  const order = birthOrder();
  const fromEvents = (overrides & Override.origin) !== 0;
  const frame = fromEvents ? emitter.end : emitter.target;
  const first = emitter.count;
  let applied = overrides;
  for (let index = 0; index < rows; index++) {
    const row = sourceRow(index);
    if (fromEvents && !isChosen(emitter, row, overrides)) continue;
    const start = emitter.count;
    if (fromEvents && emitter.program.local) intoLocalSpace(emitter, row, overrides);
    if (row.tag) applied |= Override.tag;
    const times = overrides & Override.path ? planStretch(emitter, row) : 1;
    issueTogether(emitter, order.births * times, emitter.loopTime, 0);
    for (let i = start; i < emitter.count; i++) pointAt(emitter, i, row);
  }
  noteScale(emitter, frame.scale);
  if (applied & Override.tag) emitter.varying |= 1 << Column.tag;
  if (applied & Override.size) emitter.varying |= 1 << Column.size;
  if (applied & Override.color) emitter.varying |= COLOR_COLUMNS;
  if (applied & Override.path) feelTheWorld(emitter);
  const batch = applied & Override.each ? SOURCE_CAPACITY : TILE_PARTICLES;
  for (let at = first; at < emitter.count; at += batch) {
    const end = min(at + batch, emitter.count);
    if (applied & Override.each) fetchRows(emitter, at, end, at - first);
    spawnFromSources(openTile(emitter, at, end, true), frame, applied, order.inheritedShare);
  }
}

/** @inline */
function pointAt(emitter: Emitter, particle: i32, row: EventRow): void {
  store<usize>(emitter.column(Column.spare) + ((<usize>particle) << 2), changetype<usize>(row));
}

/** Gives each of these births a copy of the first row, and has JavaScript fill in the entries from `entry` on. */
function fetchRows(emitter: Emitter, first: i32, end: i32, entry: i32): void {
  for (let i = first; i < end; i++) {
    const row = sourceRow(i - first);
    if (entry === 0) copy(changetype<usize>(row), changetype<usize>(sourceRow(0)), offsetof<EventRow>());
    pointAt(emitter, i, row);
  }
  host(Call.fillSources, emitter.slot, entry, end - first, 0);
}

/** One draw for each parent, and so for its whole path, but one for each of its hits. */
function isChosen(emitter: Emitter, row: EventRow, overrides: u32): bool {
  const order = birthOrder();
  if (overrides & Override.path && row.collider !== order.part) return false;
  if (order.probability >= 1) return true;
  const moment = order.drawsByMoment ? reinterpret<u32>(<f32>row.time) : 0;
  const key = hash(i32x4.splat(emitter.seed + order.salt + row.id * GOLDEN));
  return firstLane(toUnit(hash(i32x4.add(key, i32x4.splat(moment))))) < order.probability;
}

/**
 * Restates a stretch of path on the child's clock, without the births that would be dead already, and returns how
 * many moments are left. The row's id becomes that of its first child.
 */
function planStretch(emitter: Emitter, row: EventRow): f64 {
  const order = birthOrder();
  // Colliders have had their turn in this step, so a child that moved now could pass through one.
  const pace = emitter.meetsColliders ? 0 : emitter.timeScale / order.parentTimeScale;
  const oldest = (order.parentTime - row.time) * pace;
  const gap = <f64>row.lifetime * pace;
  const skipped = oldest > emitter.horizon ? min<f64>(ceil((oldest - emitter.horizon) / gap), row.births) : 0;
  skipBirths(emitter, skipped * order.births);
  row.position = mulAdd(row.normal, splat(<f32>skipped), row.position);
  row.remaining = <f32>min(oldest - skipped * gap, 1e9);
  row.lifetime = <f32>min(gap, 1e9);
  row.id = emitter.nextId;
  return <f64>row.births - skipped;
}

/** A child that was idle has not kept up with the wind. */
function feelTheWorld(emitter: Emitter): void {
  if (emitter.program.followsWind) emitter.wind = fromWorldAxes(emitter, tick().wind);
}

function intoLocalSpace(emitter: Emitter, row: EventRow, overrides: u32): void {
  const normal = emitter.inverse.vector(row.normal);
  row.position = emitter.inverse.point(row.position);
  row.velocity = emitter.inverse.vector(row.velocity);
  row.normal = overrides & Override.path ? normal : normalize(normal);
}
