import { ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { refusal, run, single } from '../support.js';
import { expectNear, living, mapPoint, mapVector, matrix, range } from './reference.js';

describe('emitter.set', () => {
  test('leaves the living as they are, and gives the new values to the next', () => {
    const { world, emitter } = single({ size: 1, color: '#f00', rotation: 10, angularVelocity: 90, lifetime: 9 });
    emitter.emit(3);
    const before = living(emitter);
    emitter.set({ size: 2, color: '#00f', rotation: 0, angularVelocity: 0 });
    expect(living(emitter)).toEqual(before);
    emitter.emit(2);
    emitter.particles.kill(0);
    world.step(1);
    const [old, fresh] = [
      [1, 1, (100 * Math.PI) / 180],
      [2, 0, 0],
    ];
    expectNear(
      living(emitter).map(({ size, color, rotation }) => [size, color[0], rotation]),
      [old, old, fresh, fresh],
    );
  });

  test('changes forces and looks for the living at once', () => {
    const { world, emitter } = single({ lifetime: 2, modules: [{ type: 'sizeOverLife', curve: 3 }] });
    emitter.emit(1);
    emitter.set({ acceleration: [2, 0, 0] });
    world.step(1);
    const drawn = () => [...emitter.instances().positionSize.subarray(0, 4)];
    expect(drawn()).toEqual([1, 0, 0, 3]);
    emitter.setModule(0, { curve: 5 });
    expect(drawn()).toEqual([1, 0, 0, 5]);
    emitter.setModule(0, { enabled: false });
    expect(drawn()).toEqual([1, 0, 0, 1]);
    expect(emitter.settings.modules).toMatchObject([{ enabled: false, curve: 5 }]);
  });

  test('each frame, with nothing that matters, disturbs nothing', () => {
    const settings = { rate: 77, duration: 0.3, delay: 0.1, speed: 2, spread: 50, bursts: [{ time: 0.1, count: 3 }] };
    const [edited, plain] = [single(settings), single(settings)];
    for (let step = 0; step < 80; step++) {
      for (const { effect } of [edited, plain]) effect.setPosition(step, 0, 0);
      edited.emitter.set({ render: { stretch: step } });
      for (const { world } of [edited, plain]) world.step(1 / 60);
    }
    expect(living(edited.emitter)).toEqual(living(plain.emitter));
    expect(edited.emitter.capacity).toBe(plain.emitter.capacity);
  });

  test('starts an idle emitter when it is given a rate', () => {
    const { world, emitter } = single({ lifetime: 99 });
    world.step(12);
    emitter.set({ rate: 10 });
    run(world, 6, 1);
    expect(emitter.count).toBe(60);
  });

  test('moves the start while the delay is still running, and not afterwards', () => {
    const { world, emitter } = single({ rate: 10, delay: 100, lifetime: 99 });
    world.step(1);
    emitter.set({ delay: 2 });
    world.step(2);
    expect(emitter.count).toBe(10);
    emitter.set({ delay: 50 });
    world.step(1);
    expect(emitter.count).toBe(20);
  });

  test('keeps particles in place across a change of space', () => {
    const transform = matrix({ at: [5, 6, 7], turn: 40, scale: 2 });
    const { emitter } = single({ speed: 1, position: [1, 0, 0] }, { transform });
    emitter.emit(5);
    const state = () => living(emitter).map(({ position, velocity, size }) => [position, velocity, size]);
    emitter.set({ space: 'local' });
    expectNear(
      state(),
      range(5, () => [1, 0, 0, 0, 1, 0, 1]),
    );
    emitter.set({ space: 'world' });
    expectNear(
      state(),
      range(5, () => [mapPoint(transform, [1, 0, 0]), mapVector(transform, [0, 1, 0]), 2]),
    );
  });

  test('merges render, and puts back the default for undefined', () => {
    const { effect, emitter } = single({ drag: 2, render: { blend: 'additive', texture: 'a.png' } });
    emitter.set({ drag: undefined, render: { texture: undefined, sort: 'depth' } });
    expect(effect.toJSON().emitters).toStrictEqual([{ render: { blend: 'additive', sort: 'depth' } }]);
    expect(emitter.settings.drag).toBe(0);
  });

  test.each([
    [(emitter) => emitter.set({ size: 5, lifetime: { min: -1, max: 1 } }), 'emitters[0].lifetime.min'],
    [(emitter) => emitter.set({ size: 5, lifetime: 'forever' }), 'emitters[0].capacity'],
    [(emitter) => emitter.set({ size: 5, capacity: 1e6 }), 'emitters[0].capacity'],
    [(emitter) => emitter.set({ sped: 1 }), 'emitters[0].sped'],
    [(emitter) => emitter.setModule(0, { radius: Number.NaN }), 'emitters[0].modules[0].radius'],
    [(emitter) => emitter.setModule(1, {}), 'index'],
    [(emitter) => emitter.effect.set({ emitters: [{ size: 5 }, { capacity: 1e6 }] }), 'emitters[1].capacity'],
  ])('changes nothing when it is refused (%#)', (edit, path) => {
    const scene = () => single({ rate: 60, modules: [{ type: 'sphere' }] }, { world: { maxBytes: 2 ** 22 } });
    const [edited, plain] = [scene(), scene()];
    for (const { world } of [edited, plain]) run(world, 5);
    expect(refusal(() => edit(edited.emitter)).path).toBe(path);
    for (const { world } of [edited, plain]) run(world, 5);
    const stateOf = ({ world, effect, emitter }) => [world.stats.bytes, effect.toJSON(), living(emitter)];
    expect(stateOf(edited)).toEqual(stateOf(plain));
  });
});

describe('capacity under edits', () => {
  test('keeps the living as far as they fit', () => {
    const { emitter } = single({ capacity: 10, speed: { min: 1, max: 2 }, color: '#123' });
    emitter.emit(10, { tag: 7 });
    const before = living(emitter);
    const instances = emitter.instances();
    emitter.set({ capacity: 100_000 });
    expect([emitter.capacity, emitter.particles.age.length, living(emitter)]).toEqual([100_000, 100_000, before]);
    expect(emitter.instances()).toBe(instances);
    expect(instances.positionSize).toHaveLength(400_000);
    emitter.set({ capacity: 3 });
    expect(living(emitter)).toEqual(before.slice(0, 3));
  });

  test.each([
    ['a higher rate', { rate: 100, lifetime: 2 }, [{ rate: 900 }]],
    ['a rate after a burst', { bursts: [{ count: 1000 }], lifetime: 9 }, [{ bursts: [], rate: 50 }]],
    ['a rate after emit', { lifetime: 9 }, [{ rate: 50 }]],
    ['a shorter life, then a higher rate', { rate: 100, lifetime: 9 }, [{ lifetime: 0.5 }, { rate: 1000 }]],
  ])('when derived, makes room for the living and %s', (_, settings, patches) => {
    const { world, emitter } = single(settings);
    run(world, 8, 1);
    if (emitter.count === 0) emitter.emit(1024);
    for (const patch of patches) emitter.set(patch);
    run(world, 180);
    expect(emitter.dropped).toBe(0);
  });

  test.each([3, 10, 77, 1000, 20_000])('when derived, stays as it is while a rate of %i dips', (full) => {
    const { world, emitter } = single({ rate: full, lifetime: 2 });
    const { capacity } = emitter;
    for (const share of [1, 0.999, 1, 0.2, 0.001, 1, 0.5, 1]) {
      emitter.set({ rate: share * full });
      run(world, 130);
    }
    expect([emitter.capacity, emitter.dropped]).toEqual([capacity, 0]);
  });
});

describe('effect.set', () => {
  test('matches emitters by name, starts the new ones, and disposes of the rest', () => {
    const world = new ParticleWorld();
    const stream = (name, rate) => ({ name, rate, lifetime: 99 });
    const effect = world.add({ emitters: [stream('a', 10), stream('b', 20)] });
    const [a, b] = effect.emitters;
    world.step(1);
    effect.set({ name: 'second', emitters: [stream('c', 1), stream('b', 5)] });
    world.step(1);
    expect(effect.emitters.flatMap(({ name, count }) => [name, count])).toEqual(['c', 1, 'b', 25]);
    expect(effect.emitter('b')).toBe(b);
    expect([a.disposed, effect.name, effect.time]).toEqual([true, 'second', 2]);
  });

  test('and a restart give what adding the new definition would', () => {
    const after = { rate: 90, speed: 2, spread: 30, size: 3, rotation: 400, color: '#3080ff', space: 'local' };
    const edited = single({ rate: 500, size: { min: 1, max: 2 }, angularVelocity: 9, delay: 0.1 });
    run(edited.world, 30);
    edited.effect.set({ emitters: [after] });
    edited.effect.restart();
    const fresh = single(after);
    for (const { world } of [edited, fresh]) run(world, 80);
    expect(living(edited.emitter)).toEqual(living(fresh.emitter));
  });
});

describe('definitions', () => {
  const definition = () => ({
    $schema: './schema.json',
    meta: { notes: [1, null, { by: 'me' }] },
    emitters: [{ speed: 1, position: [1, 2], color: '#F00', modules: [{ type: 'sphere' }] }],
  });

  test('come back from toJSON as they were given, plus live edits', () => {
    const effect = new ParticleWorld().add(definition());
    expect(JSON.stringify(effect)).toBe(JSON.stringify(definition()));
    effect.emitters[0].set({ drag: 1 });
    effect.emitters[0].setModule(0, { radius: 2 });
    const expected = definition();
    Object.assign(expected.emitters[0], { drag: 1, modules: [{ type: 'sphere', radius: 2 }] });
    expect(effect.toJSON()).toStrictEqual(expected);
  });

  test('are never shared: not with the caller, nor between effects', () => {
    const world = new ParticleWorld();
    const given = definition();
    const [first, second] = [world.add(given), world.add(given)];
    first.emitters[0].set({ speed: 2 });
    second.toJSON().meta.notes.pop();
    expect([given, second.toJSON()]).toEqual([definition(), definition()]);
    given.emitters[0].position[0] = 9;
    expect([second, world.add(given)].map(({ emitters }) => emitters[0].settings.position[0])).toEqual([1, 9]);
  });

  test('become read-only settings, with the defaults filled in', () => {
    const { settings } = single({}).emitter;
    expect(settings).toMatchObject({
      ...{ name: '0', enabled: true, capacity: 1024, duration: 5, delay: 0, loop: false, prewarm: 0, timeScale: 1 },
      ...{ resetSeedOnLoop: false, space: 'world', position: [0, 0, 0], rate: 0, rateOverDistance: 0, bursts: [] },
      ...{ lifetime: 1, direction: [0, 1, 0], spread: 0, speed: 0, inheritVelocity: 0, size: 1, rotation: 0 },
      ...{ angularVelocity: 0, acceleration: [0, 0, 0], drag: 0, followWind: false, modules: [] },
      render: { blend: 'alpha', mode: 'billboard', sort: 'none' },
    });
    expect(() => Object.assign(settings, { drag: 1 })).toThrow(TypeError);
    expect(() => settings.position.fill(1)).toThrow(TypeError);
    expect(single({ bursts: [{ count: 2 }], rateOverDistance: 1 }).emitter.settings).toMatchObject({
      loop: true,
      bursts: [{ time: 0, count: 2, cycles: 1, interval: 1, probability: 1 }],
    });
  });
});
