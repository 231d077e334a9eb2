import { describe, expect, test } from 'vitest';
import { column, run, single } from '../support.js';

const DEGREE = Math.PI / 180;
const rows = (emitter, name) =>
  column(emitter, `${name}X`).map((x, i) => [x, emitter.particles[`${name}Y`][i], emitter.particles[`${name}Z`][i]]);
const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));

function born(count, settings, options) {
  const { emitter } = single({ capacity: count, ...settings }, options);
  emitter.emit(count);
  return emitter;
}

describe('shapeTransform', () => {
  test('stretches a sphere into an ellipsoid, and then turns it', () => {
    const modules = [
      { type: 'sphere', innerRadius: 1 },
      { type: 'shapeTransform', scale: [4, 2, 1], axis: [0, 0, 1], angle: 90 },
    ];
    for (const [x, y, z] of rows(born(200, { modules }), 'position'))
      expect(Math.hypot(x / 2, y / 4, z)).toBeCloseTo(1, 3);
  });

  test('keeps the normals of a mesh square to its surface', () => {
    const modules = [
      { type: 'mesh', positions: [1, 0, 0, 0, 1, 0, 0, 0, 1] },
      { type: 'shapeTransform', scale: [1, 2, 2], axis: [0, 0, 1], angle: 90 },
    ];
    // The plane 2x + y + z = 2, turned a quarter about Z.
    const [velocity] = rows(born(1, { modules, direction: 'outward', speed: Math.sqrt(6) }), 'velocity');
    expect(velocity).toEqual(near([-1, 2, 1]));
  });

  test('sweeps a line into a disc with half of its particles within half the radius', () => {
    const modules = [
      {
        type: 'line',
        points: [
          [0, 0],
          [2, 0],
        ],
      },
      { type: 'shapeTransform', angle: { min: 0, max: 360 } },
    ];
    const points = rows(born(20000, { modules }, { dimensions: 2 }), 'position');
    expect(points.filter(([x, y]) => Math.hypot(x, y) < 1).length / 20000).toBeCloseTo(0.5, 1.5);
    expect(points.filter(([x, y]) => x < 0 && y < 0).length / 20000).toBeCloseTo(0.25, 1.5);
  });
});

describe('launchAngle', () => {
  test('spaces a burst evenly', () => {
    const modules = [{ type: 'launchAngle', angle: { min: 10, max: 110 }, evenlySpaced: true }];
    const emitter = born(5, { modules, direction: [1, 0], speed: 1 }, { dimensions: 2 });
    expect(rows(emitter, 'velocity').map(([x, y]) => Math.atan2(y, x) / DEGREE)).toEqual(near([10, 30, 50, 70, 90], 2));
  });

  test("acts in the effect's frame, and leaves inherited velocity alone", () => {
    const modules = [{ type: 'launchAngle', axis: [1, 0, 0], angle: 90 }];
    const quarterAboutY = (y) => [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, y, 0, 1];
    const settings = { modules, speed: 2, rate: 1, lifetime: 9, inheritVelocity: 1 };
    const { world, effect, emitter } = single(settings, { transform: quarterAboutY(0) });
    world.step(0.5);
    effect.setTransform(quarterAboutY(3));
    world.step(1);
    expect(rows(emitter, 'velocity')).toEqual([near([2, 3, 0])]);
  });
});

describe('path', () => {
  const path = {
    type: 'path',
    speed: [
      [0, 0],
      [1, 8],
    ],
    offset: [
      [0, 1],
      [0.5, 3],
      [1, -1],
    ],
    length: 4,
  };
  const sideways = (distance) => (distance < 2 ? 1 + distance : Math.max(7 - 2 * distance, -1));

  test.each([1 / 144, 1 / 30, 0.21])('keeps particles of any lifetime on the curve with steps of %f', (dt) => {
    const settings = { rate: 100, lifetime: { min: 0.5, max: 2 }, speed: 1, modules: [path] };
    const { world, emitter } = single(settings, { dimensions: 2 });
    run(world, Math.round(2 / dt), dt);
    expect(emitter.count).toBeGreaterThan(100);
    for (const [i, position] of rows(emitter, 'position').entries()) {
      const distance = (4 * emitter.particles.age[i] ** 2) / emitter.particles.ageRate[i];
      expect(position).toEqual(near([-sideways(distance), distance, 0], 2));
    }
  });

  test('starts emitted particles on the curve, and turns about its axis in three dimensions', () => {
    const { world, emitter } = single({ direction: [1, 0, 0], speed: 1, modules: [path] });
    emitter.emit(1);
    expect(rows(emitter, 'position')).toEqual([near([0, 0, -1])]);
    run(world, 30);
    expect(rows(emitter, 'position')).toEqual([near([1, 0, -2])]);
  });
});

test('a speed limit that counts acceleration is what a falling particle travels at', () => {
  const modules = [{ type: 'speedLimit', limit: 30, countsAcceleration: true }];
  const { world, emitter } = single({ lifetime: 9, acceleration: [0, 100, 0], modules });
  emitter.emit(1);
  run(world, 2, 0.1);
  expect(emitter.particles.positionY[0]).toBeCloseTo((100 * 0.2 ** 2) / 2, 4);
  run(world, 8, 0.1);
  const before = emitter.particles.positionY[0];
  run(world, 10, 0.1);
  expect(emitter.particles.positionY[0] - before).toBeCloseTo(30, 3);
});

test('spin accelerates by the second, whatever the lifetime', () => {
  const modules = [{ type: 'spinOverLife', curve: 0, acceleration: 40 }];
  const { world, emitter } = single({ rate: 50, lifetime: { min: 0.5, max: 2 }, modules });
  run(world, 28, 0.07);
  const lived = column(emitter, 'age').map((age, i) => age / emitter.particles.ageRate[i]);
  expect(lived.length).toBeGreaterThan(40);
  expect(column(emitter, 'rotation')).toEqual(near(lived.map((seconds) => 20 * seconds ** 2 * DEGREE)));
});
