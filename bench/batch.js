// How fast `motes run` writes Arrow, and how `motes sweep` scales from one core to two.
//   npm run bench:batch -- [folder to write in]
import { closeSync, mkdtempSync, openSync, rmSync, statSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runEffect, sweepEffect } from 'motes/node';
import { printHeading, printRow, ratios, withSpread } from './support/contest.js';

const ROUNDS = 5;
const CLOUD = {
  emitters: [
    {
      bursts: [{ count: 200_000 }],
      lifetime: 'forever',
      speed: 5,
      spread: 180,
      acceleration: [0, -9.81, 0],
      drag: 0.5,
    },
  ],
};
const STUDY = { seconds: 6, seeds: 6, vary: { 'emitters[0].drag': [0, 0.2, 0.4, 0.6] } };

const folder = mkdtempSync(join(process.argv[2] ?? tmpdir(), 'motes-bench-'));
try {
  printHeading(`Arrow export, in million rows a second: median (least–most) of ${ROUNDS} runs`, [
    'Attributes',
    'Bytes a row',
    'To a new file',
    'Replacing a file',
    'A plain write of as many bytes',
  ]);
  await measureExport('All', undefined);
  await measureExport('Position and velocity', ['position', 'velocity']);
  await measureSweep();
} finally {
  rmSync(folder, { recursive: true });
}

/** The time includes the simulation. Replacing a file also waits until the disk has all of the new one. */
async function measureExport(label, attributes) {
  const options = { seconds: 0.5, every: 1, attributes, out: join(folder, 'cloud.arrow') };
  const [fresh, replacing, plain] = [[], [], []];
  let rows = 0;
  let bytes = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const rates of [fresh, replacing]) {
      const seconds = await secondsFor(async () => ({ rows } = await runEffect(CLOUD, options)));
      rates.push(rows / seconds / 1e6);
    }
    bytes = statSync(options.out).size;
    rmSync(options.out);
    plain.push(rows / (await secondsFor(() => writePlainly(options.out, bytes))) / 1e6);
    rmSync(options.out);
  }
  printRow([label, Math.round(bytes / rows), ...[fresh, replacing, plain].map((rates) => withSpread(rates))]);
}

function writePlainly(file, bytes) {
  const block = new Uint8Array(1 << 18).fill(1);
  const descriptor = openSync(file, 'w');
  for (let written = 0; written < bytes; ) written += writeSync(descriptor, block);
  closeSync(descriptor);
}

/** The time includes starting the threads. */
async function measureSweep() {
  const times = { 1: [], 2: [] };
  const results = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    for (const jobs of [1, 2]) {
      const hashes = [];
      const options = { ...STUDY, jobs, out: join(folder, 'study.csv'), onRow: ({ hash }) => hashes.push(hash) };
      times[jobs].push(await secondsFor(() => sweepEffect('fountain', options)));
      results.add(hashes.join());
    }
  }
  if (results.size !== 1) throw new Error('The sweeps did not all give the same rows.');
  printHeading('A sweep of 24 fountains', ['One job', 'Two jobs', 'Two are faster by']);
  printRow([withSpread(times[1], ' s'), withSpread(times[2], ' s'), ratios(times[1], times[2])]);
}

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
