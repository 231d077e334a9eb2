import { describe, expect, it } from 'vitest';
import { column, refusal, run, single } from '../support.js';
import { expectNear, holding } from './support.js';

const TAU = 2 * Math.PI;
const radians = (degrees) => (degrees * Math.PI) / 180;
const apart = (a, b) => Math.abs(a - b - TAU * Math.round((a - b) / TAU));

describe('faceVelocity', () => {
  it.each([
    ['xy', 0],
    ['xy', -90],
    ['xz', 1000],
  ])('in %s with an angle of %d matches atan2 at every heading and speed', (plane, angle) => {
    const headings = Array.from({ length: 1440 }, (_, i) =>
      [Math.cos(radians(i / 4)), Math.sin(radians(i / 4))].map((part) => part * 10 ** ((i % 17) - 8)),
    );
    headings.push([1, -1e-12], [1, 0], [-1, 0], [-1, -0], [0, 1], [0, -1]);
    const states = headings.map(([a, b]) => [[0, 0, 0], plane === 'xy' ? [a, b, 3] : [a, 3, b]]);
    const { world, emitter } = holding(states, { modules: [{ type: 'faceVelocity', plane, angle }] });
    world.step(1 / 60);
    for (const [i, rotation] of column(emitter, 'rotation').entries()) {
      expect(rotation >= 0 && rotation < TAU).toBe(true);
      expect(apart(rotation, Math.atan2(headings[i][1], headings[i][0]) + radians(angle))).toBeLessThan(1e-4);
    }
  });

  it('leaves a particle that has no velocity in its plane', () => {
    const { world, emitter } = holding(
      [
        [
          [0, 0, 0],
          [0, 0, 5],
        ],
      ],
      { rotation: 30, modules: [{ type: 'faceVelocity' }] },
    );
    world.step(1);
    expectNear(emitter.instances().rotation[0], radians(30));
  });

  it.each([
    [false, -45],
    [true, 45 + 20],
  ])('with atBirth %s ends at %d degrees', (atBirth, degrees) => {
    const launch = { direction: [1, 1], speed: Math.SQRT2, acceleration: [0, -1], angularVelocity: 10, lifetime: 9 };
    const { world, emitter } = single(
      { ...launch, bursts: [{ count: 1 }], modules: [{ type: 'faceVelocity', atBirth }] },
      { dimensions: 2 },
    );
    run(world, 120);
    expect(apart(emitter.instances().rotation[0], radians(degrees))).toBeLessThan(1e-4);
  });

  it('sees the velocity after a bounce, and that of a birth on demand', () => {
    const { world, emitter } = holding(
      [
        [
          [0, 1, 0],
          [1, -1, 0],
        ],
      ],
      { modules: [{ type: 'faceVelocity' }, { type: 'collision', ground: 0, bounce: 1 }] },
    );
    expectNear(column(emitter, 'rotation'), [radians(315)]);
    world.step(1);
    expectNear(column(emitter, 'rotation'), [radians(45)]);
  });
});

describe('rotationBySpeed', () => {
  it('sets the angle itself, held at both ends', () => {
    const module = {
      type: 'rotationBySpeed',
      curve: [
        [0, -30],
        [1, 90],
      ],
      minSpeed: 2,
      maxSpeed: 6,
    };
    const states = [0, 2, 3, 5, 6, 50].map((speed) => [
      [0, 0, 0],
      [0.6 * speed, 0, -0.8 * speed],
    ]);
    const { world, emitter } = holding(states, { rotation: 10, angularVelocity: 100, modules: [module] });
    run(world, 5);
    expectNear(column(emitter, 'rotation'), [-30, -30, 0, 60, 90, 90].map(radians));
  });

  it.each(['rotationBySpeed', 'sizeBySpeed', 'colorBySpeed'])(
    '%s refuses a minSpeed that is not below maxSpeed',
    (type) => {
      expect(refusal(() => single({ modules: [{ type, minSpeed: 3, maxSpeed: 3 }] })).path).toBe(
        'emitters[0].modules[0].minSpeed',
      );
    },
  );
});

describe('spinOverLife', () => {
  it.each([10, 144])('turns by the area under its curve at %d Hz, on top of angularVelocity', (hertz) => {
    const modules = [
      {
        type: 'spinOverLife',
        curve: [
          [0, 180],
          [1, 0],
        ],
      },
    ];
    const { world, emitter } = single({
      bursts: [{ time: 0.05, count: 1 }],
      lifetime: 2,
      angularVelocity: 20,
      modules,
    });
    run(world, hertz, 1 / hertz);
    expect(apart(emitter.instances().rotation[0], radians(200 * 0.95 - 45 * 0.95 ** 2))).toBeLessThan(1e-4);
  });
});
