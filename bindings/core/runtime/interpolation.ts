import type { CompiledEmitter } from '../definition/program.js';
import { type ColumnNeed, optionalColumn } from '../memory/columns.js';
import { Column } from '../memory/generated/layout.js';

/** What an emitter must keep of the step before, in a world that interpolates. */
export function previousColumns({ columns, varying }: CompiledEmitter): ColumnNeed[] {
  const kept = [Column.previous, Column.marked];
  if (varying & (1 << Column.rotation)) kept.push(Column.previousRotation);
  if (columns.some(({ row }) => row?.id === Column.facing)) kept.push(Column.previousFacing);
  return kept.map((column) => optionalColumn(column));
}
