// `motes/threads` in Node. Its types and documentation are those of index.ts.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { workerSource } from '../memory/generated/worker-source.js';
import type { Briefing } from './board.js';
import { createOn } from './create.js';
import type { Member } from './crew.js';
import type * as browser from './index.js';

export const createThreadedWorld: typeof browser.createThreadedWorld = (options) =>
  createOn({ cores: availableParallelism(), sharesMemory: true, canSleep: true, start }, options);

function start(briefing: Briefing, onDeath: (cause: unknown) => void): Promise<Member> {
  return new Promise((resolve, reject) => {
    // Inherited flags, such as --input-type, could change how the source is read.
    const worker = new Worker(`const self = require('node:worker_threads').parentPort;\n${workerSource}`, {
      eval: true,
      execArgv: [],
    });
    let onEnd = reject;
    worker.on('error', (error) => onEnd(error));
    worker.on('exit', (code) => onEnd(new Error(`The worker exited with code ${code}.`)));
    worker.once('message', () => {
      onEnd = onDeath;
      worker.unref();
      resolve({ stop: () => void worker.terminate() });
    });
    worker.postMessage(briefing);
  });
}
