// What a rollback costs, beside copying and checking the same bytes.
import { crc32 } from 'node:zlib';
import { ParticleWorld } from 'motes';
import { figure, printHeading, printRow } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const SCENES = [
  ['One effect', 1, 100_000],
  ['1,000 effects of 100', 1000, 100],
];

printHeading('Snapshots of 100,000 particles, in milliseconds: medians', [
  'World',
  'MB',
  'A copy and a native CRC-32',
  '`restore`',
  '`snapshot`',
  '`hash`',
]);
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

  const times = medianTimes({
    plain() {
      copy.set(bytes);
      crc32(copy);
    },
    restore: () => world.restore(bytes),
    snapshot: () => world.snapshot(),
    hash: () => world.hash(),
  });
  printRow([name, ...[bytes.length / 1e6, ...Object.values(times)].map(figure)]);
}
