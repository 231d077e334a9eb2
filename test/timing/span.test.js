import { ParticleWorld } from 'motes';
import { expect, test } from 'vitest';
import { naturalSpan } from '../../bindings/timing/span.ts';
import { tracksOf } from '../../bindings/timing/tracks.ts';

const shot = { loop: false, rate: 0, duration: 2, lifetime: 0.5, bursts: [{ time: 0, count: 5 }] };
const child = { ...shot, name: 'child', bursts: [], lifetime: 1 };
const link = { type: 'subEmitter', emitter: 'child' };

test.each([
  ['a delayed stream', [{ ...shot, rate: 200, delay: 0.25, timeScale: 2 }]],
  ['bursts without end', [{ ...shot, bursts: [{ time: 0, count: 5, cycles: 'forever', interval: 0.75 }] }]],
  ['a parent and its child', [{ ...shot, modules: [link] }, child]],
  ['a link that is switched off', [{ ...shot, modules: [{ ...link, enabled: false }] }, child]],
])('the span and the tracks of %s end as its last particle dies', (_, emitters) => {
  const world = new ParticleWorld({ onWarning() {} });
  const effect = world.add({ emitters });
  const tracks = tracksOf(effect.emitters.map(({ settings }) => settings));
  const { end } = naturalSpan(effect);
  let lastSeen = 0;
  for (let step = 1; step <= 500; step++) {
    world.step(0.01);
    if (world.particleCount > 0) lastSeen = step * 0.01;
  }
  expect(end).toBeCloseTo(lastSeen, 1);
  expect(Math.max(...tracks.map(({ lastDeath }) => lastDeath))).toBeCloseTo(lastSeen, 1);
});
