import { ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { column, run } from '../support.js';
import { expectNear, matrix, positions, velocities } from './support.js';

function family(link, { modules = [], ...parent } = {}, child = {}, options = {}) {
  const world = new ParticleWorld({ onWarning: (warning) => expect.fail(warning.message) });
  const parents = { bursts: [{ count: 1 }], direction: [1, 0, 0], speed: 10, lifetime: 5, ...parent };
  const emitters = [
    { ...parents, modules: [...modules, { type: 'subEmitter', on: 'life', emitter: 'child', ...link }] },
    { name: 'child', lifetime: 10, speed: 0, ...child },
  ];
  const effect = world.add({ emitters }, { seed: 1, ...options });
  return { world, effect, parent: effect.emitters[0], child: effect.emitters[1] };
}

const along = (emitter) => positions(emitter).sort((a, b) => a[0] - b[0]);
const steps = (count, each) => Array.from({ length: count }, (_, i) => each(i + 1));

describe.each([2, 30, 240])('children along a path, at %d Hz', (hz) => {
  it('are born at the rate, and have lived since their own moments', () => {
    const { world, child } = family({ rate: 70, inheritVelocity: 0.5 }, {}, { acceleration: [0, -2, 0] });
    run(world, hz, 1 / hz);
    expectNear(
      along(child),
      steps(70, (i) => [i / 7 + 5 * (1 - i / 70), -((1 - i / 70) ** 2), 0]),
      1e-3,
    );
    expectNear(
      column(child, 'age').sort((a, b) => b - a),
      steps(70, (i) => (1 - i / 70) / 10),
    );
  });

  it.each([
    ['of age', { lifetime: 0.63 }],
    ['of age, among colliders', { lifetime: 0.63, modules: [{ type: 'collision', providers: true }] }],
    ['in a kill zone', { modules: [{ type: 'killZone', position: [6.8, 0, 0] }] }],
  ])('are evenly spaced, up to where the parent dies %s', (_, parent) => {
    const { world, child } = family({ rateOverDistance: 4, count: 2 }, parent);
    run(world, hz, 1 / hz);
    expectNear(
      along(child),
      steps(25, (i) => [i / 4, 0, 0, i / 4, 0, 0]),
      1e-3,
    );
  });

  it('follow a parent that only its effect carries', () => {
    const { world, effect, child } = family({ rateOverDistance: 2 }, { space: 'local', speed: 0, lifetime: 'forever' });
    world.step(0.1);
    for (let i = 1; i <= hz; i++) {
      effect.setTransform(matrix({ position: [(4 * i) / hz, 0, 0] }));
      world.step(1 / hz);
    }
    expectNear(
      along(child),
      steps(8, (i) => [i / 2, 0, 0]),
      1e-3,
    );
  });

  it('keep their own clock and space', () => {
    const transform = matrix({ scale: [-2, 2, 2] });
    const { world, child } = family({ rate: 5 }, { timeScale: 2 }, { timeScale: 0.5, space: 'local' }, { transform });
    run(world, hz, 1 / hz);
    expectNear(
      along(child),
      steps(10, (i) => [2 * i, 0, 0]),
      1e-3,
    );
    expectNear(
      column(child, 'age').sort((a, b) => b - a),
      steps(10, (i) => (1 - i / 10) / 20),
    );
  });

  it('are not drawn across a wrap, nor born only to be dead already', () => {
    const { world, child } = family(
      { rateOverDistance: 10 },
      { modules: [{ type: 'wrap', size: 4 }] },
      { lifetime: 0.205 },
    );
    run(world, hz, 1 / hz);
    expect(child.count).toBe(21);
  });
});

describe('sub-emitters', () => {
  it('keep two links to themselves, and pass children on down a chain', () => {
    const link = (emitter, rate) => ({ type: 'subEmitter', on: 'life', emitter, rate });
    const emitters = [
      {
        bursts: [{ count: 700 }],
        lifetime: 9,
        modules: [{ ...link('a', 99), enabled: false }, link('a', 4), link('b', 7)],
      },
      { name: 'a', lifetime: 9, modules: [link('c', 4)] },
      { name: 'b', lifetime: 9 },
      { name: 'c', lifetime: 2 },
    ];
    const world = new ParticleWorld();
    const effect = world.add({ emitters });
    world.step(1.1);
    expect(effect.emitters.map(({ count }) => count / 700)).toEqual([1, 4, 7, 3 + 2 + 1]);
  });

  it.each([
    [{ rate: 50 }, { rate: 20, bursts: [], lifetime: 2 }, 20 * 2 * 50],
    [{ rateOverDistance: 3 }, { rate: 20, bursts: [], lifetime: 2, speed: 30 }, 20 * 2 * 90],
  ])('derive room for %j, and not much more', (link, parent, steady) => {
    const { world, child } = family(link, parent, { lifetime: 1 });
    run(world, 120, 1 / 30);
    expect(Math.abs(child.count / steady - 1)).toBeLessThan(0.02);
    expect(child.capacity).toBeLessThan(1.5 * steady);
  });

  it.each(['birth', 'death', 'collision', 'life'])(
    'on %s, give whole broods by probability, sized as the parent',
    (on) => {
      const modules = [{ type: 'collision', ground: -1, kill: true, radiusScale: 0 }];
      const parent = { bursts: [{ count: 4000 }], direction: [0, -1, 0], speed: 1, size: 3, modules };
      const link = { on, count: 2, rate: 3, probability: 0.25, inheritSize: true };
      const { world, child } = family(link, parent, { size: 0.5 }, { transform: matrix({ scale: 2 }) });
      run(world, 60);
      expect(child.count % 2).toBe(0);
      expect(Math.abs(child.count / 2 - 1000)).toBeLessThan(110);
      expect(new Set(column(child, 'size'))).toEqual(new Set([3]));
    },
  );

  it("hand on an orbiting parent's whole movement", () => {
    const parent = { position: [1, 0, 0], speed: 0, modules: [{ type: 'orbit', axis: [0, 0, 1], speed: 90 }] };
    const { world, child } = family({ rate: 1, inheritVelocity: 1 }, parent);
    run(world, 60);
    expectNear([positions(child), velocities(child)], [0, 1, 0, -Math.PI / 2, 0, 0], 2e-3);
  });

  it('go on from a snapshot as if nothing had happened', () => {
    const { world } = family({ rate: 7, rateOverDistance: 0.3 }, { rate: 5 });
    run(world, 20);
    const copy = new ParticleWorld();
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 20);
    expect(copy.hash()).toBe(world.hash());
  });
});
