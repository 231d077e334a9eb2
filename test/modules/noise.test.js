import { describe, expect, it } from 'vitest';
import {
  dot,
  expectNear,
  generator,
  holding,
  matrix,
  mean,
  minus,
  norm,
  plus,
  times,
  unit,
  velocities,
} from './support.js';

/** The push at each point, after `time` seconds. */
function field(points, fields, { time = 1, space, ...options } = {}) {
  const { world, emitter } = holding(
    points.map((point) => [point]),
    { space, modules: [{ type: 'noise', ...fields }] },
    options,
  );
  world.step(time);
  return velocities(emitter).map((velocity) => times(velocity, 1 / time));
}

const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));

describe.each([3, 2])('noise in %d dimensions', (dimensions) => {
  const axes = [0, 1, 2].slice(0, dimensions);
  const along = (axis, length) => [0, 0, 0].with(axis, length);
  function scattered(count, reach) {
    const random = generator(11);
    return Array.from({ length: count }, () =>
      [0, 1, 2].map((axis) => (axis < dimensions ? reach * (2 * random() - 1) : 0)),
    );
  }
  const sample = (points, fields, options) => field(points, fields, { dimensions, ...options });

  it.each([1, 3])('has no divergence, with %d octaves', (octaves) => {
    const points = scattered(1000, 4);
    const slopes = axes.map((axis) => {
      const [ahead, behind] = [1e-3, -1e-3].map((h) =>
        sample(
          points.map((point) => plus(point, along(axis, h))),
          { octaves },
        ),
      );
      return points.map((_, i) => (ahead[i][axis] - behind[i][axis]) / 2e-3);
    });
    const divergence = points.map((_, i) => slopes.reduce((sum, slope) => sum + slope[i], 0));
    expect(rms(slopes[0])).toBeGreaterThan(1);
    expect(rms(divergence)).toBeLessThan(0.002 * rms(slopes[0]));
  });

  it('has no jumps or kinks along a line through many cells', () => {
    const line = Array.from({ length: 10000 }, (_, i) =>
      times([0.8, 0.5, dimensions === 2 ? 0 : 0.33], (i - 5000) * 0.002),
    );
    const pushes = sample(line, {});
    const bends = pushes.slice(2).map((push, i) => norm(minus(plus(push, pushes[i]), times(pushes[i + 1], 2))));
    expect(Math.max(...bends)).toBeLessThan(0.002);
  });

  it('has the stated strength, no drift and no favoured direction', () => {
    const pushes = sample(scattered(30000, 200), { strength: 3 });
    expectNear(rms(pushes.map(norm)), 3, 0.06);
    const directions = [
      [1, 0, 0],
      [0, 1, 0],
      [1, 1, 0],
      [1, -1, 0],
      ...(dimensions === 3
        ? [
            [0, 0, 1],
            [1, 1, 1],
            [1, -1, 1],
            [0, 1, -1],
          ]
        : []),
    ];
    for (const direction of directions) {
      const parts = pushes.map((push) => dot(push, unit(direction)));
      expectNear(mean(parts), 0, 0.05);
      expectNear(rms(parts) / (3 / Math.sqrt(dimensions)), 1, 0.03);
    }
    if (dimensions === 2) expect(pushes.every((push) => push[2] === 0)).toBe(true);
  });

  it('has a fast quality with the same strength, size of swirls and lack of divergence', () => {
    const points = scattered(5000, 20);
    const shifted = (by, quality) =>
      sample(
        points.map((point) => plus(point, by)),
        { quality },
      );
    const [fast, standard] = ['fast', 'standard'].map((quality) => shifted([0, 0, 0], quality));
    expectNear(rms(fast.map(norm)), 1, 0.03);
    for (const axis of axes) expectNear(rms(fast.map((push) => push[axis])) * Math.sqrt(dimensions), 1, 0.05);
    const likeness = (here, quality, distance) =>
      mean(axes.flatMap((axis) => shifted(along(axis, distance), quality).map((push, i) => dot(push, here[i]))));
    for (const distance of [0.1, 0.2, 0.3])
      expectNear(likeness(fast, 'fast', distance), likeness(standard, 'standard', distance), 0.1);
    const slopes = axes.map((axis) => {
      const [ahead, behind] = [2e-3, -2e-3].map((h) => shifted(along(axis, h), 'fast'));
      return points.map((_, i) => ahead[i][axis] - behind[i][axis]);
    });
    expect(rms(points.map((_, i) => slopes.reduce((sum, slope) => sum + slope[i], 0)))).toBeLessThan(
      0.005 * rms(slopes[0]),
    );
  });

  it.each(['noise', 'attractor', 'vortex'])('like the others, has a strength by age: %s', (type) => {
    const pushWith = (strength) => {
      const { world, emitter } = holding([[[1, 0.3, 0]]], { modules: [{ type, strength }] }, { dimensions });
      emitter.particles.age[0] = 0.25;
      world.step(0.01);
      return velocities(emitter)[0];
    };
    expect(norm(pushWith(20))).toBeGreaterThan(0.01);
    expectNear(
      pushWith([
        [0, 0],
        [1, 80],
      ]),
      pushWith(20),
      1e-4,
    );
  });

  it('has few dead patches', () => {
    // In a Gaussian field, 6% of a plane has under a quarter of the typical push.
    const pushes = sample(scattered(5000, 200), {});
    expect(mean(pushes.map((push) => Number(norm(push) < 0.25)))).toBeLessThan(0.11);
  });

  it('is unrelated a few swirls away, and each octave adds one half as strong', () => {
    const points = scattered(10000, 200);
    const [here, there] = [0, 3].map((x) =>
      sample(
        points.map((point) => plus(point, [x, 0, 0])),
        {},
      ),
    );
    expectNear(mean(here.map((push, i) => dot(push, there[i]))), 0, 0.03);
    const added = sample(points, { octaves: 2 }).map((push, i) => norm(minus(push, here[i])));
    expectNear(rms(added), 0.5, 0.02);
  });

  it('shrinks with frequency, and drifts with scroll', () => {
    const points = scattered(200, 3);
    const plain = sample(points, { octaves: 2 });
    expectNear(
      sample(
        points.map((point) => times(point, 0.25)),
        { octaves: 2, frequency: 4 },
      ),
      plain,
      1e-3,
    );
    expectNear(
      sample(
        points.map((point) => plus(point, [2, -4, 0])),
        { octaves: 2, scroll: [1, -2, 0] },
        { time: 2 },
      ),
      plain,
      1e-3,
    );
  });

  it('grows with the effect, and turns with it in local space', () => {
    const points = scattered(200, 3);
    const plain = sample(points, {});
    const grown = sample(
      points.map((point) => times(point, 2)),
      {},
      { transform: matrix({ scale: 2 }) },
    );
    expectNear(
      grown,
      plain.map((push) => times(push, 2)),
      1e-3,
    );
    expectNear(
      sample(points, {}, { space: 'local', transform: matrix({ degrees: 50, position: [1, 2, 0] }) }),
      plain,
      1e-3,
    );
  });

  it('differs with the seed', () => {
    const points = scattered(3000, 100);
    const [first, second] = [1, 2].map((seed) => sample(points, {}, { seed }));
    expectNear(mean(first.map((push, i) => dot(push, second[i]))), 0, 0.06);
  });
});
