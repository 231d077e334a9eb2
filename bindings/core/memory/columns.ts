// The table of columns in assembly/abi/columns.ts, which says what each trait means, as the bindings use it.
import { type Column, ColumnTable, FIRST_OPTIONAL } from './generated/layout.js';

export type { ColumnViews } from './generated/layout.js';

export type ColumnName = keyof typeof ColumnTable;

export interface ColumnRow {
  readonly name: ColumnName;
  readonly id: Column;
  readonly width: number;
  /** `particles` offers it. */
  readonly view: boolean;
  readonly saved: boolean;
  readonly carried: boolean;
  readonly whole: boolean;
  readonly drawn?: boolean;
  readonly store?: boolean;
  readonly default: number;
}

export const COLUMNS: readonly ColumnRow[] = /* @__PURE__ */ Object.entries(ColumnTable).map(([name, tags]) => {
  const { id, view = false, saved = view, carried = saved, whole = false, ...rest }: Partial<ColumnRow> = tags;
  return { name: name as ColumnName, id: id as Column, width: 1, default: 0, ...rest, view, saved, carried, whole };
});

/** The saved columns that every emitter has. */
export const COMMON_COLUMNS = /* @__PURE__ */ COLUMNS.filter(({ id, saved }) => saved && id < FIRST_OPTIONAL);

/** A row of the table that a module asks for or, with no `row`, an attribute that a plugin adds. */
export interface ColumnNeed {
  readonly name: string;
  readonly width: number;
  readonly row?: ColumnRow;
}

/** For a module's `columns`. */
export function optionalColumn(id: Column, width = COLUMNS[id].width): ColumnNeed {
  return { name: COLUMNS[id].name, width, row: COLUMNS[id] };
}

export function customColumn(name: string): ColumnNeed {
  return { name, width: 1 };
}
