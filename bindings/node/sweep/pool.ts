import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { messageOf } from '../files/errors.js';
import { interruption } from '../process/interruption.js';
import { packageFile } from '../process/package-files.js';
import type { Outcome, Study, Task } from './worker.js';

/** How far each thread may run ahead of a slow run. It bounds both the memory and what an interruption loses. */
const LEAD = 16;

/** Runs tasks on threads, and yields their outcomes in the tasks' order. */
export async function* runInOrder(
  study: Study,
  count: number,
  taskAt: (index: number) => Task,
  jobs: number,
  signal?: AbortSignal,
): AsyncGenerator<Outcome> {
  if (count === 0) return;
  const threads = Math.min(jobs, count);
  // The pool finds its threads' code beside its own, so it must stay out of a user's bundle.
  const library = pathToFileURL(packageFile('dist/sweep-pool.js')).href;
  const { Tinypool }: typeof import('tinypool') = await import(/* webpackIgnore: true */ /* @vite-ignore */ library);
  const release = compileInOwnThread();
  const pool = new Tinypool({
    filename: pathToFileURL(packageFile('dist/sweep-worker.js')).href,
    minThreads: threads,
    maxThreads: threads,
    // With a second task waiting, a thread never idles while the main one is busy.
    concurrentTasksPerWorker: count > LEAD * threads ? 2 : 1,
    // Waiting on an atomic would stop a thread's event loop, and with it whatever a plugin logs.
    useAtomics: false,
    workerData: study,
  });
  let stop = (_: Outcome | undefined) => {};
  const onAbort = () => stop(undefined);
  signal?.addEventListener('abort', onAbort);
  let crash: Outcome | undefined;
  pool.on('error', (error) => {
    crash = lost(error);
    stop(crash);
  });

  try {
    const running: Promise<Outcome>[] = [];
    for (let done = 0, started = 0; done < count; done++) {
      while (started < Math.min(count, done + LEAD * threads)) running.push(pool.run(taskAt(started++)).catch(lost));
      const outcome = await new Promise<Outcome | undefined>((resolve) => {
        stop = resolve;
        if (signal?.aborted || crash) resolve(crash);
        running.shift()?.then(resolve);
      });
      if (!outcome) throw interruption();
      yield outcome;
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
    await pool.destroy().finally(release);
  }
}

let openPools = 0;

/**
 * Node 20 can abort the whole process when a thread ends while V8 is still optimising its code in the
 * background. Threads that start under this flag optimise in line, and a pool leaves no core idle anyway.
 */
function compileInOwnThread(): () => void {
  if (openPools++ === 0) setFlagsFromString('--no-concurrent-recompilation');
  return () => {
    if (--openPools === 0) setFlagsFromString('--concurrent-recompilation');
  };
}

function lost(error: unknown): Outcome {
  return { failure: { code: 'callback-failed', reason: `its thread stopped: ${messageOf(error)}`, path: '' } };
}
