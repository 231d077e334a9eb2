import { DeathCause } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectNear, holding, matrix, positions, record, velocities } from './support.js';

describe('wrap', () => {
  it('brings particles in at the other side, however far they went, and leaves an axis of 0 alone', () => {
    const states = [
      [
        [4, 0, 0],
        [2, 0, 0],
      ],
      [
        [0, -1, 0],
        [0, -42.5, 100],
      ],
      [
        [1, 1, 1],
        [1, 0, 0],
      ],
    ];
    const { world, emitter } = holding(states, { modules: [{ type: 'wrap', size: [10, 4, 0] }] });
    world.step(1);
    expectNear(positions(emitter), [-4, 0, 0, 0, 0.5, 100, 2, 1, 1]);
    expectNear(
      velocities(emitter),
      states.map(([, velocity]) => velocity),
    );
  });

  it('follows a turned, scaled and mirrored effect, and moves nothing that is still inside', () => {
    const { world, effect, emitter } = holding([[[0, 0, 0]], [[0, 9, 0]]], {
      modules: [{ type: 'wrap', size: [4, 100, 100] }],
    });
    effect.setTransform(matrix({ position: [0, 6, 0], degrees: 90, scale: [-2, 1, 1] }));
    world.step(0.1);
    expectNear(positions(emitter), [0, 8, 0, 0, 9, 0]);
  });
});

describe('killZone', () => {
  const GROUND = { type: 'collision', ground: -50 };

  describe.each([
    ['alone', []],
    ['beside a ground', [GROUND]],
    ['beside providers', [{ ...GROUND, providers: true }]],
  ])('%s', (_, others) => {
    it.each([
      [{ shape: 'box', position: [10, 0, 0], size: [0.01, 2, 2] }, 9.995],
      [{ shape: 'sphere', position: [10, 0.3, 0], radius: 0.5 }, 9.6],
      [{ shape: 'plane', position: [7, 0, 0], normal: [-2, 0, 0] }, 7],
      [{ shape: 'box', size: [6, 20, 20], inside: false }, 3],
      [{ shape: 'sphere', radius: 8, inside: false }, 8],
      [{ shape: 'plane', position: [7, 0, 0], normal: [1, 0, 0], inside: false }, 7],
    ])('stops a fast particle at the edge of %j', (zone, x) => {
      const states = [
        [
          [0, 0, 0],
          [1000, 0, 0],
        ],
        [[0, 0, 0]],
        [
          [0, 5, 0],
          [0, 1, 0],
        ],
      ];
      const { world, emitter } = holding(states, { modules: [{ type: 'killZone', ...zone }, ...others] });
      const deaths = record(emitter, 'death');
      world.step(1 / 30);
      expect(deaths.map(({ tag, cause }) => [tag, cause])).toEqual([[0, DeathCause.killZone]]);
      expectNear([deaths[0].position, deaths[0].time * 1000], [x, 0, 0, x], 1e-3);
      expect(emitter.count).toBe(2);
    });
  });

  it('spares what passes by, and what a ground turns back', () => {
    const modules = [
      { type: 'killZone', shape: 'sphere', position: [10, 3, 0] },
      { type: 'killZone', position: [20, 3, 0] },
      { type: 'killZone', shape: 'plane', position: [0, -1, 0] },
      { type: 'collision', ground: 0, radiusScale: 0 },
    ];
    const { world, emitter } = holding(
      [
        [
          [0, 1.9, 0],
          [1000, 0, 0],
        ],
        [
          [0, 1, 0],
          [0, -500, 0],
        ],
      ],
      { modules },
    );
    world.step(1 / 30);
    expect(emitter.count).toBe(2);
  });

  it('takes a particle that would have died of age later in the step', () => {
    const modules = [{ type: 'killZone', position: [5.5, 0, 0] }];
    const { world, emitter } = holding(
      [
        [
          [0, 0, 0],
          [10, 0, 0],
        ],
      ],
      { lifetime: 0.8, modules },
    );
    const deaths = record(emitter, 'death');
    world.step(1);
    expectNear([deaths[0].cause, deaths[0].position], [DeathCause.killZone, 5, 0, 0]);
  });

  it('sweeps up what a moving effect passes over', () => {
    const { world, effect, emitter } = holding([[[5, 0, 0]], [[5, 3, 0]]], { modules: [{ type: 'killZone' }] });
    world.step(0.1);
    effect.setTransform(matrix({ position: [10, 0, 0] }));
    world.step(0.1);
    expectNear(positions(emitter), [5, 3, 0]);
  });

  it.each([
    ['world', 'effect', [0, 1, 0], -4],
    ['local', 'effect', [-1, 0, 0], -4],
    ['world', 'world', [1, 0, 0], 2],
    ['local', 'world', [0, -1, 0], 2],
  ])('in %s space, keeps to the axes of the %s', (space, axes, way, at) => {
    const transform = matrix({ degrees: 90, scale: [-2, 2, 2] });
    const modules = [{ type: 'killZone', shape: 'plane', position: [2, 0, 0], normal: [-1, 0, 0], axes }];
    const velocity = way.map((part) => part * (axes === 'effect' ? -10 : 10));
    const { world, emitter } = holding([[[0, 0, 0], velocity]], { space, modules }, { transform });
    const deaths = record(emitter, 'death');
    world.step(1);
    expectNear(deaths[0].position, axes === 'effect' ? [0, at, 0] : [at, 0, 0]);
  });
});
