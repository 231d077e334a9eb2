// What a rollback costs, beside a plain copy of the same bytes: `node bench/restore.js`, after a build.
import { ParticleWorld } from 'motes';
import { Bench } from 'tinybench';

const SCENES = [
  ['1 effect of 100,000', 1, 100_000],
  ['1,000 effects of 100', 1000, 100],
];

for (const [name, effects, count] of SCENES) {
  const world = new ParticleWorld();
  const definition = {
    emitters: [
      { bursts: [{ count }], lifetime: { min: 5, max: 9 }, speed: { min: 8, max: 12 }, spread: 25, drag: 0.5 },
    ],
  };
  for (let i = 0; i < effects; i++) world.add(definition);
  world.step(1 / 60);
  const bytes = world.snapshot();
  const copy = new Uint8Array(bytes.length);

  const bench = new Bench({ time: 500 })
    .add('plain copy', () => copy.set(bytes))
    .add('restore', () => world.restore(bytes))
    .add('snapshot', () => world.snapshot())
    .add('hash', () => world.hash())
    .add('restore into a new world', () => new ParticleWorld().restore(bytes));
  bench.runSync();
  console.log(`${name}: ${bytes.length.toLocaleString('en')} bytes`);
  for (const { name: task, result } of bench.tasks)
    console.log(`  ${task.padEnd(26)}${result.latency.p50.toFixed(2)} ms`);
}
