/**
 * A world that shares its work among threads, in browsers and in Node.
 *
 * @packageDocumentation
 */

// This is for browsers. Node gets node.ts, which has the same exports.
import type { ParticleWorld } from '../api/world.js';
import { workerSource } from '../memory/generated/worker-source.js';
import type { Briefing } from './board.js';
import { createOn, type ThreadedWorldOptions } from './create.js';
import type { Member } from './crew.js';

export type { ThreadedWorldOptions };

/**
 * A `ParticleWorld` with the same synchronous API and the same results, which is simulated on several threads. A page
 * must be cross-origin isolated. Where it is not, this warns once and uses one thread.
 *
 * Threads share out small emitters, each whole, with their culling, sorting and packing. They also share the parts of a
 * large emitter, which is one with a capacity of 16,384 or more. Work of under about 8,000 particles is not shared out.
 *
 * The calling thread keeps listeners, small emitters whose effects have hooks or providers, and those whose events are
 * listened to or feed a sub-emitter. Of a large emitter, it keeps the depth sort, the hooks, and the motion while its
 * events are recorded.
 */
export function createThreadedWorld(options?: ThreadedWorldOptions): Promise<ParticleWorld> {
  const cores = globalThis.navigator?.hardwareConcurrency ?? 1;
  return createOn({ cores, sharesMemory: globalThis.crossOriginIsolated === true, canSleep: false, start }, options);
}

/** The file suits a strict Content Security Policy. The blob is for bundlers that leave the file behind. */
async function start(briefing: Briefing, onDeath: (cause: unknown) => void): Promise<Member> {
  try {
    return await brief(
      new Worker(new URL('./threads-worker.js', import.meta.url), { type: 'module' }),
      briefing,
      onDeath,
    );
  } catch {
    const url = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
    try {
      return await brief(new Worker(url), briefing, onDeath);
    } finally {
      URL.revokeObjectURL(url);
    }
  }
}

function brief(worker: Worker, briefing: Briefing, onDeath: (cause: unknown) => void): Promise<Member> {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(event);
    };
    worker.onmessage = () => {
      worker.onerror = onDeath;
      resolve({ stop: () => worker.terminate() });
    };
    worker.postMessage(briefing);
  });
}
