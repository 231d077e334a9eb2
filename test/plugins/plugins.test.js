import { defineModule, field, ParticleWorld } from 'motes';
import { describe, expect, test, vi } from 'vitest';
import { expectNear, expectUniform, fly, living, matrix, range } from '../simulation/reference.js';
import { column, refusal, run, single } from '../support.js';

const wind = defineModule({
  type: 'weather.wind',
  fields: { force: field.vector([60, 0, 0], { description: 'Push, in units per second squared.' }) },
  update({ particles, deltaTime }, { force }) {
    const { count, velocityX, velocityY } = particles;
    for (let i = 0; i < count; i++) velocityX[i] += force[0] * deltaTime;
    for (let i = 0; i < count; i++) velocityY[i] += force[1] * deltaTime;
  },
});

const randomSpin = defineModule({
  type: 'demo.randomSpin',
  fields: { most: field.number(180, { min: 0 }) },
  onEmit({ particles, random }, { most }, first, count) {
    const { angularVelocity } = particles;
    for (let i = first; i < first + count; i++) angularVelocity[i] = (random.range(-most, most) * Math.PI) / 180;
  },
});

/** One emitter that uses one plugin. */
function using(plugin, settings = {}, { entry, ...options } = {}) {
  const module = defineModule({ type: 'test.plugin', ...plugin });
  const modules = [{ type: module.type, ...entry }, ...(settings.modules ?? [])];
  return single({ lifetime: 9, ...settings, modules }, { world: { modules: [module] }, ...options });
}

describe('a wind module', () => {
  test('pushes before the particles move', () => {
    const { world, emitter } = using(wind, { drag: 1 }, { entry: { force: [6, -3] } });
    emitter.emit(7);
    let expected = { position: [0, 0, 0], velocity: [0, 0, 0] };
    for (let step = 0; step < 30; step++) {
      world.step(0.1);
      const velocity = expected.velocity.map((speed, axis) => speed + [6, -3, 0][axis] * 0.1);
      expected = fly({ ...expected, velocity }, { drag: 1 }, 1, 0.1);
    }
    expectNear(
      living(emitter).map(({ position }) => position),
      range(7, () => expected.position),
    );
  });

  test('is skipped while disabled, and keeps its fields', () => {
    const { world, emitter } = using(wind, {}, { entry: { force: [2, 0], enabled: false } });
    emitter.emit(1);
    world.step(1);
    emitter.setModule(0, { enabled: true });
    world.step(1);
    expect(column(emitter, 'velocityX')).toEqual([2]);
  });
});

describe('a random-spin module', () => {
  const spins = (emitter) => living(emitter).map(({ angularVelocity }) => angularVelocity);

  test('gives each newborn a uniform spin, which turns it for the rest of its step', () => {
    const { world, emitter } = using(randomSpin, { rate: 4000 });
    run(world, 5, 0.1);
    expectUniform(spins(emitter).map((spin) => (spin / Math.PI + 1) / 2));
    const particles = living(emitter);
    expectNear(
      particles.map(({ rotation }) => Math.sin(rotation)),
      particles.map(({ angularVelocity, seconds }) => Math.sin(angularVelocity * seconds)),
      1e-4,
    );
  });

  test('follows the seed, restarts and resetSeedOnLoop', () => {
    const settings = { bursts: [{ count: 4 }], duration: 1, loop: true, resetSeedOnLoop: true };
    const play = ({ world, emitter }) => {
      run(world, 4, 0.5);
      return spins(emitter);
    };
    const scene = using(randomSpin, settings);
    const first = play(scene);
    expect(new Set(first).size).toBe(4);
    expect(first.slice(4)).toEqual(first.slice(0, 4));
    scene.effect.restart();
    expect(play(scene)).toEqual(first);
    expect(play(using(randomSpin, settings, { seed: 2 }))).not.toEqual(first);
  });
});

describe('hooks', () => {
  test('run after the forces, in list order, and on newborns after their shape and before they move', () => {
    const seen = [];
    const spy = defineModule({
      type: 'test.spy',
      fields: { label: field.choice('a', ['a', 'b']) },
      update: ({ particles: p }, { label }) => seen.push(`${label} ${p.count}: ${p.positionY[0]} ${p.velocityY[0]}`),
      onEmit: ({ particles: p }, { label }, first, count) =>
        seen.push(`${label} new ${first}+${count}: ${p.positionX[first]} ${p.positionY[first]} ${p.age[first]}`),
    });
    const modules = [
      { type: spy.type, label: 'b' },
      { type: spy.type },
      { type: 'speedLimit', limit: 0 },
      { type: 'line', points: range(2, () => [3, 0, 0]) },
    ];
    const settings = { speed: 8, lifetime: 9, bursts: [{ count: 2 }], capacity: 9, modules };
    const { world, emitter } = single(settings, { world: { modules: [spy] } });
    emitter.emit(1);
    world.step(1);
    expect(seen).toEqual([
      ...['b new 0+1: 3 0 0', 'a new 0+1: 3 0 0', 'b 1: 0 0', 'a 1: 0 0'],
      ...['b new 1+2: 3 0 0', 'a new 1+2: 3 0 0'],
    ]);
  });

  test('get one reused context that describes the step', () => {
    const contexts = new Set();
    const seen = [];
    const note = (context) => {
      contexts.add(context);
      seen.push([context.deltaTime, context.time, ...context.emitterPosition]);
    };
    const settings = { timeScale: 0.5, position: [1, 0, 0], space: 'local' };
    const { world, effect, emitter } = using({ update: note, onEmit: note }, settings);
    world.step(1);
    effect.setTransform(matrix({ at: [0, 0, 5], turn: 90, scale: 2 }));
    emitter.emit(1);
    emitter.set({ drag: 1 });
    world.step(2);
    expectNear(seen, [0.5, 0.5, 1, 0, 0, 0, 0.5, 0, 2, 5, 1, 1.5, 0, 2, 5]);
    const [context, ...others] = contexts;
    expect([others, context.space]).toEqual([[], 'local']);
    for (const [key, value] of Object.entries({
      world,
      emitter,
      particles: emitter.particles,
      settings: emitter.settings,
    }))
      expect(context[key]).toBe(value);
  });

  test('can kill the old and the new, which are gone by the end of the step', () => {
    const kill = (particles, id) => {
      const index = particles.id.subarray(0, particles.count).indexOf(id);
      if (index >= 0) particles.kill(index);
    };
    const { world, emitter } = using(
      {
        update: ({ particles }) => kill(particles, 0),
        onEmit({ particles, deltaTime }) {
          if (deltaTime > 0) for (const id of [1, 4]) kill(particles, id);
        },
      },
      { bursts: [{ count: 2 }], capacity: 9 },
    );
    const died = [];
    emitter.on('death', ({ count, id }) => died.push(...id.subarray(0, count)));
    emitter.emit(3);
    world.step(0.1);
    expect(living(emitter).map(({ id }) => id)).toEqual([2, 3]);
    expect(died.sort()).toEqual([0, 1, 4]);
  });
});

describe('fields', () => {
  const fields = {
    amount: field.number(1, { min: 0, max: 2 }),
    flag: field.boolean(true),
    push: field.vector([1, 2]),
    tint: field.color('#f00'),
    fade: field.curve(range(2, (t) => [t, 4 * t])),
    ramp: field.gradient(range(2, (t) => [t, t ? '#fff' : '#0000'])),
    mode: field.choice('calm', ['calm', 'gusty']),
  };

  test('reach hooks ready to use, with their defaults', () => {
    const update = vi.fn();
    using({ fields, update }, {}, { entry: { mode: 'gusty' } }).world.step(1);
    const { fade, ramp, ...plain } = update.mock.calls[0][1];
    expect(plain).toEqual({ amount: 1, flag: true, push: [1, 2, 0], tint: [1, 0, 0, 1], mode: 'gusty' });
    expectNear(
      [[-1, 0.3, 2, Number.NaN].map((t) => fade.sample(t)), ramp.sample(0.2)],
      [0, 1.2, 4, 0, 0.2, 0.2, 0.2, 0.2],
    );
  });

  test.each([
    [{ amount: 3 }, 'amount', 'from 0 to 2'],
    [{ amuont: 1 }, 'amuont', 'Did you mean "amount"?'],
    [{ flag: 1 }, 'flag', 'true or false'],
    [{ push: [1] }, 'push', '[x, y, z]'],
    [{ tint: 'red' }, 'tint', 'colour'],
    [{ fade: [[2, 0]] }, 'fade[0][0]', 'from 0 to 1'],
    [{ mode: 'gusy' }, 'mode', 'Did you mean "gusty"?'],
  ])('are checked like built-in ones: %j', (entry, path, words) => {
    const error = refusal(() => using({ fields }, {}, { entry }));
    expect(error.path).toBe(`emitters[0].modules[0].${path}`);
    expect(error.message).toContain(words);
  });

  test.each([
    [{ type: 'wind' }, 'module.type'],
    [{ updat() {} }, 'module.updat'],
    [{ fields: { a: 1 } }, 'module.fields.a'],
    [{ fields: { enabled: field.boolean(true) } }, 'module.fields.enabled'],
    [{ fields: { a: field.number(5, { max: 1 }) } }, 'module.fields.a.default'],
    [{ fields: { a: field.number(5, { maxx: 1 }) } }, 'module.fields.a.maxx'],
    [{ fields: { a: field.choice('x', ['y']) } }, 'module.fields.a.default'],
    [{ attributes: 'heat' }, 'module.attributes'],
  ])('a faulty module is refused where it is defined: %j', (module, path) => {
    expect(refusal(() => defineModule({ type: 'a.b', ...module })).path).toBe(path);
  });
});

describe('custom attributes', () => {
  test('are zero at birth, and follow their particles through deaths and a change of capacity', () => {
    let dirty = 0;
    const onEmit = ({ particles: { custom, id } }, _, first, count) => {
      for (let i = first; i < first + count; i++) {
        dirty += Number(custom.heat[i] !== 0 || custom.mass[i] !== 0);
        custom.heat[i] = id[i] + 0.5;
        custom.mass[i] = -1 - id[i];
      }
    };
    const { world, emitter } = using(
      { attributes: ['heat', 'mass'], onEmit },
      { rate: 2000, lifetime: { min: 0, max: 0.6 } },
    );
    for (const capacity of [1300, 5000, 400, 1300]) {
      emitter.set({ capacity });
      run(world, 25);
      emitter.emit(5);
      const { count, custom, id } = emitter.particles;
      expect(count).toBeGreaterThan(390);
      expect(range(count).filter((i) => custom.heat[i] !== id[i] + 0.5 || custom.mass[i] !== -1 - id[i])).toEqual([]);
    }
    expect(dirty).toBe(0);
  });
});

describe('registering', () => {
  const pushing = (speed) => ({ type: 'test.plugin', update: ({ particles }) => particles.velocityX.fill(speed) });

  test('twice keeps the first, unless it is replaced', () => {
    const { world, emitter } = using(pushing(1));
    emitter.emit(1);
    world.registerModule(pushing(10));
    world.step(1);
    world.registerModule(pushing(100), { replace: true });
    world.step(1);
    expect(column(emitter, 'positionX')).toEqual([101]);
    expect([wind.title, defineModule({ type: 'a.b', title: 'B' }).title]).toEqual(['weather.wind', 'B']);
  });

  test('late: the entry warns once, is written back unchanged, and acts from then on', () => {
    const entry = { force: [2, 0], type: 'weather.wind' };
    const { world, effect, emitter, warnings } = single({ lifetime: 9, modules: [entry, entry] });
    world.add({ emitters: [{}, { modules: [entry] }] });
    emitter.set({ size: 2 });
    emitter.emit(1);
    world.step(1);
    expect(warnings).toMatchObject([{ code: 'unknown-plugin', path: 'emitters[0].modules[0]' }]);
    expect(JSON.stringify(effect.toJSON().emitters[0].modules)).toBe(JSON.stringify([entry, entry]));
    world.registerModule(wind);
    world.step(1);
    expect(column(emitter, 'velocityX')).toEqual([4]);
  });

  test('is refused, and undone, when a playing effect does not fit its fields', () => {
    const { world, effect } = single({ modules: [{ type: wind.type, force: 'strong' }] });
    expect(refusal(() => world.registerModule(wind)).path).toBe('emitters[0].modules[0].force');
    effect.dispose();
    expect(world.add({ emitters: [{ modules: [{ type: wind.type, force: 'weak' }] }] }).disposed).toBe(false);
  });

  test('in one world leaves the others alone', () => {
    using(wind);
    const onWarning = vi.fn();
    new ParticleWorld({ onWarning }).add({ emitters: [{ modules: [{ type: wind.type }] }] });
    expect(onWarning).toHaveBeenCalledOnce();
  });
});
