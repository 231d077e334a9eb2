import { describe, expect, test } from 'vitest';
import { run, single } from '../support.js';
import { expectNear, fly, living, mapPoint, mapVector, matrix, range } from './reference.js';

const POSE = { at: [10, -4, 2], turn: 70, axis: [0.6, 0, 0.8], scale: 2 };
const positions = (emitter) => living(emitter).map(({ position }) => position);

describe('a placed effect', () => {
  test.each([
    ['pause', ({ effect }, frozen) => (frozen ? effect.pause() : effect.play())],
    ['its time scale', ({ effect }, frozen) => Object.assign(effect, { timeScale: Number(!frozen) })],
    ["its emitter's time scale", ({ emitter }, frozen) => emitter.set({ timeScale: Number(!frozen) })],
  ])('leaves no streak when it is moved while frozen by %s', (_, freeze) => {
    const scene = single({ rate: 60, rateOverDistance: 1, inheritVelocity: 1 });
    scene.world.step(1e-6);
    freeze(scene, true);
    scene.effect.setPosition(100, 0, 0);
    freeze(scene, false);
    scene.world.step(1 / 60);
    expect(living(scene.emitter)).toMatchObject([{ position: [100, 0, 0], velocity: [0, 0, 0] }]);
  });

  const settings = { position: [0, 1, 0], direction: [1, 0, 0], speed: 3, size: 0.5, lifetime: 9 };

  test.each([
    ['emit', ({ emitter }) => emitter.emit(1)],
    ['a burst', ({ world }) => world.step(1e-8)],
  ])('sits at matrix × offset, and turns and scales births by %s', (_, bear) => {
    const scene = single({ ...settings, bursts: [{ count: 1 }] }, { transform: matrix(POSE), offset: [0, 0, 4] });
    bear(scene);
    const [{ position, velocity, size }] = living(scene.emitter);
    expectNear([position, velocity, size], [mapPoint(matrix(POSE), [0, 1, 4]), mapVector(matrix(POSE), [3, 0, 0]), 1]);
    expectNear(mapPoint(scene.effect.transform, [0, 0, 0]), mapPoint(matrix(POSE), [0, 0, 4]), 1e-12);
  });

  test('without inheritScale, only the offset is scaled', () => {
    const { emitter } = single(settings, { transform: matrix(POSE), offset: [0, 0, 4], inheritScale: false });
    emitter.emit(1);
    const [{ position, velocity, size }] = living(emitter);
    const rigid = matrix({ ...POSE, scale: 1 });
    expectNear([position, velocity, size], [mapPoint(rigid, [0, 1, 8]), mapVector(rigid, [3, 0, 0]), 0.5]);
  });

  test('scales its shapes, and leaves those already born alone', () => {
    const { effect, emitter } = single({ modules: [{ type: 'sphere', radius: 1, innerRadius: 1 }] });
    emitter.emit(5);
    effect.setTransform(matrix({ scale: 3 }));
    emitter.emit(5);
    expectNear(
      living(emitter).map(({ position, size }) => [Math.hypot(...position), size]),
      range(10, (i) => (i < 5 ? [1, 1] : [3, 3])),
      1e-4,
    );
  });

  test('keeps its last offset, and setPosition keeps the rest too', () => {
    const { effect, emitter } = single({}, { offset: [1, 0, 0] });
    effect.setTransform(Float32Array.from(matrix({ turn: 90, scale: 2 })));
    emitter.emit(1);
    effect.setPosition(5, 5, 5);
    emitter.emit(1);
    effect.setTransform(matrix(), [0, 0]);
    emitter.emit(1);
    expectNear(positions(emitter), [0, 2, 0, 5, 7, 5, 0, 0, 0]);
  });

  test('copies the matrix, so that its owner may go on changing it', () => {
    const transform = matrix({ at: [1, 2, 3] });
    const { emitter } = single({}, { transform });
    transform.fill(Number.NaN);
    emitter.emit(1);
    expect(positions(emitter)).toEqual([[1, 2, 3]]);
  });

  test.each(['world', 'local'])('stays finite through zero, flat and mirrored scales in %s space', (space) => {
    const { world, effect, emitter } = single({
      ...settings,
      space,
      rate: 600,
      rateOverDistance: 1,
      inheritVelocity: 1,
      acceleration: [0, -9, 0],
      modules: [{ type: 'sphere' }, { type: 'attractor' }],
    });
    for (const scale of [0, 1, [1, 0, 1], [-1, 1, 1], 1e-20, 0, 1e6, 1]) {
      effect.setTransform(matrix({ ...POSE, scale }));
      world.update(0.05);
      emitter.emit(1);
    }
    const numbers = living(emitter).flatMap(({ position, velocity, size }) => [...position, ...velocity, size]);
    expect(numbers.length).toBeGreaterThan(1000);
    expect(numbers.every(Number.isFinite)).toBe(true);
  });
});

describe('a moving effect', () => {
  test.each([1 / 144, 1 / 60, 1 / 7])('leaves an even trail with graded ages, in updates of %f', (dt) => {
    const { world, effect, emitter } = single({ rate: 600, lifetime: 9 });
    world.update(dt);
    effect.clear();
    const frames = Math.round(1 / dt);
    for (let frame = 1; frame <= frames; frame++) {
      effect.setPosition(60 * frame * dt, 0, 0);
      world.update(dt);
    }
    const trail = living(emitter);
    expect(trail).toHaveLength(600);
    expectNear(
      trail
        .slice(1)
        .map(({ position, seconds }, i) => [position[0] - trail[i].position[0], trail[i].seconds - seconds]),
      range(599, () => [0.1, 1 / 600]),
      5e-5,
    );
  });

  test.each([
    ['one step', (world) => world.step(0.2)],
    ['an update of six steps', (world) => world.update(0.2)],
  ])('gives birth along the arc of a turning, growing offset, in %s', (_, advance) => {
    const poseAt = (s) => matrix({ at: [8 * s, 0, 1], turn: 20 + 150 * s, axis: POSE.axis, scale: 1 + s });
    const settings = { rate: 100, position: [0, 1, 0], direction: [1, 0, 0], speed: 5, lifetime: 9 };
    const { world, effect, emitter } = single(settings, { transform: poseAt(0), offset: [3, 0, 0] });
    world.step(0.2);
    effect.clear();
    effect.setTransform(poseAt(1));
    advance(world);
    expect(emitter.count).toBe(20);
    for (const [i, { position, velocity, size }] of living(emitter).entries()) {
      const share = (i + 1) / 20;
      const start = { position: mapPoint(poseAt(share), [3, 1, 0]), velocity: mapVector(poseAt(share), [5, 0, 0]) };
      const expected = fly(start, {}, 1, 0.2 * (1 - share));
      expectNear([position, velocity, size], [expected.position, expected.velocity, 1 + share], 1e-3);
    }
  });

  test.each([179.9, 179.999, 180])('keeps its radius through a turn of %f degrees in one step', (turn) => {
    const { world, effect, emitter } = single({ rate: 200, lifetime: 9 }, { offset: [0, 2, 0] });
    world.step(0.1);
    effect.setTransform(matrix({ turn, axis: POSE.axis }));
    world.step(0.1);
    expectNear(
      positions(emitter).map((position) => Math.hypot(...position)),
      range(40, () => 2),
      2e-3,
    );
  });

  test("passes on a share of the emitter's own velocity, whatever the scale", () => {
    const { world, effect, emitter } = single(
      { rate: 100, inheritVelocity: 0.5, speed: 1, lifetime: 9 },
      { transform: matrix({ scale: 2 }) },
    );
    world.update(0.1);
    effect.setPosition(4, 0, 0);
    world.update(0.1);
    emitter.emit(1);
    world.update(0.1);
    expectNear(
      living(emitter).map(({ velocity }) => velocity),
      range(31, (i) => [i >= 10 && i <= 20 ? 20 : 0, 2, 0]),
      1e-4,
    );
  });

  test('passes on the velocity of a swinging muzzle', () => {
    const settings = { rate: 240, inheritVelocity: 1, position: [1, 0, 0] };
    const { world, effect, emitter } = single(settings, { offset: [2, 0, 0] });
    world.step(1 / 240);
    for (let step = 1; step <= 60; step++) {
      effect.setTransform(matrix({ turn: step }));
      world.step(1 / 240);
    }
    // 240 degrees a second at a radius of 3, in the middle of the last step.
    expectNear(living(emitter).at(-1).velocity, mapVector(matrix({ turn: 59.5 }), [0, 4 * Math.PI, 0]), 1e-3);
  });

  test.each([1, 7, 100])('spaces births evenly by distance, over %i moves', (moves) => {
    const { world, effect, emitter } = single(
      { rateOverDistance: 4, lifetime: 99 },
      { transform: matrix({ scale: 3 }) },
    );
    run(world, 5);
    for (let move = 1; move <= moves; move++) {
      effect.setPosition((6 * move) / moves, (8 * move) / moves);
      world.update(0.1);
    }
    run(world, 5);
    expectNear(
      positions(emitter),
      range(40, (i) => [0.15 * (i + 1), 0.2 * (i + 1), 0]),
      1e-3,
    );
  });

  test('counts the distance that a turning offset covers', () => {
    const { world, effect, emitter } = single({ rateOverDistance: 10, lifetime: 99 }, { offset: [5, 0, 0] });
    for (let step = 0; step <= 120; step++) {
      effect.setTransform(matrix({ turn: 3 * step }));
      world.step(1 / 60);
    }
    expect(emitter.count).toBe(Math.floor(10 * 2 * Math.PI * 5));
  });

  test('saves a move for the next update that takes a fixed step', () => {
    const { world, effect, emitter } = single({ rate: 20, lifetime: 9 }, { world: { fixedStep: 0.1 } });
    world.update(0.1);
    effect.setPosition(8, 0, 0);
    world.update(0.06);
    world.update(0.16);
    expectNear(
      positions(emitter).map(([x]) => x),
      [0, 0, 2, 4, 6, 8],
    );
  });
});

describe('a jump leaves no streak, distance or velocity', () => {
  const FAR = matrix({ at: [100, 0, 0] });
  test.each([
    ['by teleport', (effect) => effect.teleport(FAR)],
    ['by teleport after a move to the same place', (effect) => [effect.setTransform(FAR), effect.teleport(FAR)]],
    ['by a move, then a restart', (effect) => [effect.setTransform(FAR), effect.restart()]],
    ['by a restart, then a move', (effect) => [effect.restart(), effect.setPosition(100, 0, 0)]],
    ['while paused', (effect) => [effect.pause(), effect.setTransform(FAR), effect.world.step(1), effect.play()]],
    ['while stopped', (effect) => [effect.stop(), effect.setTransform(FAR), effect.world.step(1), effect.play()]],
  ])('%s', (_, jump) => {
    const { world, effect, emitter } = single({ rate: 600, rateOverDistance: 1, inheritVelocity: 1 });
    run(world, 3);
    effect.clear();
    jump(effect);
    world.step(1 / 60);
    expectNear(
      living(emitter).map(({ position, velocity }) => [position, velocity]),
      range(10, () => [100, 0, 0, 0, 0, 0]),
      0,
    );
  });
});

describe('local space', () => {
  test('stores particles relative to the effect, wherever it goes', () => {
    const settings = { space: 'local', rate: 300, speed: 2, spread: 60, position: [1, 0, 0], inheritVelocity: 1 };
    const [still, moved] = [0, 1].map((pace) => {
      const { world, effect, emitter } = single(settings);
      for (let step = 0; step < 20; step++) {
        effect.setTransform(matrix({ at: [pace * step, 0, 0], turn: 9 * pace * step, scale: 1 + pace * step }));
        world.step(1 / 60);
      }
      return living(emitter);
    });
    expect(moved).toHaveLength(100);
    expect(moved).toEqual(still);
  });

  test.each([2, [1, 2, 4]])("keeps acceleration and wind along the world's axes, at a scale of %j", (scale) => {
    const forces = { acceleration: [0, -10, 0], drag: 1, wind: [4, 0, 1] };
    const { wind, ...settings } = forces;
    const transform = matrix({ ...POSE, scale });
    const { world, effect, emitter } = single(
      { ...settings, space: 'local', followWind: true, lifetime: 9 },
      { transform },
    );
    world.wind = wind;
    emitter.emit(1);
    run(world, 60);
    const [{ position, velocity }] = living(emitter);
    const expected = fly({ position: POSE.at, velocity: [0, 0, 0] }, forces, 60, 1 / 60);
    expectNear(
      [mapPoint(effect.transform, position), mapVector(effect.transform, velocity)],
      [expected.position, expected.velocity],
      1e-4,
    );
  });

  test("blows with the world's wind while it turns and scales", () => {
    const { world, effect, emitter } = single({ space: 'local', followWind: true, drag: 1e4, lifetime: 9 });
    world.wind = [4, 0, 1];
    emitter.emit(1);
    for (let step = 0; step < 20; step++) {
      effect.setTransform(matrix({ ...POSE, turn: 25 * step, scale: 1 + step }));
      world.update(0.05);
      expectNear(mapVector(effect.transform, living(emitter)[0].velocity), [4, 0, 1], 1e-4);
    }
  });
});
