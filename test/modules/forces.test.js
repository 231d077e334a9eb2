import { describe, expect, it } from 'vitest';
import { column, run, single } from '../support.js';
import {
  cross,
  dot,
  expectNear,
  expectUniform,
  generator,
  holding,
  matrix,
  minus,
  norm,
  plus,
  positions,
  times,
  turned,
  unit,
  velocities,
} from './support.js';

const DT = 0.05;
const RAMP = [
  [0, 1],
  [1, 5],
];

const SCENES = [3, 2].flatMap((dimensions) => ['world', 'local'].map((space) => ({ dimensions, space })));

describe.each(SCENES)(
  'forces in $dimensions dimensions and $space space, on a turned and scaled effect',
  ({ dimensions, space }) => {
    const flatten = (vector) => (dimensions === 2 ? vector.with(2, 0) : vector);
    const place = {
      position: flatten([5, -3, 2]),
      axis: dimensions === 2 ? [0, 0, 1] : [1, 2, 3],
      degrees: 70,
      scale: 2,
    };
    const axisOf = (axis) => (dimensions === 2 ? [0, 0, 1] : unit(axis));
    const vectorIn = (vector) =>
      space === 'local' ? vector : times(turned(vector, place.axis, place.degrees), place.scale);
    const pointIn = (point) => (space === 'local' ? point : plus(vectorIn(point), place.position));

    /** `reference` works in the effect's frame, and returns the position and velocity that the force leaves. */
    function check(module, reference) {
      const random = generator(7);
      const vector = () => flatten([0, 1, 2].map(() => 8 * random() - 4));
      const states = Array.from({ length: 531 }, () => ({
        position: vector(),
        velocity: vector(),
        age: 0.9 * random(),
      }));
      const { world, emitter } = holding(
        states.map(({ position, velocity }) => [pointIn(position), vectorIn(velocity)]),
        { space, lifetime: 1, modules: [module] },
        { dimensions, transform: matrix(place) },
      );
      emitter.particles.age.set(states.map(({ age }) => age));
      world.step(DT);
      const expected = states.map((state) => ({ ...state, ...reference(state) }));
      expectNear(
        velocities(emitter),
        expected.map(({ velocity }) => vectorIn(velocity)),
      );
      expectNear(
        positions(emitter),
        expected.map(({ position, velocity }) => pointIn(plus(position, times(velocity, DT)))),
      );
    }

    const pushed = (push) => (state) => ({ velocity: plus(state.velocity, times(push(state), DT)) });

    it("force, along the effect's axes", () => {
      check(
        { type: 'force', force: [1, -2, 3], curve: RAMP, axes: 'effect' },
        pushed(({ age }) => times(flatten([1, -2, 3]), 1 + 4 * age)),
      );
    });

    it("force, along the world's axes", () => {
      const push = times(turned(flatten([1, -2, 3]), place.axis, -place.degrees), 1 / place.scale);
      check(
        { type: 'force', force: [1, -2, 3] },
        pushed(() => push),
      );
    });

    describe.each([
      ['none', 0],
      ['inverse', 1],
      ['inverseSquare', 2],
    ])('with falloff %s', (falloff, power) => {
      const weakening = (distance) => Math.min(2.5 / distance, 1) ** power;
      const shared = { position: [1, 0.5, -1], falloff, coreRadius: 2.5 };

      it('attractor', () => {
        check(
          { type: 'attractor', strength: 30, ...shared },
          pushed(({ position }) => {
            const toward = flatten(minus(shared.position, position));
            return times(unit(toward), 30 * weakening(norm(toward)));
          }),
        );
      });

      it('vortex', () => {
        const axis = axisOf([2, 1, -1]);
        check(
          { type: 'vortex', axis: [2, 1, -1], strength: 20, pull: 7, ...shared },
          pushed(({ position }) => {
            const offset = minus(position, shared.position);
            const out = minus(offset, times(axis, dot(axis, offset)));
            return times(minus(times(cross(axis, unit(out)), 20), times(unit(out), 7)), weakening(norm(out)));
          }),
        );
      });
    });

    it('orbit', () => {
      const center = [1, 0.5, -1];
      check({ type: 'orbit', position: center, axis: [2, 1, -1], speed: -500 }, ({ position }) => ({
        position: plus(center, turned(minus(position, center), axisOf([2, 1, -1]), -500 * DT)),
      }));
    });

    it.each([1, 0.2, 0])('speedLimit with damping %d', (damping) => {
      check({ type: 'speedLimit', limit: RAMP, damping }, ({ velocity, age }) => {
        const excess = Math.max(norm(velocity) - (1 + 4 * age), 0);
        return { velocity: times(unit(velocity), norm(velocity) - excess * (1 - (1 - damping) ** (60 * DT))) };
      });
    });

    it('speedOverLife', () => {
      check({ type: 'speedOverLife', curve: RAMP }, ({ velocity, age }) => ({
        velocity: times(unit(velocity), 1 + 4 * (age + DT / 2)),
      }));
    });

    it.each([1, 0])('all stay finite for a still particle at their very centre, at scale %d', (scale) => {
      const centred = { falloff: 'inverseSquare', coreRadius: 0 };
      const modules = [
        { type: 'attractor', ...centred },
        { type: 'attractor' },
        { type: 'vortex', pull: 1, ...centred },
        { type: 'orbit' },
        { type: 'speedOverLife' },
        { type: 'speedLimit', limit: 0 },
        { type: 'noise', octaves: 3 },
        { type: 'force', force: [1, 1, 1] },
        { type: 'collision', ground: 0 },
        { type: 'faceVelocity' },
        { type: 'rotationBySpeed' },
        { type: 'sizeBySpeed' },
      ];
      for (const module of modules) {
        const { world, emitter } = holding(
          [[[0, 0, 0]]],
          { space, modules: [module] },
          { dimensions, transform: matrix({ scale }) },
        );
        run(world, 3);
        const { positionSize, rotation } = emitter.instances();
        expect(
          [...positionSize.subarray(0, 4), rotation[0], ...velocities(emitter)[0]].every(Number.isFinite),
          module.type,
        ).toBe(true);
      }
    });
  },
);

describe('forces', () => {
  it("an attractor's killRadius takes those that pass through it within a step, and no others", () => {
    const states = [0.4, 0.6].map((miss) => [
      [-50, miss, 0],
      [6000, 0, 0],
    ]);
    states.push(
      [[0.3, 0, 0]],
      [
        [1, 0, 0],
        [6000, 0, 0],
      ],
      [
        [-200, 0, 0],
        [6000, 0, 0],
      ],
    );
    const { world, emitter } = holding(states, { modules: [{ type: 'attractor', strength: 0, killRadius: 0.5 }] });
    world.step(1 / 60);
    expect(column(emitter, 'tag').sort()).toEqual([1, 3, 4]);
  });

  it('an orbit spreads a stream evenly, however long the step', () => {
    const { world, emitter } = single({
      rate: 10,
      lifetime: 9,
      position: [1, 0, 0],
      modules: [{ type: 'orbit', speed: 500 }],
    });
    run(world, 2, 0.525);
    expectNear(
      positions(emitter),
      column(emitter, 'id').map((id) => turned([1, 0, 0], [0, 1, 0], 500 * (0.95 - id / 10))),
    );
    expect(emitter.count).toBe(10);
  });

  it('an orbit keeps its radius and its pace over ten minutes', () => {
    const { world, emitter } = holding([[[3000, 5, 0]]], { modules: [{ type: 'orbit', speed: 1.5 }] });
    run(world, 36000);
    expectNear(positions(emitter), [[-3000, 5, 0]], 1);
  });

  it.each([30, 144])('speedOverLife covers the area under its curve at %d Hz, and resumes after a stop', (hertz) => {
    const curve = [
      [0, 6],
      [0.25, 0],
      [0.5, 0],
      [1, 8],
    ];
    const { world, emitter } = holding(
      [
        [
          [0, 0, 0],
          [0, 0, -1],
        ],
      ],
      { lifetime: 4, modules: [{ type: 'speedOverLife', curve }] },
    );
    run(world, 3 * hertz, 1 / hertz);
    expectNear(positions(emitter), [[0, 0, -5]], 0.01);
  });

  it('a range gives each particle one blend for life, whatever becomes of its neighbours', () => {
    const modules = [{ type: 'force', force: [1, 0, 0], curve: { min: 2, max: 6 } }];
    const { world, emitter } = single({ capacity: 4000, lifetime: { min: 0.5, max: 1.5 }, modules });
    emitter.emit(4000);
    world.step(0.1);
    const first = column(emitter, 'velocityX');
    expectUniform(first.map((speed) => (speed - 0.2) / 0.4));
    run(world, 9, 0.1);
    expectNear(
      column(emitter, 'velocityX'),
      column(emitter, 'id').map((id) => 10 * first[id]),
    );
  });

  it('modules run in list order, and a disabled one not at all', () => {
    const [push, limit] = [
      { type: 'force', force: [10, 0, 0] },
      { type: 'speedLimit', limit: 2 },
    ];
    const speeds = [
      [push, limit],
      [limit, push],
      [push, { ...limit, enabled: false }],
    ].map((modules) => {
      const { world, emitter } = holding(
        [
          [
            [0, 0, 0],
            [5, 0, 0],
          ],
        ],
        { modules },
      );
      world.step(1);
      return emitter.particles.velocityX[0];
    });
    expectNear(speeds, [2, 12, 15]);
  });
});
