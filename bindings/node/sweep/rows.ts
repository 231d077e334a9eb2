import { MotesError } from '../../index.js';
import type { Finding } from '../report/findings.js';
import type { Column } from '../tables/columns.js';
import type { Grid } from './grid.js';
import { measureColumns, type Result } from './measure.js';

export interface Run {
  readonly run: number;
  readonly combination: number;
  readonly seed: number;
}

/** The shape of a sweep's rows. The first run says which columns its plugins add. */
export class RowLayout {
  readonly columns: readonly Column[];
  /** The places of the measures that are numbers. */
  readonly #measures: readonly number[];
  readonly #grid: Grid;
  readonly #ownNames: readonly string[];

  constructor(grid: Grid, colliderNames: readonly string[], first: Result | undefined) {
    const leading: Column[] = [{ name: 'run', type: 'uint32' }, ...grid.columns, { name: 'seed', type: 'float64' }];
    this.#grid = grid;
    this.#ownNames = first?.own.map(([name]) => name) ?? [];
    this.columns = [
      ...leading,
      ...measureColumns(colliderNames),
      ...this.#ownNames.map((name) => ({ name, type: 'float64' }) as const),
    ];
    this.#measures = [...this.columns.keys()].filter((at) => at >= leading.length && this.columns[at].type !== 'text');
    const names = this.columns.map(({ name }) => name);
    const taken = names.find((name, index) => names.indexOf(name) < index);
    if (taken !== undefined)
      throw new MotesError(
        'callback-failed',
        `a plugin's measure gives "${taken}", which is a column already. Rename it.`,
      );
  }

  get measureNames(): string[] {
    return this.#measures.map((at) => this.columns[at].name);
  }

  finding({ combination, seed }: Run, cells: readonly unknown[], { landings }: Result): Finding {
    const measures = this.#measures.map((at) => cells[at] as number | null);
    return { seed, settings: this.#grid.cells(combination), measures, landings };
  }

  cells({ run, combination, seed }: Run, { cells, own }: Result): (number | string | null)[] {
    const values = new Map(own);
    const stray = own.find(([name]) => !this.#ownNames.includes(name));
    if (stray) {
      const reason = `a plugin's measure gives "${stray[0]}" in run ${run}, and not in the first. Give it in every run, as null where it has no value.`;
      throw new MotesError('callback-failed', reason);
    }
    return [
      run,
      ...this.#grid.cells(combination),
      seed,
      ...cells,
      ...this.#ownNames.map((name) => values.get(name) ?? null),
    ];
  }
}
