import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type CollisionProvider,
  type Effect,
  type EffectDefinition,
  MotesError,
  ParticleWorld,
  type PluginModule,
} from '../index.js';
import { badArgument, checkFunction, checkPositive, checkSeed } from './arguments.js';

/** What every batch function takes. */
export interface BatchOptions {
  /** The length of a step, in seconds. 1/60 by default. */
  readonly dt?: number;
  /** The effect's seed. 0 by default. */
  readonly seed?: number;
  /** Stops the work, which then rejects with the code `interrupted`. */
  readonly signal?: AbortSignal;
  /** Hears how much is done, of how much. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Hears each warning once. By default, they go to `console.warn`. */
  readonly onWarning?: (warning: MotesError) => void;
}

/** What the batch functions that simulate on the calling thread take. */
export interface SimulationOptions extends BatchOptions {
  /** Plugin modules to register. */
  readonly modules?: readonly PluginModule[];
  readonly providers?: readonly CollisionProvider[];
}

export const BATCH_KEYS = ['dt', 'seed', 'signal', 'onProgress', 'onWarning'];
export const SIMULATION_KEYS = [...BATCH_KEYS, 'modules', 'providers'];
export const DEFAULT_DT = 1 / 60;

/** The simulation's clocks hold moments within a nanosecond to be equal. */
export const INSTANT = 1e-9;

/** The longest that work goes on before signals and timers get a turn. */
const TURN_MS = 30;

export function checkBatchOptions({ dt = DEFAULT_DT, seed, signal, onProgress, onWarning }: BatchOptions): void {
  checkPositive(dt, 'dt');
  if (dt < 1e-6) throw badArgument('at least a microsecond', dt, 'dt');
  checkSeed(seed);
  if (signal !== undefined && !(signal instanceof AbortSignal)) throw badArgument('an AbortSignal', signal, 'signal');
  if (onProgress !== undefined) checkFunction(onProgress, 'onProgress');
  if (onWarning !== undefined) checkFunction(onWarning, 'onWarning');
}

export function interruption(advice = ''): MotesError {
  return new MotesError('interrupted', `interrupted. ${advice}`.trim());
}

/** The same effect is often simulated several times over. */
export function warningOnce(onWarning: BatchOptions['onWarning']): (warning: MotesError) => void {
  const heard = new Set<string>();
  return (warning) => {
    const key = `${warning.code} ${warning.path}`;
    if (heard.has(key)) return;
    heard.add(key);
    if (onWarning) onWarning(warning);
    else console.warn(`Motes: ${warning.message}`);
  };
}

/** One effect in a world of its own, stepped on a fixed grid of time. */
export class Simulation {
  readonly world: ParticleWorld;
  readonly effect: Effect;
  readonly dt: number;
  #particleSteps = 0;
  #steppingMs = 0;
  #lastTurn = performance.now();
  readonly #signal: AbortSignal | undefined;

  constructor(definition: EffectDefinition, options: SimulationOptions) {
    const { dt = DEFAULT_DT, seed = 0, modules, providers = [], onWarning, signal } = options;
    if (!Array.isArray(providers)) throw badArgument('a list of providers', providers, 'providers');
    this.dt = dt;
    this.#signal = signal;
    this.world = new ParticleWorld({ modules, onWarning });
    for (const provider of providers) this.world.addCollisionProvider(provider);
    this.effect = this.world.add(definition, { seed });
  }

  /** Living particles moved on by one step, for each second spent stepping. */
  get particlesPerSecond(): number {
    return this.#steppingMs > 0 ? Math.round((1000 * this.#particleSteps) / this.#steppingMs) : 0;
  }

  step(dt = this.dt): void {
    const start = performance.now();
    this.world.step(dt);
    this.#steppingMs += performance.now() - start;
    this.#particleSteps += this.world.particleCount;
  }

  /** Whole steps, then a shorter one if that is what it takes to arrive. */
  async advanceTo(time: number, onStep?: () => void): Promise<void> {
    for (let left = time - this.world.time; left > INSTANT; left = time - this.world.time) {
      this.step(left < this.dt - INSTANT ? left : this.dt);
      onStep?.();
      await this.breathe();
    }
  }

  /** Lets Ctrl-C be heard, and throws once it has been. */
  async breathe(): Promise<void> {
    if (performance.now() - this.#lastTurn > TURN_MS) {
      await nextTurn();
      this.#lastTurn = performance.now();
    }
    if (this.#signal?.aborted) throw interruption();
  }
}
