import { describe, expect, it } from 'vitest';
import {
  dot,
  expectNear,
  generator,
  matrix,
  minus,
  norm,
  plus,
  positions,
  times,
  turned,
  unit,
  velocities,
} from '../modules/support.js';
import { run } from '../support.js';
import { arena } from './support.js';

const CENTER = [3, -2, 1];
const TURN = { axis: [1, 2, 3], degrees: 40 };
const GRAVITY = { acceleration: [0, -10, 0] };

// Each shape's `gap` is how far a point, taken from the centre, lies outside it.
const SHAPES = {
  plane: {
    add: (colliders) => colliders.plane({ position: CENTER, normal: [1, 2, -2] }),
    gap: (point) => dot(point, unit([1, 2, -2])),
  },
  sphere: {
    add: (colliders) => colliders.sphere({ radius: 0.75, transform: matrix({ position: CENTER, ...TURN, scale: 2 }) }),
    gap: (point) => norm(point) - 1.5,
  },
  box: {
    add: (colliders) =>
      colliders.box({ size: [1, 2, 0.01], transform: matrix({ position: CENTER, ...TURN, scale: [3, 1, 2] }) }),
    gap: (point) =>
      Math.max(...turned(point, TURN.axis, -TURN.degrees).map((part, axis) => Math.abs(part) - [1.5, 1, 0.01][axis])),
  },
};

/** The first share of the step at which a convex function falls to 0, by search alone; and its least value. */
function firstTouch(gapAt) {
  let [low, high] = [0, 1];
  for (let round = 0; round < 50; round++) {
    const [a, b] = [low + (high - low) / 3, high - (high - low) / 3];
    if (gapAt(a) < gapAt(b)) high = b;
    else low = a;
  }
  const least = gapAt(high);
  low = 0;
  for (let round = 0; round < 40; round++) {
    if (gapAt((low + high) / 2) > 0) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return { least, share: high };
}

describe.each(Object.keys(SHAPES))('a %s', (name) => {
  const { add, gap } = SHAPES[name];

  it.each([
    [0, [0, 0, 0]],
    [0.2, [0, 0, 0]],
    [0.2, [4, 3, -5]],
  ])('is hit when and where a search says, with radius %d and a move of %j', (radius, travel) => {
    const random = generator(5);
    const around = (reach) => [0, 1, 2].map(() => reach * (2 * random() - 1));
    const paths = Array.from({ length: 600 }, () => around(8))
      .filter((start) => gap(start) > radius + 0.01)
      .map((start) => [start, times(minus(around(2), start), 4 * random())]);
    const dt = 0.01;
    const states = paths.map(([start, move]) => [plus(start, CENTER), times(plus(move, travel), 1 / dt)]);
    const { world, colliders, hits } = arena(states, { radius, kill: true });
    const collider = add(colliders);
    collider.moveTo(plus(CENTER, travel), dt);
    world.step(dt);

    expect(hits.length).toBeGreaterThan(50);
    for (const [tag, [start, move]] of paths.entries()) {
      const { least, share } = firstTouch((t) => gap(plus(start, times(move, t))) - radius);
      if (Math.abs(least) < 2e-3) continue;
      const hit = hits.find((event) => event.tag === tag);
      expect(hit !== undefined).toBe(least < 0);
      if (!hit) continue;
      const contact = plus(start, times(move, share));
      expectNear(hit.position, plus(plus(contact, CENTER), times(travel, share)), 2e-3);
      expectNear(hit.time, share * dt, 1e-5);
      // Only along the outward normal does the gap grow as fast as the distance.
      expectNear(gap(plus(contact, times(hit.normal, 0.1))), radius + 0.1, 1e-3);
      expect(hit.collider).toBe(collider.id);
    }
  });

  it('puts out a particle that is found inside it', () => {
    const { world, emitter, colliders, hits } = arena([[plus(CENTER, [0.001, -0.002, 0])], [CENTER]], { radius: 0.1 });
    add(colliders);
    world.step(0.01);
    expectNear(
      positions(emitter).map((position) => gap(minus(position, CENTER))),
      [0.1, 0.1],
    );
    expect(hits).toEqual([]);
  });
});

describe('boxes', () => {
  it('stop a point at a million units a second, with no thickness at all', () => {
    const { world, emitter, colliders } = arena(
      [
        [
          [0, 0, 0],
          [1e6, 0, 0],
        ],
      ],
      { bounce: 1 },
    );
    for (const x of [-1, 1]) colliders.box({ position: [x, 0, 0], size: [0, 1, 1] });
    for (let step = 0; step < 200; step++) {
      world.step(1 / 60);
      expectNear(positions(emitter)[0], [step % 2 ? -1 : 1, 0, 0]);
    }
  });

  it('hold a resting point on a sheet far from the origin', () => {
    const { world, emitter, colliders } = arena([[[900, 700.3, 0]]], { settings: GRAVITY });
    colliders.box({ position: [900, 700.1, 0], size: [1, 0, 1] });
    run(world, 300);
    expectNear(positions(emitter)[0], [900, 700.1, 0], 0.01);
  });

  it.each([0, 0.1])(
    'laid side by side let a particle of radius %d slide over their seams, and off the end',
    (radius) => {
      const { world, emitter, colliders, hits } = arena(
        [
          [
            [0, 0.5 + radius, 0],
            [3, 0, 0],
          ],
        ],
        { radius, settings: GRAVITY },
      );
      for (let x = 0; x < 6; x++) colliders.box({ position: [x, 0, 0] });
      run(world, 100);
      expectNear(positions(emitter)[0], [5, 0.5 + radius, 0]);
      run(world, 60);
      expect(positions(emitter)[0][1]).toBeLessThan(-1);
      expect(hits).toEqual([]);
    },
  );

  it('of two sizes are rectangles with no end along Z', () => {
    const { world, colliders, hits } = arena([
      [
        [-5, 0, 300],
        [600, 0, 0],
      ],
    ]);
    colliders.box({ size: [2, 2] });
    world.step(1 / 60);
    expectNear(
      hits.map((hit) => hit.position),
      [[-1, 0, 300]],
    );
  });

  it('keep a bouncing crowd inside a closed room', () => {
    const random = generator(3);
    const states = Array.from({ length: 300 }, () => [[0, 0, 0], [0, 1, 2].map(() => 200 * (random() - 0.5))]);
    const { world, emitter, colliders } = arena(states, { radius: 0.05, bounce: 0.6, settings: GRAVITY });
    for (let axis = 0; axis < 3; axis++) {
      for (const side of [-1, 1])
        colliders.box({ position: [0, 0, 0].with(axis, side), size: [2, 2, 2].with(axis, 0) });
    }
    run(world, 400);
    expect(Math.max(...positions(emitter).flat().map(Math.abs))).toBeLessThan(0.9501);
  });
});

describe('a moving collider', () => {
  it('bats a still particle at (1 + bounce) times its own speed, however far it goes in a step', () => {
    const { world, emitter, colliders, hits } = arena([[[5, 0, 0]]], { bounce: 0.5 });
    colliders.box({ size: [0.2, 1, 1] }).moveTo([10, 0, 0], 0.1);
    world.step(0.1);
    expectNear(
      hits.map((hit) => [hit.time, hit.position, hit.normal]),
      [0.049, [5, 0, 0], [1, 0, 0]],
    );
    expectNear(positions(emitter), [[10.1, 0, 0]]);
    expectNear(velocities(emitter), [[150, 0, 0]]);
  });

  it('spreads its move over all the steps of an update, and then stands still', () => {
    const { world, emitter, colliders, hits } = arena(
      [
        [[5.5, 0, 0]],
        [
          [20, 0, 0],
          [-5, 0, 0],
        ],
      ],
      { bounce: 1 },
    );
    colliders.sphere().moveTo([6, 0, 0], 0.2);
    world.update(0.2);
    expectNear(hits[0].time, 0.15);
    expectNear(velocities(emitter)[0], [60, 0, 0], 1e-3);
    run(world, 180);
    expectNear(hits[1].position, [7, 0, 0]);
    expectNear(velocities(emitter)[1], [5, 0, 0]);
  });

  it("keeps to the world's clock when an emitter's time runs faster", () => {
    const { world, colliders, hits } = arena([[[5, 0, 0]]], { settings: { timeScale: 4 } });
    colliders.sphere().moveTo([6, 0, 0], 1 / 30);
    world.update(1 / 30);
    expectNear(
      hits.map((hit) => hit.time),
      [(4 / 30) * (4 / 6)],
    );
  });

  it('hits nothing on the way when it jumps', () => {
    const { world, emitter, colliders } = arena([[[5, 0, 0]]]);
    colliders.sphere().moveTo([10, 0, 0]);
    world.step(0.1);
    expect(positions(emitter)).toEqual([[5, 0, 0]]);
  });

  it('does not hit particles that are born behind it', () => {
    const settings = {
      bursts: [
        { time: 0.02, count: 1 },
        { time: 0.08, count: 1 },
      ],
      position: [5, 0, 0],
    };
    const { world, colliders, hits } = arena([], { kill: true, settings });
    colliders.sphere().moveTo([10, 0, 0], 0.1);
    world.step(0.1);
    expectNear(
      hits.map((hit) => [hit.id, hit.time]),
      [[0, 0.04]],
    );
  });

  it.each([2, -2])('carries a resting particle at %d units a second without events', (speed) => {
    const { world, emitter, colliders, hits } = arena(
      [
        [
          [0, 0, 0],
          [1, speed, 0],
        ],
      ],
      { friction: 0.2, settings: GRAVITY },
    );
    const lift = colliders.plane();
    for (let step = 1; step <= 120; step++) {
      lift.moveTo([0, (speed * step) / 60, 0], 1 / 60);
      world.step(1 / 60);
    }
    expectNear(positions(emitter)[0][1], 2 * speed);
    expectNear(velocities(emitter)[0], [0, speed, 0]);
    expect(hits).toEqual([]);
  });
});
