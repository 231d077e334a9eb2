import { availableParallelism } from 'node:os';
import { badArgument, checkCount, checkFunction, checkNonNegative } from '../../core/checks/arguments.js';
import { suggest } from '../../core/checks/nearest.js';
import { checkEffect, MotesError } from '../../index.js';
import { checkDistinct, chooseFormat } from '../files/names.js';
import { withOutputs } from '../files/output.js';
import { breathe, interruption } from '../process/interruption.js';
import {
  type BatchOptions,
  checkBatchOptions,
  type EffectSource,
  loadScene,
  type Scene,
  stepsIn,
} from '../scene/batch-options.js';
import type { Column } from '../tables/columns.js';
import { startTable, TABLE_FORMATS, type TableFormat } from '../tables/table-writer.js';
import { Grid, MOST_RUNS, type Variations } from './grid.js';
import { Journal } from './journal.js';
import { MEASURE_COLUMNS, type MeasureCells, type Measures } from './measure.js';
import { runInOrder } from './pool.js';
import type { Fault, Study } from './worker.js';

/** One run of a sweep. The varied settings are under their paths: numbers as they are, and all else as text. */
export type SweepRow = Measures & {
  /** Its place in the whole sweep, from 0, whichever shard ran it. */
  readonly run: number;
  readonly seed: number;
  readonly [path: string]: number | string | null;
};

/** Options for {@link sweepEffect}. It needs `out`, `onRow` or both. */
export interface SweepOptions extends BatchOptions {
  /** The length of each run, to the nearest whole step. */
  readonly seconds: number;
  /** The values to try for each setting, as in `{ 'emitters[0].drag': [0, 1, 2] }`. */
  readonly vary?: Variations;
  /** Runs of each combination, with the seeds `seed`, `seed + 1` and so on. 1 by default. */
  readonly seeds?: number;
  /** Measure only the emitter of this name. */
  readonly emitter?: string;
  /** Threads. By default, one for each core. */
  readonly jobs?: number;
  /** Take only every `count`th run. `index` is from 1 to `count`. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** The file for the rows, or `-` for standard output. With a file, an interrupted sweep resumes. */
  readonly out?: string;
  /** By default the extension's, or CSV on standard output. */
  readonly format?: TableFormat;
  /** Hears each row, in order. */
  readonly onRow?: (row: SweepRow) => void;
}

/** What {@link sweepEffect} did. */
export interface SweepSummary {
  /** Rows: the runs of this shard. */
  readonly runs: number;
  /** How many of them an earlier, interrupted call had finished. */
  readonly resumed: number;
}

const KEYS = ['seconds', 'vary', 'seeds', 'emitter', 'jobs', 'shard', 'out', 'format', 'onRow'];
const MOST_JOBS = 1024;

/** Runs every combination of some settings on a pool of threads. The rows and their order never depend on `jobs`. */
export async function sweepEffect(effect: EffectSource, options: SweepOptions): Promise<SweepSummary> {
  checkSweepOptions(effect, options);
  const { vary = {}, seeds = 1, shard = { index: 1, count: 1 }, jobs = availableParallelism(), plugins = [] } = options;
  const { seconds, emitter, out, signal, onRow, onProgress } = options;
  const format = out === undefined ? undefined : chooseFormat(out, options.format, TABLE_FORMATS);
  const grid = new Grid(vary);
  if (grid.size * seeds > MOST_RUNS)
    throw badArgument(`at most ${MOST_RUNS.toLocaleString('en-US')} runs in all`, grid.size * seeds, 'vary');
  const scene = await loadScene(effect, options);
  const { definition, dt, seed } = scene;
  const study: Study = { definition, vary, plugins, dt, steps: stepsIn(seconds, dt), emitter };

  const runs = Math.floor((grid.size * seeds - shard.index) / shard.count) + 1;
  const taskAt = (index: number) => {
    const run = shard.index - 1 + index * shard.count;
    return { run, combination: Math.floor(run / seeds), seed: seed + (run % seeds) };
  };
  for (let index = 0; index < runs; index++) {
    const { combination } = taskAt(index);
    if (index === 0 || combination !== taskAt(index - 1).combination)
      checkCombination(scene, grid, combination, emitter);
    await breathe(signal);
  }

  const columns: Column[] = [
    { name: 'run', type: 'uint32' },
    ...grid.columns,
    { name: 'seed', type: 'float64' },
    ...MEASURE_COLUMNS,
  ];
  let journal: Journal | undefined;
  let done = 0;
  try {
    const resumed = await withOutputs(async (open) => {
      const table = format && (await startTable(await open(out as string), format, columns, signal));
      const deliver = async (measures: MeasureCells) => {
        const task = taskAt(done++);
        const cells = [task.run, ...grid.cells(task.combination), task.seed, ...measures];
        await table?.add(1, cells);
        if (out === '-' && format !== 'arrow') await table?.flush();
        onRow?.(Object.fromEntries(columns.map(({ name }, index) => [name, cells[index]])) as SweepRow);
        onProgress?.(done, runs);
      };

      journal = Journal.beside(out, study, { seed, seeds, shard: [shard.index, shard.count] });
      for await (const measures of journal?.replay() ?? []) await deliver(measures);
      const resumed = done;
      for await (const outcome of runInOrder(study, runs - resumed, (index) => taskAt(resumed + index), jobs, signal)) {
        if ('failure' in outcome) throw inRun(outcome.failure, grid, taskAt(done));
        for (const warning of outcome.warnings) scene.onWarning(new MotesError(warning.code, warning.reason, warning));
        journal?.add(outcome.cells);
        await deliver(outcome.cells);
      }
      await table?.end();
      return resumed;
    });
    journal?.remove();
    return { runs, resumed };
  } catch (error) {
    if (!(signal?.aborted && journal && done > 0)) throw error;
    throw interruption(`Finished runs are kept in ${journal.file}. Start the same sweep again to go on from there.`);
  }
}

function checkSweepOptions(effect: EffectSource, options: SweepOptions): void {
  checkBatchOptions(options, KEYS);
  const { seconds, seeds = 1, jobs = 1, shard, out, onRow, plugins = [] } = options;
  checkNonNegative(seconds, 'seconds');
  checkCount(seeds, 'seeds', MOST_RUNS);
  checkCount(jobs, 'jobs', MOST_JOBS);
  if (shard !== undefined) {
    checkCount(shard?.count, 'shard');
    checkCount(shard.index, 'shard', shard.count);
  }
  if (onRow !== undefined) checkFunction(onRow, 'onRow');
  else if (out === undefined) throw badArgument("a file's name", out, 'out');
  checkDistinct({ out }, [effect, plugins].flat());
}

/** A bad value is found before the first run, not hours in. */
function checkCombination(
  { definition, modules }: Scene,
  grid: Grid,
  combination: number,
  emitter: string | undefined,
): void {
  const { effect, errors } = checkEffect(grid.apply(definition, combination), { modules });
  if (!effect)
    throw new MotesError('invalid-argument', `with ${grid.describe(combination)}: ${errors[0].message}`, {
      path: 'vary',
    });
  const names = effect.emitters.map(({ name }, index) => name ?? String(index));
  if (emitter !== undefined && !names.includes(emitter))
    throw new MotesError('invalid-argument', `no emitter is named "${emitter}". ${suggest(String(emitter), names)}`, {
      path: 'emitter',
    });
}

function inRun(
  { code, reason, path }: Fault,
  grid: Grid,
  task: { run: number; combination: number; seed: number },
): MotesError {
  const error = new MotesError(code, reason, { path });
  const settings = [grid.describe(task.combination), `seed ${task.seed}`].filter(Boolean).join(', ');
  error.message = `run ${task.run} (${settings}) failed: ${error.message}`;
  return error;
}
