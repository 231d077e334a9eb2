import { ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { column, refusal, run } from '../support.js';
import { dot, expectNear, matrix, minus, norm, plus, positions, times, turned, unit, velocities } from './support.js';

function family(link, parentSettings, childSettings, { dimensions, ...options } = {}) {
  const world = new ParticleWorld();
  const modules = [...(parentSettings.modules ?? []), { type: 'subEmitter', emitter: 'child', ...link }];
  const emitters = [
    { name: 'child', lifetime: 100, ...childSettings },
    { name: 'parent', ...parentSettings, modules },
  ];
  const effect = world.add({ dimensions, emitters }, options);
  return { world, effect, child: effect.emitters[0], parent: effect.emitters[1] };
}

describe('subEmitter', () => {
  it("gives children the place of death, the parent's tag, and a share of its velocity and colour", () => {
    const { world, parent, child } = family(
      { count: 3, inheritVelocity: 0.5, inheritColor: true },
      { lifetime: 0.25, acceleration: [0, -8, 0], color: [1, 0.5, 0.2, 0.5] },
      { speed: 1, direction: [0, 0, 1], color: [0.5, 1, 1, 1] },
    );
    parent.emit(1, { position: [1, 2, 3], velocity: [4, 0, 0], tag: 4e9 });
    run(world, 3, 0.1);
    expectNear(positions(child), Array(3).fill([2, 1.75, 3]));
    expectNear(velocities(child), Array(3).fill([2, -1, 1]));
    expectNear(
      ['colorR', 'colorG', 'colorB', 'colorA'].map((name) => column(child, name)[2]),
      [0.5, 0.5, 0.2, 0.5],
    );
    expect(column(child, 'tag')).toEqual([4e9, 4e9, 4e9]);
    expect(column(child, 'age')).toEqual([0, 0, 0]);
  });

  it('on birth puts children at each birthplace, even of a parent that does not outlive the step', () => {
    const { world, effect, child } = family({ on: 'birth' }, { rate: 40, speed: 50, lifetime: 0.001 }, {});
    world.step(0.0125);
    effect.setPosition(4, 0, 0);
    world.step(0.05);
    expectNear(positions(child), [
      [1, 0, 0],
      [3, 0, 0],
    ]);
  });

  describe.each([
    ['world', 'world'],
    ['local', 'world'],
    ['world', 'local'],
    ['local', 'local'],
  ])('from %s space to %s space', (parentSpace, childSpace) => {
    it.each([
      [3, [1, 2, -2]],
      [3, [0, -1, 0]],
      [2, [-3, 1, 0]],
    ])('in %d dimensions aims children, and their shape, along the normal %j', (dimensions, groundNormal) => {
      const normal = unit(groundNormal);
      const place = { position: [1, 1, 0], axis: dimensions === 2 ? [0, 0, 1] : [3, 1, 2], degrees: 50, scale: 2 };
      const worldVector = (vector, space) =>
        space === 'local' ? times(turned(vector, place.axis, place.degrees), 2) : vector;
      const ground = minus(place.position, times(normal, 5));
      const { world, parent, child } = family(
        { on: 'collision', count: 200, alignToNormal: true },
        {
          space: parentSpace,
          bursts: [{ count: 1 }],
          lifetime: 9,
          acceleration: times(normal, -10),
          modules: [{ type: 'collision', ground, groundNormal, radiusScale: 0, kill: true }],
        },
        { space: childSpace, speed: 3, modules: [{ type: 'box', size: [1, 0, 1] }] },
        { dimensions, transform: matrix(place) },
      );
      run(world, 4, 0.3);
      expect([parent.count, child.count]).toEqual([0, 200]);
      expectNear(
        velocities(child).map((velocity) => worldVector(velocity, childSpace)),
        Array(200).fill(times(normal, 6)),
      );
      const offsets = positions(child).map((position) =>
        minus(childSpace === 'local' ? plus(worldVector(position, 'local'), place.position) : position, ground),
      );
      expectNear(
        offsets.map((offset) => dot(offset, normal)),
        Array(200).fill(0),
      );
      expectNear(Math.max(...offsets.map(norm)), dimensions === 2 ? 1 : 1.35, 0.1);
    });
  });

  it.each([
    [3, 1],
    [1, 0.5],
    [4, 4],
    [0.5, 2],
  ])('has room for every child when the time scales are %d and %d', (parentScale, childScale) => {
    const world = new ParticleWorld();
    const modules = [{ type: 'subEmitter', emitter: 'child', count: 3 }];
    const [, child] = world.add({
      emitters: [
        { rate: 100, lifetime: 0.5, timeScale: parentScale, modules },
        { name: 'child', lifetime: 2, timeScale: childScale },
      ],
    }).emitters;
    for (let frame = 0; frame < 600; frame++) world.update(1 / 60);
    expect(child.dropped).toBe(0);
    expect(child.count / ((600 * parentScale) / childScale)).toBeCloseTo(1, 1);
  });

  it('passes down three generations with a derived capacity, drops none, and finishes after the last', () => {
    const world = new ParticleWorld();
    const link = (emitter, count) => [{ type: 'subEmitter', emitter, count }];
    const effect = world.add({
      emitters: [
        { name: 'c', lifetime: 0.5 },
        { name: 'a', bursts: [{ count: 700 }], lifetime: { min: 0.1, max: 0.2 }, modules: link('b', 3) },
        { name: 'b', lifetime: 0.1, modules: link('c', 5) },
      ],
    });
    run(world, 30);
    expect(effect.emitters.map(({ count, dropped }) => [count, dropped])).toEqual([
      [10500, 0],
      [0, 0],
      [0, 0],
    ]);
    expect(effect.finished).toBe(false);
    run(world, 30);
    expect(effect.finished).toBe(true);
  });

  it('fires for a particle that is killed, and not for those that are cleared', () => {
    const { world, effect, parent, child } = family({}, { lifetime: 9 }, {});
    parent.emit(5);
    parent.particles.kill(2);
    world.step(0.1);
    expect(child.count).toBe(1);
    effect.clear();
    world.step(0.1);
    expect(child.count).toBe(0);
  });

  it('refuses a cycle and an unknown name', () => {
    const cycle = refusal(() => family({}, {}, { modules: [{ type: 'subEmitter', emitter: 'parent' }] }));
    expect(cycle.message).toMatch(/child.*parent|parent.*child/);
    expect(refusal(() => family({ emitter: 'chidl' }, {}, {}))).toMatchObject({
      code: 'unknown-emitter',
      path: 'emitters[1].modules[0].emitter',
    });
  });
});
