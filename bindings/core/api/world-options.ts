import { badArgument, checkFlag, checkFunction, checkOptions, checkSeed } from '../checks/arguments.js';
import type { MotesError } from '../checks/errors.js';
import type { Machine } from '../memory/machine.js';
import type { PluginModule } from './define-module.js';

// TypeScript keeps these in its DOM library, which a server's project leaves out. With it, they merge.
declare global {
  namespace WebAssembly {
    interface Module {}
    interface Memory {}
  }
}

/** Options for a {@link ParticleWorld}. */
export interface WorldOptions {
  /** Effects that are added without a seed derive theirs from this. 0 by default. */
  readonly seed?: number;
  /** Plugins to register. */
  readonly modules?: readonly PluginModule[];
  /** The longest step that `update` takes. 1/30 s by default. */
  readonly maxStep?: number;
  /** The most time that one `update` simulates, so that a hidden tab does not come back to a stall. 0.25 s by default. */
  readonly maxElapsed?: number;
  /** With it, `update` takes whole steps of this length and carries the rest, so paths do not depend on the frame rate. */
  readonly fixedStep?: number;
  /**
   * With a `fixedStep`, what is drawn is the moment `world.alpha` of the way through the last step. False by default.
   *
   * `instances()`, `strips()`, views and `effect.bounds()` are then one step behind. Positions, turns and everything
   * that follows age are blended. The simulation, `particles` and the hash are the same as without it.
   *
   * A particle that is born after that moment has a size of 0, and one that has died in the last step is gone already.
   * One that has just wrapped, or come from `emit` or `restore`, is shown where it is, as is a paused effect. A
   * local-space effect that you move in every frame is drawn at its latest transform, so it stays on its owner. One
   * that you move once for each step is blended too.
   */
  readonly interpolate?: boolean;
  /** The most WebAssembly memory that the world may hold. 2 GiB by default. */
  readonly maxBytes?: number;
  /** `motes/motes.wasm`, compiled, for hosts that forbid compiling bytes. */
  readonly wasm?: WebAssembly.Module;
  /** Hears each warning. By default, they go to `console.warn`. */
  readonly onWarning?: (warning: MotesError) => void;
}

/** The key under which `motes/threads` hands a world its shared memory and workers. */
export const MACHINE = Symbol('machine');

export type HostedOptions = WorldOptions & { readonly [MACHINE]?: Machine };

export const WORLD_OPTION_KEYS = [
  'seed',
  'modules',
  'maxStep',
  'maxElapsed',
  'fixedStep',
  'interpolate',
  'maxBytes',
  'wasm',
  'onWarning',
];

export function readWorldOptions(options: WorldOptions | undefined) {
  checkOptions(options, WORLD_OPTION_KEYS);
  const {
    seed = 0,
    modules = [],
    maxStep = 1 / 30,
    maxElapsed = 0.25,
    fixedStep,
    interpolate = false,
    maxBytes = 0x8000_0000,
    wasm,
    onWarning = warnOnConsole,
  } = options ?? {};
  checkSeed(seed);
  for (const [name, value] of Object.entries({ maxStep, maxElapsed, fixedStep, maxBytes })) {
    if (value !== undefined && !(Number.isFinite(value) && value > 0))
      throw badArgument('a finite number above 0', value, name);
  }
  checkFlag(interpolate, 'interpolate');
  if (interpolate && fixedStep === undefined)
    throw badArgument('a step length, since interpolate is on', fixedStep, 'fixedStep');
  if (!Array.isArray(modules)) throw badArgument('a list of modules', modules, 'modules');
  checkFunction(onWarning, 'onWarning');
  if (wasm !== undefined && !isKernelModule(wasm))
    throw badArgument('motes/motes.wasm as a WebAssembly.Module', wasm, 'wasm');
  return {
    settings: { seed, maxStep, maxElapsed, fixedStep },
    interpolate,
    modules: modules as PluginModule[],
    maxBytes,
    wasm,
    onWarning,
  };
}

function isKernelModule(wasm: unknown): boolean {
  return (
    wasm instanceof WebAssembly.Module && WebAssembly.Module.exports(wasm).some(({ name }) => name === 'stepRoster')
  );
}

function warnOnConsole(warning: MotesError): void {
  console.warn(`Motes: ${warning.message}`);
}
