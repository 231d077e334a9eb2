import { badArgument, checkCount, checkNonNegative } from '../../core/checks/arguments.js';
import { MotesError } from '../../index.js';
import { tidyNumber } from '../../text/numbers.js';
import { checkDistinct, checkFileName, chooseFormat } from '../files/names.js';
import { type OpenOutput, withOutputs } from '../files/output.js';
import { breathe, interruption } from '../process/interruption.js';
import {
  checkBatchOptions,
  checkUntil,
  type EffectSource,
  loadScene,
  type SimulationOptions,
  stepsIn,
} from '../scene/batch-options.js';
import { Simulation } from '../scene/simulation.js';
import { TABLE_FORMATS, type TableFormat } from '../tables/table-writer.js';
import { chooseAttributes } from './attributes.js';
import { readCheckpoint, resumedScene, writeCheckpoint } from './checkpoint.js';
import { countHits, startEvents } from './events.js';
import { startFrames } from './frames.js';

/** Options for {@link runEffect}. It needs at least one of `out`, `events` and `checkpoint`. */
export interface RunOptions extends SimulationOptions {
  /** When the run ends, counted from the effect's start even when resuming, to the nearest whole step. */
  readonly seconds: number;
  /** End once nothing is alive or to come, with `seconds` as the limit. */
  readonly until?: 'finished';
  /**
   * The file for the particles, or `-` for standard output.
   *
   * A row is one particle at one moment: `time`, `emitter`, `id` and the attributes. `emitter` and `id` together
   * identify a particle, and its place among the rows does not. `size` and the colours are the starting values, before
   * appearance modules.
   */
  readonly out?: string;
  /**
   * By default the extension's, or CSV on standard output.
   *
   * PLY is a binary point cloud, for Blender and Houdini. With `every`, it takes a file for each frame, numbered from 1
   * at `####` or `%04d`, or else before the extension. Positions are always written, as `x`, `y` and `z`, with +Y up.
   * Colours are also written as the bytes `red`, `green`, `blue` and `alpha`. `emitter` is an index, named in the
   * header's comments. `custom.heat` becomes `custom_heat`, and a missing value is 0.
   */
  readonly format?: TableFormat | 'ply';
  /** Write every Nth step, rather than only the last. */
  readonly every?: number;
  /** Names as in `Particles`, `custom.name`, or the groups `position`, `velocity` and `color`. All by default. */
  readonly attributes?: readonly string[];
  /**
   * The file for collisions and deaths, in any format but PLY.
   *
   * A row has `time` (seconds since its emitter started), `event` (`collision` or `death`), `emitter`, `id`, `tag`,
   * `positionX/Y/Z` and `velocityX/Y/Z`. A collision also has `normalX/Y/Z`, `collider` (−1 for a ground) and, with a
   * scene, `colliderName`. Rows are in the order of steps, but are not sorted by time within one.
   */
  readonly events?: string;
  /**
   * The file to save the run's state to, at the end. A run with neither `every` nor `events` also saves it once a
   * minute, and when it is interrupted. A plugin's own variables are not saved.
   */
  readonly checkpoint?: string;
  /**
   * A checkpoint to go on from, with its `dt` and `seed`. Only what comes after it is written. A changed effect, scene,
   * wind or parameter, other plugins or a damaged file is refused.
   */
  readonly resume?: string;
}

/** What {@link runEffect} did. */
export interface RunSummary {
  /** The time at the end. */
  readonly seconds: number;
  /** Steps taken by this call. */
  readonly steps: number;
  /** Alive at the end. */
  readonly particles: number;
  /** Frames in `out`. */
  readonly frames: number;
  /** Rows in `out`. */
  readonly rows: number;
  /** Rows in `events`. */
  readonly events: number;
  /** With a scene, the hits on each named collider in the steps of this call. */
  readonly hits?: Readonly<Record<string, number>>;
  /** `world.hash()` at the end. */
  readonly hash: string;
  /** Particles moved on by one step, for each second spent stepping. */
  readonly particlesPerSecond: number;
}

const KEYS = [
  'seconds',
  'until',
  'out',
  'format',
  'every',
  'attributes',
  'events',
  'checkpoint',
  'resume',
  'modules',
  'providers',
];
const CHECKPOINT_EVERY_MS = 60_000;

/**
 * Simulates an effect, and writes a row for each particle. If it fails, existing tables stay as they were.
 *
 * Rows are written in batches, and the simulation waits for a slow reader, so memory does not grow with the length of a
 * run.
 */
export async function runEffect(effect: EffectSource, options: RunOptions): Promise<RunSummary> {
  const formats = checkRunOptions(effect, options);
  const saved = options.resume === undefined ? undefined : await readCheckpoint(options.resume);
  const loaded = await loadScene(effect, options);
  checkDistinct(
    { out: options.out, events: options.events, checkpoint: options.checkpoint },
    loaded.level?.files ?? [],
  );
  const scene = saved ? resumedScene(loaded, options, saved) : loaded;

  const { seconds, every } = options;
  const [first, last] = [saved?.steps ?? 0, stepsIn(seconds, scene.dt)];
  if (last < first)
    throw badArgument(`a time at or after the checkpoint's ${tidyNumber(first * scene.dt)} s`, seconds, 'seconds');
  if (every && every > last) throw badArgument(`at most the run's ${last} steps`, every, 'every');

  const simulation = new Simulation(scene);
  try {
    if (saved) simulation.world.restore(saved.snapshot);
    return await withOutputs((open) => record(simulation, { ...options, formats, first, last }, open));
  } finally {
    simulation.world.dispose();
  }
}

function checkRunOptions(effect: EffectSource, options: RunOptions) {
  checkBatchOptions(options, KEYS);
  const { seconds, out, format, every, events, checkpoint, resume, plugins = [] } = options;
  checkNonNegative(seconds, 'seconds');
  checkUntil(options.until);
  if (every !== undefined) checkCount(every, 'every');
  if (resume !== undefined) checkFileName(resume, 'resume');
  if (checkpoint === '-') throw badArgument("a file's name", checkpoint, 'checkpoint');
  if ((out ?? events ?? checkpoint) === undefined)
    throw new MotesError('invalid-argument', 'name a file for the particles, or - for standard output.', {
      path: 'out',
    });
  checkDistinct({ out, events, checkpoint }, [effect, plugins].flat());
  checkDistinct({ out, events }, [resume]);
  const formats = {
    out: out === undefined ? undefined : chooseFormat(out, format, [...TABLE_FORMATS, 'ply'] as const),
    events:
      events === undefined
        ? undefined
        : chooseFormat(events, out === undefined ? format : undefined, TABLE_FORMATS, 'events'),
  };
  if (formats.out === 'ply' && out === '-' && every)
    throw badArgument("a file's name, since PLY takes a file for each frame", out, 'out');
  return formats;
}

interface Plan extends RunOptions {
  readonly formats: ReturnType<typeof checkRunOptions>;
  /** Steps already taken, and steps taken by the end. */
  readonly first: number;
  readonly last: number;
}

async function record(simulation: Simulation, plan: Plan, open: OpenOutput): Promise<RunSummary> {
  const { effect, world, scene } = simulation;
  const { out = '', every, formats, first, signal, onProgress } = plan;
  const attributes = chooseAttributes(plan.attributes, effect, scene.modules);
  const frames =
    formats.out &&
    (await startFrames(effect, { out, format: formats.out, attributes, series: Boolean(every) }, open, signal));
  const events =
    formats.events && (await startEvents(simulation, await open(plan.events as string), formats.events, signal));
  const checkpoint = plan.checkpoint && (await open(plan.checkpoint));
  // Rows on the way would be lost with the unfinished files, and a resumed run would not write them again.
  const saveOnTheWay = (frames && every) || events ? undefined : checkpointer(simulation, plan.checkpoint);

  const written = { frames: 0, rows: 0 };
  const writeFrame = async (frame: number, step: number) => {
    if (!frames) return;
    await frames.write(frame, tidyNumber(step * scene.dt));
    written.frames++;
    written.rows += world.particleCount;
  };
  const hits = countHits(simulation);
  let last = first;
  while (last < plan.last && !(plan.until && effect.finished)) {
    const step = ++last;
    simulation.step();
    await events?.write();
    if (every && step % every === 0) await writeFrame(step / every, step);
    onProgress?.(step - first, plan.last - first);
    await (saveOnTheWay ? saveOnTheWay(step) : breathe(signal));
  }
  if (plan.until) simulation.warnIfUnfinished();
  if (!every) await writeFrame(1, last);
  await frames?.end();
  const eventRows = (await events?.end()) ?? 0;
  if (checkpoint) await writeCheckpoint(checkpoint, simulation, last);
  return {
    seconds: tidyNumber(last * scene.dt),
    steps: last - first,
    particles: world.particleCount,
    ...written,
    events: eventRows,
    ...(hits && { hits: hits() }),
    hash: world.hash(),
    particlesPerSecond: simulation.particlesPerSecond,
  };
}

/** Called after each step, it saves the run once a minute, and when it is interrupted. */
function checkpointer(simulation: Simulation, file: string | undefined): ((step: number) => Promise<void>) | undefined {
  if (file === undefined) return undefined;
  const { signal, dt } = simulation.scene;
  let savedAt = performance.now();
  return async (step) => {
    await breathe(undefined);
    const stopping = signal?.aborted;
    if (!stopping && performance.now() - savedAt < CHECKPOINT_EVERY_MS) return;
    await withOutputs(async (open) => writeCheckpoint(await open(file), simulation, step));
    savedAt = performance.now();
    if (stopping)
      throw interruption(`The run can be resumed from ${file}, which holds its state at ${tidyNumber(step * dt)} s.`);
  };
}
