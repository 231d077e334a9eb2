import fc from 'fast-check';
import { ParticleWorld, transformPoint } from 'motes';
import { DrawList } from 'motes/render';
import { describe, expect, test } from 'vitest';
import { range } from '../simulation/reference.js';
import { refusal, run, single } from '../support.js';
import { boxCamera, recorder } from './support.js';

const STILL = { lifetime: 'forever', capacity: 8 };

describe('packing', () => {
  test.each([
    ['in any order', { blend: 'additive' }],
    ['stretched, newest in front', { mode: 'stretched', sort: 'newest' }],
    ['with frames, by depth', { texture: ['a', 'b'], sort: 'depth' }],
  ])('gives each emitter its own instances, from every memory: %s', (_, render) => {
    const world = new ParticleWorld();
    const { draw } = recorder(world);
    const effects = range(120, (seed) => {
      const count = seed % 40 === 5 ? 2500 : 1 + ((seed * 7) % 50);
      const rotation = seed % 9 === 8 ? { min: 0, max: 90 } : 0;
      const settings = {
        bursts: [{ count }],
        speed: 3,
        spread: 180,
        rotation,
        color: { min: '#f00', max: '#00f' },
        render,
      };
      return world.add({ emitters: [settings] }, { seed, position: [0, 0, (seed * 37) % 120] });
    });
    run(world, 10);
    expect(new Set(effects.map(({ emitters }) => emitters[0].particles.age.buffer)).size).toBeGreaterThan(1);

    const camera = boxCamera();
    const [drawn, ...others] = draw(camera);
    const inOrder = render.blend ? effects : effects.toSorted((a, b) => a.transform[14] - b.transform[14]);
    const order = { newest: { inFront: 'newest' }, depth: { sortFrom: camera.position } }[render.sort];
    const own = inOrder.map(({ emitters }) => emitters[0].instances({ ...order, velocity: true }));
    expect(others).toEqual([]);
    expect(drawn.buffer).toBe(effects.at(-1).emitters[0].particles.age.buffer);
    for (const [name, width] of Object.entries({ positionSize: 4, color: 4, rotation: 1, frame: 1, velocity: 4 })) {
      const expected = own.flatMap((instances) => [...instances[name].subarray(0, width * instances.count)]);
      if (drawn[name]) expect(drawn[name].join() === expected.join(), name).toBe(true);
    }
  });

  test.each([30, 900, 9000])('sorts %i particles exactly, however they cluster', (count) => {
    const { emitter } = single({ lifetime: 'forever', capacity: count });
    emitter.emit(count);
    const { positionX } = emitter.particles;
    const spreads = [(i) => (i * 7919) % 1000, (i) => (i === 3 ? 1e6 : 1 + ((i * 7919) % 977) / 2 ** 20), (i) => i % 3];
    for (const spread of spreads) {
      for (const i of range(count)) positionX[i] = spread(i);
      const square = (i) => Math.fround(positionX[i] * positionX[i]);
      const expected = range(count).sort((a, b) => square(b) - square(a));
      expect([...emitter.instances({ sortFrom: [0, 0, 0] }).index]).toEqual(expected);
    }
  });
});

describe('culling', () => {
  test('skips what is out of view, and only that', () => {
    const world = new ParticleWorld();
    const { draw } = recorder(world);
    for (const x of [-70, -50.4, 0, 50.4, 52])
      world.add({ emitters: [STILL] }, { position: [x, 0, 0] }).emitters[0].emit(1);
    const xs = draw(boxCamera())[0].positionSize.filter((_, i) => i % 4 === 0);
    expect(xs).toEqual([-50.4, 0, 50.4].map(Math.fround));
  });

  test.each([
    ['grown', { modules: [{ type: 'sizeOverLife', curve: 30 }] }, {}],
    ['stretched', { render: { mode: 'stretched', stretch: 1 } }, { velocity: [30, 0, 0] }],
    ['left behind by its effect', {}, { position: [0, 0, 0] }],
  ])('keeps a particle that reaches into view: %s', (_, settings, options) => {
    const { world, emitter } = single({ ...STILL, ...settings }, { position: [60, 0, 0] });
    emitter.emit(1);
    emitter.emit(1, options);
    expect(recorder(world).count(boxCamera())).toBe(2);
  });

  test('follows a paused effect that is moved, fed or written to', () => {
    const { world, effect, emitter } = single({ ...STILL, space: 'local' }, { position: [99, 0, 0] });
    const { count } = recorder(world);
    const drawnAfter = (change) => {
      world.step(0.1);
      count(boxCamera());
      change();
      return count(boxCamera());
    };
    emitter.emit(1);
    effect.pause();
    expect(drawnAfter(() => {})).toBe(0);
    expect(drawnAfter(() => effect.setPosition(0, 0, 0))).toBe(1);
    expect(drawnAfter(() => effect.setPosition(99, 0, 0))).toBe(0);
    expect(drawnAfter(() => emitter.emit(1, { position: [-99, 0, 0] }))).toBe(2);
    for (const [x, drawn] of [
      [0, 0],
      [-99, 2],
    ])
      expect(drawnAfter(() => emitter.particles.positionX.fill(x))).toBe(drawn);
  });

  test('leaves out what is invisible or filtered, which plays on', () => {
    const world = new ParticleWorld();
    const [a, b] = ['a', 'b'].map((name) => world.add({ name, emitters: [{ rate: 60, lifetime: 9 }] }));
    const [all, onlyA] = [recorder(world), recorder(world, { filter: ({ name }) => name === 'a' })];
    b.visible = false;
    run(world, 10);
    expect([all.count(), onlyA.count(), b.emitters[0].count]).toEqual([10, 10, 10]);
    const bytes = world.snapshot();
    [a.visible, b.visible] = [false, true];
    expect([all.count(), onlyA.count()]).toEqual([10, 0]);
    world.restore(bytes);
    expect([a.visible, b.visible, onlyA.count()]).toEqual([true, false, 10]);
  });
});

test("an effect's bounds hold every corner of every sprite", () => {
  const part = fc.double({ min: -3, max: 3, noNaN: true });
  const property = fc.property(
    fc.array(part, { minLength: 12, maxLength: 12 }),
    fc.constantFrom('world', 'local'),
    (m, space) => {
      const transform = [...m.slice(0, 3), 0, ...m.slice(3, 6), 0, ...m.slice(6, 9), 0, ...m.slice(9), 1];
      const modules = [
        {
          type: 'sizeOverLife',
          curve: [
            [0, 1],
            [0.3, 4],
            [1, 0],
          ],
        },
      ];
      const settings = {
        rate: 90,
        speed: 4,
        spread: 90,
        size: { min: 0.1, max: 1 },
        space,
        modules,
        render: { mode: 'stretched', stretch: 0.5 },
      };
      const { world, effect, emitter } = single(settings, { transform });
      run(world, 30);
      const { min, max } = effect.bounds();
      const { count, positionSize, velocity } = emitter.instances({ velocity: true });
      for (const at of range(count, (i) => 4 * i)) {
        for (const [end, side] of [
          [-1, -1],
          [-1, 1],
          [1, -1],
          [1, 1],
        ]) {
          const corner = range(
            3,
            (axis) =>
              positionSize[at + axis] +
              end * 0.25 * velocity[at + axis] +
              (axis < 2 ? (axis ? side : end) * 0.5 * positionSize[at + 3] : 0),
          );
          const inWorld = space === 'local' ? transformPoint(effect.transform, corner) : corner;
          // Under shear, no sprite is as large as this quad.
          const slack = space === 'local' ? positionSize[at + 3] * Math.max(...m.map(Math.abs)) * 0.3 : 0;
          for (const axis of range(3))
            expect(Math.max(min[axis] - inWorld[axis], inWorld[axis] - max[axis])).toBeLessThanOrEqual(slack);
        }
      }
      effect.clear();
      expect(effect.bounds()).toEqual({ min: range(3, () => Infinity), max: range(3, () => -Infinity) });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a DrawList refuses bad arguments by name', () => {
  const world = new ParticleWorld();
  const create = () => {};
  const calls = [
    () => new DrawList({}, create),
    () => new DrawList(world),
    () => new DrawList(world, create, { filter: 1 }),
    () => new DrawList(world, create).refresh({}),
  ];
  expect(calls.map((call) => refusal(call).path)).toEqual(['world', 'create', 'filter', 'viewpoint']);
});
