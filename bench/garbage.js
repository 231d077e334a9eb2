// The garbage that steady frames make, and the memory that long runs gain. It fails if a figure misses its target.
// `node bench/garbage.js calls three` measures those scenes alone.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import * as core from './garbage/core.js';
import { bytesKeptPerEffect, megabytesGainedByLongRun } from './garbage/growth.js';
import * as views from './garbage/views.js';
import { printHeading, printRow } from './support/contest.js';

const FRAMES = 4000;
const MOST_ROUNDS = 20;
/** In bytes: a boxed number, where pointers are compressed. */
const SMALLEST_OBJECT = 12;

/** What the heap gains in a frame, with what the collector freed meanwhile. */
function bytesPerFrame(frame) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let i = 0; i < FRAMES; i++) frame();
  const grown = getHeapStatistics().used_heap_size - before;
  const used = ({ heapStatistics }) => heapStatistics.usedHeapSize;
  const freed = profiler.stop().statistics.reduce((sum, gc) => sum + used(gc.beforeGC) - used(gc.afterGC), 0);
  return Math.abs(grown + freed) / FRAMES;
}

/** The least of several rounds, since code allocates until it is optimised. */
function steadyBytes(frame) {
  let least = Infinity;
  for (let round = 0; round < MOST_ROUNDS && least >= 1; round++) least = Math.min(least, bytesPerFrame(frame));
  return Math.floor(least);
}

function report(what, amount, unit, target, isMet) {
  printRow([what, `${amount} ${unit}`, isMet ? target : `${target}: MISSED`]);
  if (!isMet) process.exitCode = 1;
}

const garbageOf = (scene) => async () => {
  for (const [what, frame] of Object.entries(await scene())) {
    const bytes = steadyBytes(frame);
    report(what, bytes, 'bytes', '0', bytes === 0);
  }
};

const MEASUREMENTS = {
  control() {
    const kept = [];
    const bytes = steadyBytes(() => {
      kept[0] = { length: kept.length };
    });
    report(
      'One small object, to check the method',
      bytes,
      'bytes',
      `${SMALLEST_OBJECT} or more`,
      bytes >= SMALLEST_OBJECT,
    );
  },
  ...Object.fromEntries(Object.entries({ ...core, ...views }).map(([name, scene]) => [name, garbageOf(scene)])),
  growth() {
    const bytes = Math.round(bytesKeptPerEffect(100_000));
    report('Heap kept by each finished effect', bytes, 'bytes', 'under 10', bytes < 10);
    const megabytes = Math.round(megabytesGainedByLongRun());
    report('Peak memory gained by a `motes run` 20 times as long', megabytes, 'MB', 'under 60', megabytes < 60);
  },
};

// Each runs in a process of its own, where what is optimised depends neither on other scenes nor on a busy machine.
const FLAGS = ['--expose-gc', '--no-concurrent-recompilation'];
const names = process.argv.slice(2);
if (FLAGS.every((flag) => process.execArgv.includes(flag))) {
  await MEASUREMENTS[names[0]]();
} else {
  printHeading('JavaScript garbage in a steady frame, and growth', ['What', 'Measured', 'Target']);
  for (const name of names.length > 0 ? names : Object.keys(MEASUREMENTS)) {
    const { status } = spawnSync(process.execPath, [...FLAGS, fileURLToPath(import.meta.url), name], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}
