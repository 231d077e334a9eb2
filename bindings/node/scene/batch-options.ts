// What the batch functions have in common.

import {
  badArgument,
  checkFunction,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkSeed,
} from '../../core/checks/arguments.js';
import {
  type AddOptions,
  type CollisionProvider,
  checkEffect,
  type EffectDefinition,
  MotesError,
  ParticleWorld,
  type PluginModule,
  type Point,
} from '../../index.js';
import type { Level } from '../level/level.js';
import type { SceneDefinition } from '../level/load-level.js';
import { addUnder, type Conditions, readConditions } from './conditions.js';
import { loadEffect } from './load-effect.js';
import { type LoadedPlugins, loadWithMeasures } from './plugins.js';

/**
 * A definition, or what the command takes: a file, a preset's name, or `-` for standard input.
 *
 * A file hides a preset of the same name. Its text may be UTF-8 or UTF-16, with or without a byte-order mark, or
 * Windows-1252.
 */
export type EffectSource = EffectDefinition | string;

/**
 * What every batch function takes.
 *
 * Outputs are written as `.motes-*.tmp` in their folder, which is made if it is missing, and renamed once all are
 * complete. Only a process that is killed outright leaves such a file behind. An output that would replace one of the
 * inputs, a texture included, is refused.
 */
export interface BatchOptions {
  /** The length of a step, in seconds. 1/60 by default. */
  readonly dt?: number;
  /** The effect's seed. 0 by default. */
  readonly seed?: number;
  /** The world's wind, which emitters with `followWind` feel. */
  readonly wind?: Point;
  /** Values for the effect's parameters. */
  readonly params?: AddOptions['params'];
  /** A level for emitters with `providers` on to hit: a scene file, or what one holds. */
  readonly scene?: string | SceneDefinition;
  /**
   * JavaScript files that export plugin modules and collision providers (by name, by default or in a list), and a
   * sweep's `measure`.
   */
  readonly plugins?: readonly string[];
  /** Stops the work, which then rejects with the code `interrupted`. */
  readonly signal?: AbortSignal;
  /** Hears how much is done, of how much. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Hears each warning once. By default, they go to `console.warn`. */
  readonly onWarning?: (warning: MotesError) => void;
}

/** What the batch functions that simulate on the calling thread take. */
export interface SimulationOptions extends BatchOptions {
  /** Plugin modules to register, beside those in `plugins`. */
  readonly modules?: readonly PluginModule[];
  /** Collision providers to add, beside those in `plugins`. */
  readonly providers?: readonly CollisionProvider[];
}

/** All that it takes to start a simulation. */
export interface Scene extends LoadedPlugins {
  readonly definition: EffectDefinition;
  readonly conditions: Conditions;
  readonly level: Level | undefined;
  readonly dt: number;
  readonly seed: number;
  readonly signal?: AbortSignal;
  readonly onWarning: (warning: MotesError) => void;
}

const BATCH_KEYS = ['dt', 'seed', 'wind', 'params', 'scene', 'plugins', 'signal', 'onProgress', 'onWarning'];
const MOST_STEPS = 1e12;

/** @param ownKeys - The function's other options. */
export function checkBatchOptions(options: BatchOptions, ownKeys: readonly string[]): void {
  checkOptions(options ?? null, [...ownKeys, ...BATCH_KEYS]);
  const { dt, seed, signal, onProgress, onWarning } = options;
  if (dt !== undefined) checkPositive(dt, 'dt');
  if (dt !== undefined && dt < 1e-6) throw badArgument('at least a microsecond', dt, 'dt');
  checkSeed(seed);
  if (signal !== undefined && !(signal instanceof AbortSignal)) throw badArgument('an AbortSignal', signal, 'signal');
  if (onProgress !== undefined) checkFunction(onProgress, 'onProgress');
  if (onWarning !== undefined) checkFunction(onWarning, 'onWarning');
}

export function checkUntil(until: unknown): void {
  if (until !== undefined && until !== 'finished') throw badArgument('"finished"', until, 'until');
}

export async function loadScene(source: EffectSource, options: SimulationOptions): Promise<Scene> {
  const { dt = 1 / 60, seed = 0, plugins = [], modules: given = [], providers = [], signal } = options;
  for (const [name, list] of Object.entries({ modules: given, providers })) {
    if (!Array.isArray(list)) throw badArgument('a list', list, name);
  }
  const loaded = await loadWithMeasures(plugins);
  const modules = [...given, ...loaded.modules];
  const definition =
    typeof source === 'string' ? await loadEffect(source, { modules, signal }) : checked(source, modules);
  const conditions = readConditions(options);
  checkConditions(definition, modules, conditions);
  const level =
    options.scene === undefined
      ? undefined
      : await (await import('../level/load-level.js')).loadLevel(options.scene, signal);
  return {
    definition,
    conditions,
    level,
    measures: loaded.measures,
    modules,
    providers: [...providers, ...loaded.providers],
    dt,
    seed,
    signal,
    onWarning: once(options.onWarning),
  };
}

/** Parameters and multipliers are checked by adding the effect, here with no emitter, so that nothing is simulated. */
export function checkConditions(
  definition: EffectDefinition,
  modules: readonly PluginModule[],
  conditions: Conditions,
): void {
  if (Object.keys(conditions).length === 0) return;
  const world = new ParticleWorld({ modules });
  try {
    addUnder(world, { ...definition, emitters: [] }, 0, conditions);
  } catch (error) {
    if (!(error instanceof MotesError)) throw error;
    throw new MotesError('invalid-argument', error.reason, { path: error.path.replace(/^options\./, '') });
  } finally {
    world.dispose();
  }
}

/** The nearest whole number of steps, and at least one unless no time at all is asked for. */
export function stepsIn(seconds: number, dt: number): number {
  checkNonNegative(seconds, 'seconds');
  if (seconds / dt > MOST_STEPS) throw badArgument('a time of at most a million million steps', seconds, 'seconds');
  return Math.max(Math.round(seconds / dt), Math.sign(seconds));
}

function checked(definition: EffectDefinition, modules: readonly PluginModule[]): EffectDefinition {
  const { effect, errors } = checkEffect(definition, { modules });
  if (!effect) throw errors[0];
  return effect;
}

/** The same effect is often simulated many times over. */
function once(onWarning: BatchOptions['onWarning']): (warning: MotesError) => void {
  const heard = new Set<string>();
  return (warning) => {
    const key = `${warning.code} ${warning.path}`;
    if (heard.has(key)) return;
    heard.add(key);
    if (onWarning) onWarning(warning);
    else console.warn(`Motes: ${warning.message}`);
  };
}
