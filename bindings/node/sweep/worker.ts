// What each thread of a sweep's pool runs. It is bundled on its own, as dist/sweep-worker.js.
import { workerData } from 'node:worker_threads';
import { type EffectDefinition, MotesError, type MotesErrorCode } from '../../index.js';
import { messageOf } from '../files/errors.js';
import { loadPlugins, type Plugins } from '../scene/plugins.js';
import { Grid, type Variations } from './grid.js';
import { type MeasureCells, measureRun } from './measure.js';

/** What all the runs share. */
export interface Study {
  readonly definition: EffectDefinition;
  readonly vary: Variations;
  readonly plugins: readonly string[];
  readonly dt: number;
  readonly steps: number;
  readonly emitter: string | undefined;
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

export type Outcome =
  { readonly cells: MeasureCells; readonly warnings: readonly Fault[] } | { readonly failure: Fault };

let prepared: { readonly grid: Grid; readonly plugins: Plugins } | undefined;

export default async function perform({ combination, seed }: Task): Promise<Outcome> {
  // The pool puts its own data first.
  const { definition, vary, plugins, dt, steps, emitter }: Study = workerData[1];
  // A thread that just ends is never reported by the pool, which would wait for it for ever.
  process.exit = refuseToExit;
  try {
    prepared ??= { grid: new Grid(vary), plugins: await loadPlugins(plugins) };
    const warnings: Fault[] = [];
    const onWarning = (warning: MotesError) => warnings.push(toFault(warning));
    const scene = {
      ...prepared.plugins,
      definition: prepared.grid.apply(definition, combination),
      dt,
      seed,
      onWarning,
    };
    return { cells: measureRun(scene, steps, emitter), warnings };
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
