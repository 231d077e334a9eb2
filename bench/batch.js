// How fast `motes run` writes Arrow, and how `motes sweep` scales from one core to two.
//   npm run bench:batch -- [folder to write in]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { runEffect, sweepEffect } from 'motes/node';

const ROUNDS = 3;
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
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}. Medians of ${ROUNDS}.`,
  );
  await measureExport('all attributes', undefined);
  await measureExport('position and velocity', ['position', 'velocity']);
  await measureSweep();
} finally {
  rmSync(folder, { recursive: true });
}

/** The time includes the simulation. Replacing a file also waits until the disk has all of the new one. */
async function measureExport(label, attributes) {
  const options = { seconds: 0.5, every: 1, attributes, out: join(folder, 'cloud.arrow') };
  const rates = { 'to a new file': [], 'replacing it': [] };
  let rows = 0;
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(options.out, { force: true });
    for (const samples of Object.values(rates)) {
      const seconds = await secondsFor(async () => ({ rows } = await runEffect(CLOUD, options)));
      samples.push(rows / seconds / 1e6);
    }
  }
  const figures = Object.entries(rates).map(([name, samples]) => `${median(samples).toFixed(1)} ${name}`);
  console.log(
    `Arrow, ${label} (${Math.round(statSync(options.out).size / rows)} bytes a row), million rows/s: ${figures.join(', ')}`,
  );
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
  const [one, two] = [median(times[1]), median(times[2])];
  console.log(
    `Sweep of 24 fountains: ${one.toFixed(2)} s on one core, ${two.toFixed(2)} s on two: ${(one / two).toFixed(2)} times as fast`,
  );
}

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
