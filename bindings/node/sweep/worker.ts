// What each thread of a sweep's pool runs. It is bundled on its own, as dist/sweep-worker.js.
import { workerData } from 'node:worker_threads';
import { MotesError, type MotesErrorCode } from '../../index.js';
import { messageOf } from '../files/errors.js';
import type { Level } from '../level/level.js';
import { type LoadedPlugins, loadWithMeasures } from '../scene/plugins.js';
import { Grid, type Subject, type Variations } from './grid.js';
import { type Method, measureRun, type Result } from './measure.js';

/** What all the runs share. */
export interface Study extends Subject, Method {
  readonly level: Level | undefined;
  readonly vary: Variations;
  readonly plugins: readonly string[];
  readonly dt: number;
}

export interface Task {
  readonly combination: number;
  readonly seed: number;
}

/** An error loses its class and its fields on the way between threads. */
export interface Fault {
  readonly code: MotesErrorCode;
  readonly reason: string;
  readonly path: string;
}

export type Outcome = { readonly result: Result; readonly warnings: readonly Fault[] } | { readonly failure: Fault };

let prepared: { readonly grid: Grid; readonly plugins: LoadedPlugins } | undefined;

export default async function perform({ combination, seed }: Task): Promise<Outcome> {
  // The pool puts its own data first.
  const study: Study = workerData[1];
  const { vary, plugins, level, dt } = study;
  // A thread that just ends is never reported by the pool, which would wait for it for ever.
  process.exit = refuseToExit;
  try {
    prepared ??= { grid: new Grid(vary), plugins: await loadWithMeasures(plugins) };
    const warnings: Fault[] = [];
    const onWarning = (warning: MotesError) => warnings.push(toFault(warning));
    const scene = {
      ...prepared.plugins,
      ...prepared.grid.apply({ definition: study.definition, conditions: study.conditions }, combination),
      level,
      dt,
      seed,
      onWarning,
    };
    return { result: await measureRun(scene, study, prepared.grid.byPath(combination)), warnings };
  } catch (error) {
    return { failure: toFault(error) };
  }
}

function refuseToExit(): never {
  throw new Error('it called process.exit');
}

function toFault(error: unknown): Fault {
  const { code, reason, path } =
    error instanceof MotesError ? error : new MotesError('callback-failed', messageOf(error));
  return { code, reason, path };
}
