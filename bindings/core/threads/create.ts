import { ParticleWorld } from '../api/world.js';
import {
  type HostedOptions,
  MACHINE,
  readWorldOptions,
  WORLD_OPTION_KEYS,
  type WorldOptions,
} from '../api/world-options.js';
import { badArgument, checkOptions } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { RESERVED_BYTES } from '../memory/arena.js';
import { SCRATCH_BYTES } from '../memory/generated/layout.js';
import { encoded } from '../memory/generated/shared-binary.js';
import { MAX_ARENA_BYTES, WASM_PAGE_BYTES } from '../memory/heap.js';
import { compile } from '../memory/kernels.js';
import { Machine } from '../memory/machine.js';
import { BOARD_WORDS, type Briefing } from './board.js';
import { type Member, WorkerCrew } from './crew.js';

/**
 * Options for `createThreadedWorld`.
 *
 * The world warns once with `single-threaded`, and runs on one thread, when there is no shared memory, when its memory
 * is refused, with the `wasm` option, or if a worker will not start.
 *
 * If a worker dies, the next `step` or `update` throws `worker-failed`, and the world goes on with one thread. A death
 * in the middle of a step takes five seconds to tell, and the message then says to restart or restore the effects. Idle
 * workers sleep, and never keep Node alive. They end when the world is disposed of or collected.
 */
export interface ThreadedWorldOptions extends WorldOptions {
  /** How many threads share the work, counting the calling one. By default, one for each core, up to 8. At most 64. */
  readonly threads?: number;
  /**
   * The one shared memory, all reserved at once. By default it is 512 MiB. Where the engine refuses that, as Safari
   * does, it tries 256, 128 and then 64 MiB, and `world.stats.bytes` tells which it got.
   */
  readonly maxBytes?: number;
}

/** What differs between Node and browsers. */
export interface Platform {
  readonly cores: number;
  readonly sharesMemory: boolean;
  readonly canSleep: boolean;
  /** Resolves once the worker is ready. `onDeath` is for later. */
  start(briefing: Briefing, onDeath: (cause: unknown) => void): Promise<Member>;
}

const MOST_THREADS = 64;

/** Memory bandwidth runs out before more would help. */
const MOST_THREADS_BY_DEFAULT = 8;

/** Tried in turn, since Safari refuses large shared memories. With less than the last, one thread would hold more. */
const DEFAULT_BYTES = [512 << 20, 256 << 20, 128 << 20, 64 << 20];

let sharedModule: WebAssembly.Module | undefined;

/** A dropped world is collected, but its sleeping workers would hold its memory for ever. */
let orphans: FinalizationRegistry<Member[]> | undefined;

export async function createOn(platform: Platform, options: ThreadedWorldOptions | undefined): Promise<ParticleWorld> {
  checkOptions(options, ['threads', ...WORLD_OPTION_KEYS]);
  const { threads = Math.min(platform.cores, MOST_THREADS_BY_DEFAULT), ...given } = options ?? {};
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS))
    throw badArgument(`a whole number from 1 to ${MOST_THREADS}`, threads, 'threads');
  const worldOptions = { ...given, maxBytes: given.maxBytes ?? DEFAULT_BYTES[0] };
  const { maxBytes, wasm, onWarning } = readWorldOptions(worldOptions);
  if (threads === 1) return new ParticleWorld(worldOptions);

  const fallBack = (why: string, cause?: unknown): ParticleWorld => {
    onWarning(new MotesError('single-threaded', `${why} This world uses one thread.`, { cause }));
    return new ParticleWorld(worldOptions);
  };
  if (!platform.sharesMemory)
    return fallBack('threads need shared memory, which a page has only when it is cross-origin isolated.');
  if (wasm) return fallBack('threads need a binary of their own, so they cannot use the `wasm` option.');

  sharedModule ??= compile(encoded);
  const { memory, refusal } = reserve(given.maxBytes === undefined ? DEFAULT_BYTES : [maxBytes], threads);
  if (!memory) return fallBack('shared memory could not be reserved.', refusal);
  const board = new Int32Array(new SharedArrayBuffer(4 * BOARD_WORDS));
  const members: Member[] = [];
  const crew = new WorkerCrew(board, members, platform.canSleep);
  const machine = new Machine(sharedModule, memory.buffer.byteLength, memory, crew);
  const hosted: HostedOptions = { ...worldOptions, [MACHINE]: machine };
  const world = new ParticleWorld(hosted);

  const scratches = Array.from({ length: threads - 1 }, () => machine.heap.allocate(SCRATCH_BYTES, 'maxBytes').address);
  const starts = await startWorkers(platform, crew, { module: sharedModule, memory, board }, scratches);
  members.push(...starts.flatMap((start) => (start.status === 'fulfilled' ? [start.value] : [])));
  const failure = starts.find((start) => start.status === 'rejected');
  if (failure) {
    world.dispose();
    return fallBack('a worker could not be started.', failure.reason);
  }
  orphans ??= new FinalizationRegistry(stopAll);
  orphans.register(world, members);
  return world;
}

/** Apart from `createOn`, so that the workers' callbacks do not keep the world alive. */
function startWorkers(platform: Platform, crew: WorkerCrew, shared: Omit<Briefing, 'scratch'>, scratches: number[]) {
  return Promise.allSettled(
    scratches.map((scratch) => platform.start({ ...shared, scratch }, (cause) => crew.lose(cause))),
  );
}

function stopAll(members: Member[]): void {
  for (const member of members.splice(0)) member.stop();
}

/** The first of these sizes that the engine grants. */
function reserve(sizes: readonly number[], threads: number): { memory?: WebAssembly.Memory; refusal?: unknown } {
  const fewest = Math.ceil((RESERVED_BYTES + threads * SCRATCH_BYTES) / WASM_PAGE_BYTES);
  let refusal: unknown;
  for (const bytes of sizes) {
    const pages = Math.floor(Math.min(bytes, MAX_ARENA_BYTES) / WASM_PAGE_BYTES);
    if (pages < fewest)
      throw badArgument(`at least ${fewest * WASM_PAGE_BYTES} for ${threads} threads`, bytes, 'maxBytes');
    try {
      return { memory: new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true }) };
    } catch (error) {
      refusal = error;
    }
  }
  return { refusal };
}
