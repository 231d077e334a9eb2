import { launchVelocity, predictMotion, transformPoint } from 'motes';
import { expect, test } from 'vitest';
import { expectNear, fly, mapPoint, matrix } from '../simulation/reference.js';
import { refusal, run, single } from '../support.js';

const START = { position: [1, 2, 3], velocity: [10, 20, -5] };
const DRAGS = [0, 1e-300, 1e-12, -1e-9, 1e-5, 0.3, 1.5, 43, 44, 500, 1e9, -0.5, -3];
const forcesWith = (drag) => ({ drag, acceleration: [0.5, -9.81, 0], wind: [4, 0, -1] });

test('predicts the worked case', () => {
  const flight = { velocity: [10, 20, 0], acceleration: [0, -9.81, 0], drag: 1.5 };
  const { position, velocity } = predictMotion(flight, 120, 1 / 60);
  expectNear([position, velocity], [8.48885, 6.047, 0, 1.25, -5.6845, 0], 2e-6);
});

test.each(DRAGS)('equals the step-by-step recurrence at drag %d', (drag) => {
  for (const steps of [0, 1, 2, 37, 600]) {
    const predicted = predictMotion({ ...START, ...forcesWith(drag) }, steps, 1 / 60);
    const stepped = fly(START, forcesWith(drag), steps, 1 / 60);
    expectNear([predicted.position, predicted.velocity], [stepped.position, stepped.velocity], 1e-10);
  }
});

test.each(DRAGS)('launches so as to arrive exactly, at drag %d', (drag) => {
  const target = [30, 0, -12];
  for (const steps of [1, 90]) {
    const velocity = launchVelocity({ position: START.position, target, ...forcesWith(drag) }, steps, 1 / 60);
    expectNear(fly({ ...START, velocity }, forcesWith(drag), steps, 1 / 60).position, target, 1e-9);
  }
});

test('a launched particle lands on its target in the simulation', () => {
  const { wind, ...settings } = forcesWith(0.8);
  const { world, emitter } = single({ ...settings, lifetime: 9, followWind: true });
  world.wind = wind;
  emitter.emit(1, { velocity: launchVelocity({ target: [25, 3], ...settings, wind }, 100, 1 / 60) });
  run(world, 100);
  expectNear(emitter.bounds().min, [25, 3, 0], 2e-4);
});

test('takes any number of steps at once', () => {
  const free = predictMotion({ velocity: [1, 0, 0], acceleration: [0, 2, 0] }, 1e12, 1e-9);
  expectNear([free.position, free.velocity], [1000, 1e6, 0, 1, 2000, 0], 1e-12);
  // The terminal velocity is the recurrence's fixed point.
  const k = 2 ** -0.1;
  const { velocity } = predictMotion({ acceleration: [0, -10, 0], drag: 1, wind: [3, 0] }, 1e15, 0.1);
  expectNear(velocity, [3, -k / (1 - k), 0], 1e-12);
});

test('refuses what has no answer', () => {
  expect(refusal(() => launchVelocity({ target: [1, 0, 0] }, 0, 0.1)).path).toBe('steps');
  expect(refusal(() => launchVelocity({ target: [1, 0, 0] }, 5, 0)).path).toBe('dt');
  expect(refusal(() => launchVelocity({}, 5, 0.1)).path).toBe('target');
  expect(refusal(() => predictMotion({}, 1.5, 0.1)).path).toBe('steps');
  expect(refusal(() => predictMotion({ velocity: [1, 0], drag: -100 }, 1e6, 1)).code).toBe('limit');
  expect(refusal(() => predictMotion({ velocty: [1, 0] }, 1, 1)).message).toContain('"velocity"');
});

test('transformPoint multiplies a column-major matrix and a point', () => {
  expect(transformPoint([0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1], [1, 2])).toEqual([8, 21, 30]);
  const m = matrix({ at: [1, 2, 3], turn: 50, axis: [0.6, 0, 0.8], scale: [1, 2, 3] });
  expectNear(transformPoint(Float64Array.from(m), { x: 4, y: 5, z: 6 }), mapPoint(m, [4, 5, 6]), 1e-14);
});
