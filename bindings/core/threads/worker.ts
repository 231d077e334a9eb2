// A worker's whole life. The build bundles this file alone, as a script.
import { Call } from '../memory/generated/layout.js';
import type { Kernels as LevelKernels } from '../memory/generated/level-layout.js';
import type { Kernels } from '../memory/kernels.js';
import { BACK, type Briefing, claim, doPart, FAILED, UNCLAIMED, UNFINISHED } from './board.js';

/** About 0.2 ms: the jobs of one frame follow each other sooner than a sleeping thread wakes. */
const SPINS_BEFORE_SLEEP = 20_000;

const port = self as unknown as MessagePort;

port.addEventListener('message', ({ data }: MessageEvent<Briefing>) => {
  const { module, memory, board, scratch } = data;
  let level: LevelKernels | undefined;
  const host = (call: Call, _: number, batch: number, address: number): void => {
    // Work that would call any other JavaScript is never shared out.
    if (call !== Call.level) throw new Error();
    if (!level) {
      // A worker hears no more messages, so the colliders' kernels come through the memory.
      const [start, length] = new Uint32Array(memory.buffer, address, 2);
      const binary = new WebAssembly.Module(new Uint8Array(memory.buffer, start, length).slice());
      level = new WebAssembly.Instance(binary, imports).exports as LevelKernels;
    }
    level.openLevel(address, batch);
    level.meetBatch();
  };
  const imports = { env: { memory }, host: { host } };
  const kernels = new WebAssembly.Instance(module, imports).exports as Kernels;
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
