import { describe, expect, it } from 'vitest';
import { column, refusal, single } from '../support.js';
import {
  expectIndependentUniforms,
  expectNear,
  expectUniform,
  matrix,
  mean,
  minus,
  norm,
  positions,
  times,
  turned,
  unit,
  velocities,
} from './support.js';

const COUNT = 8001;
const PLACE = { position: [5, -3, 2], axis: [1, 2, 3], degrees: 70, scale: 2 };
const FLAT_PLACE = { position: [5, -3, 0], axis: [0, 0, 1], degrees: 70, scale: 2 };

/** The share of a whole turn from +x to (x, y). */
const turn = (x, y) => (Math.atan2(y, x) / (2 * Math.PI) + 1) % 1;
const share = (points, test) => mean(points.map((point) => Number(test(point))));

// Each shape is mapped back to the uniform numbers that an even filling implies.
describe.each(['world', 'local'])('shapes in %s space, on a turned and scaled effect', (space) => {
  /** Offsets and velocities in the effect's frame. */
  function born(modules, { dimensions = 3, count = COUNT, ...settings } = {}) {
    const place = dimensions === 2 ? FLAT_PLACE : PLACE;
    const { emitter } = single(
      { space, capacity: count, modules: [modules].flat(), ...settings },
      { dimensions, transform: matrix(place) },
    );
    emitter.emit(count);
    const back = (vector) =>
      space === 'local' ? vector : times(turned(vector, place.axis, -place.degrees), 1 / place.scale);
    const points = positions(emitter).map((point) => back(space === 'local' ? point : minus(point, place.position)));
    if (dimensions === 2) expect(positions(emitter).every((point) => point[2] === 0)).toBe(true);
    return Object.assign(points, { velocities: velocities(emitter).map(back) });
  }

  it('a ball has 1/8, and a disc 1/4, of its particles within half the radius', () => {
    expectNear(
      share(born({ type: 'sphere', radius: 2 }), (point) => norm(point) < 1),
      1 / 8,
      0.012,
    );
    expectNear(
      share(born({ type: 'circle', radius: 2 }), (point) => norm(point) < 1),
      1 / 4,
      0.016,
    );
  });

  it.each([false, true])('a shell, with hemisphere %s', (hemisphere) => {
    const shape = { type: 'sphere', radius: 3, innerRadius: 2, hemisphere };
    expectIndependentUniforms(
      born(shape).map((p) => [
        (norm(p) ** 3 - 8) / 19,
        hemisphere ? unit(p)[1] : (unit(p)[1] + 1) / 2,
        turn(p[0], p[2]),
      ]),
    );
    expectIndependentUniforms(
      born(shape, { dimensions: 2 }).map((p) => [(norm(p) ** 2 - 4) / 5, turn(p[0], p[1]) * (hemisphere ? 2 : 1)]),
    );
  });

  it('a solid box', () => {
    const shape = { type: 'box', size: [1, 2, 4] };
    expectIndependentUniforms(born(shape).map(([x, y, z]) => [x + 0.5, y / 2 + 0.5, z / 4 + 0.5]));
    expectIndependentUniforms(born(shape, { dimensions: 2 }).map(([x, y]) => [x + 0.5, y / 2 + 0.5]));
  });

  it.each([
    [3, [8 / 28, 4 / 28, 2 / 28]],
    [2, [2 / 6, 1 / 6]],
  ])("a box's surface in %d dimensions, by area", (dimensions, shares) => {
    const size = [1, 2, 4];
    const points = born({ type: 'box', size, surface: true }, { dimensions, count: 20000 });
    for (const [axis, expected] of shares.entries()) {
      for (const side of [-0.5, 0.5]) {
        const face = points.filter((point) => Math.abs(point[axis] - side * size[axis]) < 1e-5);
        expectNear(face.length / points.length, expected, 0.012);
        const other = (axis + 1) % dimensions;
        expectUniform(face.map((point) => point[other] / size[other] + 0.5));
      }
    }
  });

  it.each([3, 2])('an arc of a ring in %d dimensions', (dimensions) => {
    const points = born({ type: 'circle', radius: 3, innerRadius: 1, arc: 120 }, { dimensions });
    const [second, across] = dimensions === 2 ? [1, 2] : [2, 1];
    expectIndependentUniforms(points.map((p) => [(norm(p) ** 2 - 1) / 8, 3 * turn(p[0], p[second])]));
    expectNear(
      points.map((point) => point[across]),
      points.map(() => 0),
    );
  });

  it('evenly spaced spokes', () => {
    const points = born({ type: 'circle', innerRadius: 1, evenlySpaced: true }, { count: 6 });
    expectNear(
      points,
      [0, 1, 2, 3, 4, 5].map((i) => [Math.cos((i * Math.PI) / 3), 0, Math.sin((i * Math.PI) / 3)]),
    );
  });

  it('a tube', () => {
    const shape = { type: 'cylinder', radius: 2, innerRadius: 1, height: 5, arc: 270 };
    expectIndependentUniforms(
      born(shape).map(([x, y, z]) => [(x * x + z * z - 1) / 3, y / 5 + 0.5, turn(x, z) / 0.75]),
    );
    expectIndependentUniforms(born(shape, { dimensions: 2 }).map(([x, y]) => [(x < 0 ? x + 2 : x) / 2, y / 5 + 0.5]));
  });

  it('a tube with no thickness is two lines in two dimensions', () => {
    const points = born({ type: 'cylinder', radius: 2, innerRadius: 2, height: 5 }, { dimensions: 2 });
    expectNear(
      points.map(([x]) => Math.abs(x)),
      points.map(() => 2),
    );
    expectUniform(points.map(([, y]) => y / 5 + 0.5));
  });

  it.each([3, 2])('a closed line in %d dimensions, by length', (dimensions) => {
    const points = born(
      {
        type: 'line',
        points: [
          [0, 0],
          [3, 0],
          [3, 0],
          [3, 4],
        ],
        closed: true,
      },
      { dimensions },
    );
    const walked = ([x, y]) => (Math.abs(y) < 1e-5 ? x : Math.abs(x - 3) < 1e-5 ? 3 + y : 12 - Math.hypot(x, y));
    expectUniform(points.map((point) => walked(point) / 12));
    expect(points.every(([x, y]) => Math.min(Math.abs(y), Math.abs(x - 3), Math.abs(4 * x - 3 * y)) < 1e-4)).toBe(true);
  });

  it("a mesh, by area, and outward along each triangle's normal", () => {
    const vertices = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 2, 0],
      [0, 0, 3],
    ];
    const shape = { type: 'mesh', positions: vertices.flat(), indices: [0, 1, 2, 1, 1, 2, 0, 2, 3] };
    const points = born(shape, { direction: 'outward', speed: 2 });
    const isOnFirst = ([, , z]) => Math.abs(z) < 1e-5;
    expectNear(share(points, isOnFirst), 1 / 4, 0.016);
    expectIndependentUniforms(points.filter(isOnFirst).map(([x, y]) => [(x + y / 2) ** 2, x / (x + y / 2)]));
    expectNear(
      points.velocities,
      points.map((point) => (isOnFirst(point) ? [0, 0, 2] : [2, 0, 0])),
    );
  });

  it('offsets add up, each drawn by itself, around the emitter', () => {
    const points = born(
      [
        { type: 'box', size: [1, 0, 0] },
        { type: 'box', size: [1, 0, 0] },
      ],
      { position: [0, 7, 0] },
    );
    expectUniform(points.map(([x]) => (x < 0 ? (1 + x) ** 2 / 2 : 1 - (1 - x) ** 2 / 2)));
    expectNear(
      points.map(([, y]) => y),
      points.map(() => 7),
    );
  });

  it.each([3, 2])(
    'outward is away from the emitter in %d dimensions, and every way from its very centre',
    (dimensions) => {
      const settings = { direction: 'outward', speed: 3, position: [1, 2], dimensions };
      const points = born({ type: 'sphere', innerRadius: 0.5 }, settings);
      expectNear(
        points.velocities,
        points.map((point) => times(unit(minus(point, [1, 2, 0])), 3)),
      );
      const { velocities: rays } = born([], settings);
      expectIndependentUniforms(rays.map(([x, y, z]) => (dimensions === 2 ? [turn(x, y)] : [turn(x, y), (z + 3) / 6])));
    },
  );
});

describe('shapes', () => {
  it('a stream steps round an evenly spaced circle by the golden angle', () => {
    const { world, emitter } = single({
      rate: 100,
      lifetime: 9,
      modules: [{ type: 'circle', innerRadius: 1, evenlySpaced: true }],
    });
    for (const dt of [0.035, 0.1, 0.07]) world.step(dt);
    const turns = positions(emitter).map(([x, , z]) => turn(x, z));
    const gaps = turns.slice(1).map((value, i) => 360 * ((value - turns[i] + 1) % 1));
    expectNear(
      gaps.map((gap) => Math.min(gap, 360 - gap)),
      Array(19).fill(137.508),
      0.02,
    );
  });

  it.each([
    { type: 'sphere', radius: 0 },
    { type: 'box', size: 0, surface: true },
    { type: 'circle', radius: 0, arc: 0 },
    { type: 'cylinder', radius: 0, height: 0 },
    {
      type: 'line',
      points: [
        [0, 0],
        [0, 0],
      ],
    },
    { type: 'mesh', positions: Array(9).fill(0) },
  ])('a $type of no size is a point', (shape) => {
    for (const dimensions of [3, 2]) {
      const { emitter } = single({ direction: 'outward', speed: 1, modules: [shape] }, { dimensions });
      emitter.emit(9);
      expectNear(positions(emitter), Array(27).fill(0), 0);
      expectNear(velocities(emitter).map(norm), Array(9).fill(1));
    }
  });

  it.each([
    [{ type: 'sphere', innerRadius: 2 }, 'innerRadius'],
    [{ type: 'line', points: [[0, 0]] }, 'points'],
    [{ type: 'mesh', positions: [0, 0, 0] }, 'positions'],
    [{ type: 'mesh', indices: [0, 1] }, 'indices'],
    [{ type: 'mesh', indices: [0, 1, 3] }, 'indices[2]'],
  ])('%j is refused at %s', (shape, path) => {
    expect(refusal(() => single({ modules: [shape] })).path).toBe(`emitters[0].modules[0].${path}`);
  });
});

it.each([{ type: 'cylinder' }, { type: 'mesh', positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }])(
  'a $type in two dimensions gives no velocity to particles that have no speed',
  (shape) => {
    const { world, emitter } = single({ bursts: [{ count: 3 }], modules: [shape] }, { dimensions: 2 });
    for (let step = 0; step < 2; step++) world.step(0.1);
    for (const name of ['positionZ', 'velocityX', 'velocityY', 'velocityZ'])
      expect(column(emitter, name)).toEqual([0, 0, 0]);
  },
);
