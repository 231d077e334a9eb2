import { ParticleWorld } from 'motes';
import { expect, it } from 'vitest';
import { refusal, single } from '../support.js';
import { expectNear, ONE, play } from './support.js';

const SLOW = { world: { fixedStep: 1 / 30, interpolate: true } };

it.each([1, 3])('shows every frame one step late, at a time scale of %d', (timeScale) => {
  const grow = {
    type: 'sizeOverLife',
    curve: [
      [0, 0],
      [1, 9],
    ],
  };
  const settings = {
    bursts: ONE,
    lifetime: 9,
    speed: 2,
    angularVelocity: 30,
    timeScale,
    modules: [grow, { type: 'trail' }],
  };
  const { world, effect, emitter } = single(settings, SLOW);
  play(world, 10, 144);
  for (let frame = 11; frame < 40; frame++) {
    world.update(1 / 144);
    const shown = (frame / 144 - 1 / 30) * timeScale;
    const { positionSize, rotation } = emitter.instances();
    expectNear([positionSize[1], positionSize[3], rotation[0]], [2 * shown, shown, (shown * Math.PI) / 6], 1e-4);
    expectNear(emitter.strips().positionWidth[1], 2 * shown, 1e-4);
    expect(effect.bounds().min[1]).toBeLessThan(positionSize[1]);
    expectNear(world.alpha, ((frame * 30) / 144 + 1e-9) % 1, 1e-6);
  }
});

it('turns orientations, and ends a ribbon at what has been born', () => {
  const tumbling = single({ bursts: ONE, angularVelocity3d: [90, 0, 0] }, SLOW);
  const ribbon = single({ rate: 300, speed: 30, render: { mode: 'ribbon' } }, SLOW);
  for (const { world } of [tumbling, ribbon]) world.update(2.55 / 30);
  expectNear(tumbling.emitter.instances().orientation[0], Math.sin((Math.PI / 4) * (1.55 / 30)), 1e-5);
  const { starts, positionWidth } = ribbon.emitter.strips();
  expect(starts[1]).toBe(15);
  expectNear([positionWidth[1], positionWidth[4 * 14 + 1]], [0.05, 1.45], 1e-4);
});

it('hides the unborn, and keeps a stream evenly spaced', () => {
  const { world, emitter } = single({ rate: 300, speed: 30 }, SLOW);
  world.update(2.55 / 30);
  const { positionSize } = emitter.instances();
  for (let i = 0; i < 20; i++)
    expectNear([positionSize[4 * i + 1], positionSize[4 * i + 3]], i < 15 ? [1.45 - i / 10, 1] : [0, 0], 1e-4);
});

it('does not streak after a wrap, an emit or a restore, or tremble while paused', () => {
  const { world, effect, emitter } = single(
    { lifetime: 9, speed: 30, modules: [{ type: 'wrap', size: [3, 3, 3] }] },
    SLOW,
  );
  const shown = () => emitter.instances().positionSize[1];
  world.update(1.5 / 30);
  emitter.emit(1, { position: [0, 1, 0] });
  expect(shown()).toBe(1);
  world.update(1 / 30);
  expectNear(shown(), -1, 1e-5);
  const saved = world.snapshot();
  play(world, 1, 30);
  expectNear(shown(), -0.5, 1e-5);
  effect.pause();
  play(world, 9, 144, () => expectNear(shown(), 0, 1e-5));
  world.restore(saved);
  expectNear(shown(), -1, 1e-5);
});

it('blends the frame of a local effect that is moved once a step', () => {
  const { world, effect } = single({ bursts: ONE, size: 0, space: 'local' }, SLOW);
  play(world, 4, 120);
  play(world, 3, 120);
  effect.setPosition(8, 0, 0);
  play(world, 2, 120);
  expectNear(effect.bounds().min[0], 2, 1e-3);
});

it('leaves the simulation alone, and goes on from a snapshot in the middle of a move', () => {
  const settings = {
    rate: 200,
    speed: 3,
    spread: 40,
    inheritVelocity: 1,
    modules: [{ type: 'noise' }, { type: 'faceVelocity' }],
  };
  const runs = [single(settings, SLOW), single(settings, { world: { fixedStep: 1 / 30 } })];
  for (let frame = 1; frame < 60; frame++) {
    for (const { world, effect, emitter } of runs) {
      if (frame % 17 < 12) effect.setPosition(frame, 0, 0);
      world.update(1 / 144);
      emitter.instances();
    }
    runs[1].world.restore(runs[1].world.snapshot());
    expect(runs[0].world.hash()).toBe(runs[1].world.hash());
  }
});

it('needs a fixed step', () => {
  expect(refusal(() => new ParticleWorld({ interpolate: true })).path).toBe('fixedStep');
});

it.each([
  ['in one part', {}, undefined],
  ['in several parts', { timeScale: 3 }, undefined],
  ['with a provider that kills', { modules: [{ type: 'collision', providers: true, kill: true }] }, killEveryThird],
])('shows each of a crowd at its own moment, as others come and go %s', (_, more, collide) => {
  const { world, effect, emitter } = single({ rate: 4000, lifetime: { min: 0.01, max: 0.6 }, speed: 2, ...more }, SLOW);
  if (collide) world.addCollisionProvider({ collide });
  const lag = (more.timeScale ?? 1) / 30;
  for (let frame = 0; frame < 60; frame++) {
    if (frame === 40) effect.restart();
    world.update(1 / 47);
    const { count, positionSize } = emitter.instances();
    const heights = emitter.particles.positionY;
    let worst = 0;
    for (let i = 0; i < count; i++) {
      const expected = heights[i] - 2 * lag * (1 - world.alpha);
      worst = Math.max(worst, Math.abs(positionSize[4 * i + 1] - Math.max(expected, 0)));
      if (Math.abs(expected) > 1e-4) worst = Math.max(worst, Math.abs(positionSize[4 * i + 3] - Number(expected > 0)));
    }
    expect(worst).toBeLessThan(1e-5);
  }
  expect(emitter.particles.count).toBeGreaterThan(512);
});

function killEveryThird({ count, id, previousY, hit }) {
  for (let i = 0; i < count; i++) if (id[i] % 3 === 0 && previousY[i] > 0.1) hit(i, 0, previousY[i], 0, 0, -1, 0);
}

it('shows particles that are emitted after a restart where they are', () => {
  const { world, effect, emitter } = single({ bursts: [{ count: 64 }], lifetime: 9, speed: 30 }, SLOW);
  world.update(3.5 / 30);
  emitter.emit(64, { position: [0, 5, 0] });
  effect.restart();
  emitter.emit(64, { position: [7, 0, 0] });
  const { count, positionSize } = emitter.instances();
  expect(count).toBe(64);
  for (let i = 0; i < count; i++) expect([...positionSize.subarray(4 * i, 4 * i + 4)]).toEqual([7, 0, 0, 1]);
});
