import { COLOR_COLUMNS, Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { birthOrder, EventRow, sourceRow, TILE_PARTICLES } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { normalize } from '../simd/vector';
import { Override } from './sources';
import { spawnFromSources } from './spawn';
import { issueTogether, noteScale } from './tickets';

/** Gives birth to `birthOrder().births` particles for each of the first `rows` source rows. */
export function bearFromSources(emitter: Emitter, rows: i32, overrides: u32): void {
  const fromEvents = (overrides & Override.origin) !== 0;
  const frame = fromEvents ? emitter.end : emitter.target;
  const first = emitter.count;
  let applied = overrides;
  for (let index = 0; index < rows; index++) {
    const row = sourceRow(index);
    const start = emitter.count;
    if (fromEvents && emitter.program.local) intoLocalSpace(emitter, row);
    if (row.tag) applied |= Override.tag;
    issueTogether(emitter, birthOrder().births, emitter.loopTime, 0);
    for (let i = start; i < emitter.count; i++)
      store<usize>(emitter.column(Column.spare) + ((<usize>i) << 2), changetype<usize>(row));
  }
  noteScale(emitter, frame.scale);
  if (applied & Override.tag) emitter.varying |= 1 << Column.tag;
  if (applied & Override.color) emitter.varying |= COLOR_COLUMNS;
  for (let at = first; at < emitter.count; at += TILE_PARTICLES) {
    spawnFromSources(openTile(emitter, at, emitter.count, true), frame, applied, birthOrder().inheritedShare);
  }
}

function intoLocalSpace(emitter: Emitter, row: EventRow): void {
  row.position = emitter.inverse.point(row.position);
  row.velocity = emitter.inverse.vector(row.velocity);
  row.normal = normalize(emitter.inverse.vector(row.normal));
}
