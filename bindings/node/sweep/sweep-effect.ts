import { availableParallelism } from 'node:os';
import { basename, extname } from 'node:path';
import { badArgument, checkCount, checkFunction, checkNonNegative } from '../../core/checks/arguments.js';
import { suggest } from '../../core/checks/nearest.js';
import { checkEffect, MotesError } from '../../index.js';
import { messageOf } from '../files/errors.js';
import { checkDistinct, checkFileName, chooseFormat } from '../files/names.js';
import { withOutputs } from '../files/output.js';
import { breathe, interruption } from '../process/interruption.js';
import { type Finding, MOST_MAPPED, MOST_REPORTED_RUNS } from '../report/findings.js';
import {
  type BatchOptions,
  checkBatchOptions,
  checkConditions,
  checkUntil,
  type EffectSource,
  loadScene,
  type Scene,
  stepsIn,
} from '../scene/batch-options.js';
import { startTable, TABLE_FORMATS, type TableFormat, type TableWriter } from '../tables/table-writer.js';
import { Grid, MOST_RUNS, type Variations } from './grid.js';
import { Journal } from './journal.js';
import type { Measures, Result } from './measure.js';
import { runInOrder } from './pool.js';
import { RowLayout } from './rows.js';
import type { Fault, Study } from './worker.js';

/**
 * One run of a sweep. The varied settings are under their paths: numbers as they are, and all else as text.
 *
 * | Column | Meaning |
 * | --- | --- |
 * | `count`, `dropped` | Particles alive at the end, and births that did not fit. |
 * | `collisions`, `deaths`, `landed` | Events in the whole run, and particles that landed. |
 * | `centroidX/Y/Z`, `minX/Y/Z`, `maxX/Y/Z` | Of the living at the end. |
 * | `landingXMean`, `landingXStd`, `landingXMin`, `landingXMax` | Of each particle's first collision, triggers apart. |
 * | `landingXMedian`, `landingXP5`, `landingXP95` | Its median, and its 5th and 95th percentiles. |
 * | `landingRadius50` | The radius about the mean landing that holds half of them. |
 * | `hash` | `world.hash()` at the end. It covers the living, so runs that end empty may share one. |
 * | `seconds` | How long the run took to end. |
 * | `hits.NAME` | The collisions with each named collider of the scene. |
 *
 * `landingY`, `landingZ`, `landingDistance` and `landingTime` have the same statistics as `landingX`. Distance is from
 * the origin, in the XZ plane. `Std` divides by n, and percentiles are interpolated as NumPy does. A statistic of no
 * particles is null, as is a plugin's measure that is not a finite number.
 */
export type SweepRow = Measures & {
  /** Its place in the whole sweep, from 0, whichever shard ran it. */
  readonly run: number;
  readonly seed: number;
  readonly [path: string]: number | string | null;
};

/** Options for {@link sweepEffect}. It needs `out`, `report` or `onRow`. */
export interface SweepOptions extends BatchOptions {
  /** The length of each run, to the nearest whole step. */
  readonly seconds: number;
  /** End each run once nothing is alive or to come, with `seconds` as the limit. */
  readonly until?: 'finished';
  /**
   * The values to try for each setting, as in `{ 'emitters[0].drag': [0, 1, 2], 'wind[0]': [0, 5] }`.
   *
   * A path is written as in error messages, or with names, as in `emitters.shell.modules.air.coefficient`. It may also
   * be `wind`, `params.NAME`, a part of either, or a multiplier such as `speedScale`.
   *
   * Seeds change fastest, and then the last path. Every combination is checked before the first
   * run. The limit is ten million runs.
   */
  readonly vary?: Variations;
  /** Runs of each combination, with the seeds `seed`, `seed + 1` and so on. 1 by default. */
  readonly seeds?: number;
  /** Measure only the emitter of this name. */
  readonly emitter?: string;
  /** Threads. By default, one for each core. */
  readonly jobs?: number;
  /** Take only every `count`th run, starting with the one at `index`, which is from 1 to `count`. */
  readonly shard?: { readonly index: number; readonly count: number };
  /**
   * The file for the rows, or `-` for standard output.
   *
   * With a file, finished runs are kept beside it, in `FILE.<digest>.partial`, until the sweep is complete. After an
   * interruption, a failure or a kill, the same call takes them up, with any `jobs`. A change to the effect, the other
   * options, a plugin file or the version of Motes starts afresh. A change to a file that a plugin imports is not
   * noticed.
   */
  readonly out?: string;
  /** By default the extension's, or CSV on standard output. */
  readonly format?: TableFormat;
  /**
   * The file for one self-contained page of charts, for up to 100,000 runs: each measure against each varied setting,
   * and a map of the landings.
   */
  readonly report?: string;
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

const KEYS = ['seconds', 'until', 'report', 'vary', 'seeds', 'emitter', 'jobs', 'shard', 'out', 'format', 'onRow'];
const MOST_JOBS = 1024;

/** Runs every combination of some settings on a pool of threads. The rows and their order never depend on `jobs`. */
export async function sweepEffect(effect: EffectSource, options: SweepOptions): Promise<SweepSummary> {
  checkSweepOptions(options);
  const { vary = {}, seeds = 1, shard = { index: 1, count: 1 }, jobs = availableParallelism(), plugins = [] } = options;
  const { seconds, emitter, out, report, signal, onRow, onProgress } = options;
  const format = out === undefined ? undefined : chooseFormat(out, options.format, TABLE_FORMATS);
  const grid = new Grid(vary);
  if (grid.size * seeds > MOST_RUNS)
    throw badArgument(`at most ${MOST_RUNS.toLocaleString('en-US')} runs in all`, grid.size * seeds, 'vary');
  const scene = await loadScene(effect, options);
  const { definition, conditions, level, dt, seed } = scene;
  checkDistinct({ out, report }, [effect, plugins, level?.files].flat());

  const runs = Math.floor((grid.size * seeds - shard.index) / shard.count) + 1;
  if (report !== undefined && runs > MOST_REPORTED_RUNS)
    throw badArgument(`at most ${MOST_REPORTED_RUNS.toLocaleString('en-US')} runs in a report`, runs, 'report');
  const mapped = report === undefined ? 0 : Math.max(Math.floor(MOST_MAPPED / runs), 1);
  const method = { steps: stepsIn(seconds, dt), untilFinished: options.until === 'finished', emitter, mapped };
  const study: Study = { definition, conditions, level, vary, plugins, dt, ...method };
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

  let journal: Journal | undefined;
  let done = 0;
  try {
    const resumed = await withOutputs(async (open) => {
      const output = format && (await open(out as string));
      const page = report && (await open(report));
      const findings: Finding[] = [];
      let started: { layout: RowLayout; table: TableWriter | undefined } | undefined;
      const start = async (first: Result | undefined) => {
        const layout = new RowLayout(grid, level?.names ?? [], first);
        return { layout, table: output && (await startTable(output, format, layout.columns, signal)) };
      };
      const deliver = async (result: Result) => {
        started ??= await start(result);
        const { layout, table } = started;
        const task = taskAt(done++);
        const cells = layout.cells(task, result);
        await table?.add(1, cells);
        if (out === '-' && format !== 'arrow') await table?.flush();
        if (page) findings.push(layout.finding(task, cells, result));
        onRow?.(Object.fromEntries(layout.columns.map(({ name }, index) => [name, cells[index]])) as SweepRow);
        onProgress?.(done, runs);
      };

      journal = Journal.beside(out, study, { seed, seeds, shard: [shard.index, shard.count] });
      for await (const result of journal?.replay() ?? []) await deliver(result);
      const resumed = done;
      for await (const outcome of runInOrder(study, runs - resumed, (index) => taskAt(resumed + index), jobs, signal)) {
        if ('failure' in outcome) throw inRun(outcome.failure, grid, taskAt(done));
        for (const warning of outcome.warnings) scene.onWarning(new MotesError(warning.code, warning.reason, warning));
        journal?.add(outcome.result);
        await deliver(outcome.result);
      }
      const { layout, table } = started ?? (await start(undefined));
      await table?.end();
      if (page) {
        const { reportPage } = await import('../report/page.js');
        const title = definition.name ?? (typeof effect === 'string' ? basename(effect) : 'A study');
        const names = { settings: grid.columns.map(({ name }) => name), measures: layout.measureNames };
        await page.write(reportPage({ title, dimensions: definition.dimensions ?? 3, ...names, runs: findings }));
      }
      return resumed;
    });
    journal?.remove();
    return { runs, resumed };
  } catch (error) {
    if (!(signal?.aborted && journal && done > 0)) throw error;
    throw interruption(`Finished runs are kept in ${journal.file}. Start the same sweep again to go on from there.`);
  }
}

function checkSweepOptions(options: SweepOptions): void {
  checkBatchOptions(options, KEYS);
  const { seconds, seeds = 1, jobs = 1, shard, out, report, onRow } = options;
  checkNonNegative(seconds, 'seconds');
  checkUntil(options.until);
  if (report !== undefined) checkReportName(report);
  checkCount(seeds, 'seeds', MOST_RUNS);
  checkCount(jobs, 'jobs', MOST_JOBS);
  if (shard !== undefined) {
    checkCount(shard?.count, 'shard');
    checkCount(shard.index, 'shard', shard.count);
  }
  if (onRow !== undefined) checkFunction(onRow, 'onRow');
  else if ((out ?? report) === undefined) throw badArgument("a file's name", out, 'out');
}

/** A name with no extension may be a pipe, but any other extension promises what the page is not. */
function checkReportName(report: string): void {
  checkFileName(report, 'report');
  if (!/^(\.html?)?$/i.test(extname(report)))
    throw badArgument('a name that ends in .html', basename(report), 'report');
}

/** A bad value is found before the first run, not hours in. */
function checkCombination(
  { definition, conditions, modules }: Scene,
  grid: Grid,
  combination: number,
  emitter: string | undefined,
): void {
  const subject = grid.apply({ definition, conditions }, combination);
  const { effect, errors } = checkEffect(subject.definition, { modules });
  try {
    if (!effect) throw errors[0];
    checkConditions(effect, modules, subject.conditions);
  } catch (error) {
    throw new MotesError('invalid-argument', `with ${grid.describe(combination)}: ${messageOf(error)}`, {
      path: 'vary',
    });
  }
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
