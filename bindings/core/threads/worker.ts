// A worker's whole life. The build bundles this file alone, as a script.
import type { Kernels } from '../memory/kernels.js';
import { BACK, type Briefing, claim, doPart, FAILED, UNCLAIMED, UNFINISHED } from './board.js';

/** About 0.2 ms: the jobs of one frame follow each other sooner than a sleeping thread wakes. */
const SPINS_BEFORE_SLEEP = 20_000;

const port = self as unknown as MessagePort;

port.addEventListener('message', ({ data }: MessageEvent<Briefing>) => {
  const { module, memory, board, scratch } = data;
  // Work that would call JavaScript is never shared out.
  const host = () => Atomics.store(board, FAILED, 1);
  const kernels = new WebAssembly.Instance(module, { env: { memory }, host: { host } }).exports as Kernels;
  kernels.useScratch(scratch);
  port.postMessage('ready');
  for (;;) {
    for (let spins = 0; spins < SPINS_BEFORE_SLEEP; spins++) {
      if (!claim(board)) continue;
      spins = 0;
      try {
        doPart(board, kernels, Atomics.sub(board, BACK, 1) - 1);
      } catch {
        Atomics.store(board, FAILED, 1);
      }
      if (Atomics.sub(board, UNFINISHED, 1) === 1) Atomics.notify(board, UNFINISHED);
    }
    Atomics.wait(board, UNCLAIMED, 0);
  }
});
