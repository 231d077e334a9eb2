import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { ParticleWorld } from 'motes';
import { describe, expect, test, vi } from 'vitest';
import { refusal, run, single } from '../support.js';
import { expectNear, living, matrix, range } from './reference.js';

const SPRAY = { rate: 120, speed: { min: 1, max: 3 }, spread: 40, acceleration: [0, -5, 0], drag: 0.5 };
const FLASH = { bursts: [{ count: 3 }], lifetime: 0.11 };

describe('playing', () => {
  test('pause freezes particles and clock, and play goes on as if nothing had happened', () => {
    const [paused, plain] = [single(SPRAY), single(SPRAY)];
    run(paused.world, 10);
    paused.effect.pause();
    run(paused.world, 7);
    expectNear(paused.effect.time, 10 / 60, 1e-12);
    paused.effect.play();
    run(paused.world, 10);
    run(plain.world, 20);
    expect(living(paused.emitter)).toEqual(living(plain.emitter));
  });

  test('after stop, the living move on and die on time, and then it finishes, once', () => {
    const { world, effect, emitter } = single({ rate: 60, speed: 1, lifetime: 0.51 });
    const finished = vi.fn();
    effect.on('finished', finished);
    run(world, 60);
    effect.stop();
    run(world, 30);
    expectNear(
      living(emitter).map(({ position }) => position),
      [0, 0.5, 0],
    );
    expect([effect.finished, finished.mock.calls]).toEqual([false, []]);
    run(world, 20);
    expect([effect.finished, finished.mock.calls]).toEqual([true, [[effect]]]);
    effect.play();
    run(world, 3);
    expect([effect.finished, emitter.count]).toEqual([false, 3]);
  });

  test('is not finished while a birth is still to come, and does not wait out the duration', () => {
    const { world, effect } = single({ bursts: [{ time: 1, count: 1 }], delay: 1, duration: 100, lifetime: 0.3 });
    const states = range(10, () => {
      world.step(0.25);
      return effect.finished;
    });
    expect(states.indexOf(true)).toBe(9);
  });

  test('clear removes the living silently, and emission goes on', () => {
    const { world, effect, emitter } = single({ rate: 60 });
    const died = vi.fn();
    emitter.on('death', died);
    run(world, 10);
    effect.clear();
    run(world, 2);
    expect(living(emitter).map(({ id }) => id)).toEqual([10, 11]);
    expect(died).not.toHaveBeenCalled();
  });

  test('restart replays the same seed unless given another', () => {
    const { world, effect, emitter } = single({ ...SPRAY, delay: 0.1, capacity: 20 });
    const replay = (options) => {
      effect.restart(options);
      expect([effect.time, emitter.count, emitter.dropped]).toEqual([0, 0, 0]);
      run(world, 25);
      effect.stop();
      effect.pause();
      return living(emitter);
    };
    run(world, 25);
    const first = living(emitter);
    expect(replay()).toEqual(first);
    const second = replay({ seed: 2 });
    expect(second).not.toEqual(first);
    expect(replay()).toEqual(second);
    expect(replay({ seed: 1 })).toEqual(first);
  });

  test('a disabled emitter bears nothing until it is enabled', () => {
    const { world, effect, emitter } = single({ ...FLASH, enabled: false, prewarm: 1 });
    run(world, 5);
    expect([emitter.emit(1), emitter.count, effect.finished]).toEqual([0, 0, true]);
    emitter.set({ enabled: true });
    run(world, 1);
    expect(emitter.count).toBe(3);
  });
});

describe('autoDispose', () => {
  test('disposes after the listeners have heard that it finished', () => {
    const { world, effect, emitter } = single(FLASH, { autoDispose: true });
    const heard = [];
    emitter.on('death', ({ count }) => heard.push(`${count} died`));
    effect.on('finished', () => heard.push(`finished, disposed: ${effect.disposed}`));
    world.on('dispose', () => heard.push(`gone, disposed: ${effect.disposed}`));
    world.update(0.25);
    expect(heard).toEqual(['3 died', 'finished, disposed: false', 'gone, disposed: true']);
    expect([world.effects, world.effect(effect.id)]).toEqual([[], undefined]);
  });

  test('spares an effect that its listener restarts', () => {
    const { world, effect } = single(FLASH, { autoDispose: true });
    let finishes = 0;
    effect.on('finished', () => ++finishes < 3 && effect.restart());
    run(world, 60);
    expect([finishes, effect.disposed]).toEqual([3, true]);
  });

  test('waits for particles from emit', () => {
    const { world, effect, emitter } = single({ lifetime: 0.11 }, { autoDispose: true });
    emitter.emit(1);
    run(world, 6);
    expect(effect.disposed).toBe(false);
    run(world, 1);
    expect(effect.disposed).toBe(true);
  });
});

describe('time scales', () => {
  test("the effect's and the emitter's multiply dt", () => {
    const [scaled, plain] = [single({ ...SPRAY, timeScale: 4 }), single(SPRAY)];
    scaled.effect.timeScale = 0.5;
    run(scaled.world, 20, 1 / 64);
    run(plain.world, 20, 1 / 32);
    expect(living(scaled.emitter)).toEqual(living(plain.emitter));
    expect([scaled.effect.time, scaled.world.time]).toEqual([10 / 64, 20 / 64]);
  });

  test('0 freezes, bursts included', () => {
    const { world, effect, emitter } = single({ ...FLASH, timeScale: 0 });
    emitter.emit(1, { velocity: [1, 1, 1] });
    run(world, 60);
    expect(living(emitter)).toMatchObject([{ position: [0, 0, 0], seconds: 0 }]);
    expect(effect.finished).toBe(false);
  });

  test('in update, an emitter that would pass maxStep subdivides its own steps', () => {
    const world = { maxStep: 1 / 32 };
    const [fast, plain] = [single({ ...SPRAY, timeScale: 8 }, { world }), single(SPRAY)];
    fast.world.update(1 / 64);
    run(plain.world, 4, 1 / 32);
    expect(living(fast.emitter)).toEqual(living(plain.emitter));
  });
});

describe('prewarm', () => {
  test('is that many seconds already simulated, at time 0, unheard, and again on restart', () => {
    const settings = { ...SPRAY, lifetime: 0.5 };
    const [warm, cold] = [single({ ...settings, prewarm: 2 }), single(settings)];
    run(cold.world, 120);
    expect(living(warm.emitter)).toEqual(living(cold.emitter));
    const died = vi.fn();
    warm.emitter.on('death', died);
    warm.effect.restart();
    expect(living(warm.emitter)).toEqual(living(cold.emitter));
    expect([warm.effect.time, warm.world.time, died.mock.calls]).toEqual([0, 0, []]);
  });

  test("is each emitter's own, and disturbs no other effect", () => {
    const { world, emitter: bystander } = single(SPRAY);
    run(world, 5);
    const before = living(bystander);
    const emitters = [1.005, 0, 0.25].map((prewarm) => ({ prewarm, rate: 1000, lifetime: 9 }));
    expect(world.add({ emitters }).emitters.map(({ count }) => count)).toEqual([1005, 0, 250]);
    expect(living(bystander)).toEqual(before);
  });

  test('appears where the effect is first put', () => {
    const { world, effect, emitter } = single({ rate: 50, prewarm: 1 });
    effect.setPosition(7, 0, 0);
    run(world, 1);
    expect(emitter.bounds()).toEqual({ min: [7, 0, 0], max: [7, 0, 0] });
  });
});

describe('emit', () => {
  test('bears at once, also when stopped, at the end of the arrays, and says how many fitted', () => {
    const { world, effect, emitter, warnings } = single({ rate: 60, capacity: 10 });
    run(world, 3);
    effect.stop();
    expect([emitter.emit(0), emitter.emit(2, { tag: 2 ** 32 - 1 }), emitter.emit(9)]).toEqual([0, 2, 5]);
    expect([...emitter.particles.tag]).toEqual([0, 0, 0, 2 ** 32 - 1, 2 ** 32 - 1, 0, 0, 0, 0, 0]);
    expect([...emitter.particles.id]).toEqual(range(10));
    expect([emitter.dropped, warnings.length]).toEqual([4, 1]);
  });

  test.each(['world', 'local'])("takes its overrides in the emitter's space (%s)", (space) => {
    const transform = matrix({ at: [9, 9, 9], turn: 90 });
    const { emitter } = single({ space, position: [0, 0, 5], speed: 2 }, { transform });
    emitter.emit(1, { position: [1, 2, 3], direction: [0, 0, -7] });
    emitter.emit(1, { position: { x: 4, y: 5 }, velocity: Float32Array.of(6, 7, 8) });
    expectNear(
      living(emitter).map(({ position, velocity }) => [position, velocity]),
      [1, 2, 3, 0, 0, -2, 4, 5, 0, 6, 7, 8],
    );
  });

  test('keeps shape, spread and speed under a position and a direction', () => {
    const { emitter } = single({ speed: 2, spread: 30, direction: 'outward', modules: [{ type: 'sphere' }] });
    emitter.emit(999, { position: [50, 0, 0], direction: [1, 0, 0] });
    const particles = living(emitter);
    expectNear(Math.max(...particles.map(({ position: [x, y, z] }) => Math.hypot(x - 50, y, z))), 1, 0.01);
    expectNear(Math.min(...particles.map(({ velocity }) => velocity[0])), Math.sqrt(3), 0.01);
  });

  test.each([1e-30, 1e-9, 1e15])('takes a direction of length %d', (length) => {
    const { emitter } = single({ speed: 5 });
    emitter.emit(1, { direction: [0.6 * length, 0, 0.8 * length] });
    expectNear(living(emitter)[0].velocity, [3, 0, 4]);
  });

  test('refuses a direction along z in two dimensions, as a definition does', () => {
    const { emitter } = single({ speed: 5 }, { dimensions: 2 });
    expect(refusal(() => emitter.emit(1, { direction: [0, 0, 1] })).path).toBe('direction');
  });
});

describe('output', () => {
  test('instances are one reused object, with a row for each particle', () => {
    const { world, emitter } = single({ ...SPRAY, size: { min: 1, max: 2 }, rotation: 90 });
    const first = emitter.instances();
    expect(first.count).toBe(0);
    run(world, 11);
    expect(emitter.instances()).toBe(first);
    const { positionX, positionY, positionZ, size } = emitter.particles;
    expect(first.count).toBe(22);
    expect([...first.positionSize.subarray(0, 88)]).toEqual(
      range(22, (i) => [positionX[i], positionY[i], positionZ[i], size[i]]).flat(),
    );
    expectNear([first.rotation[21], first.frame[21]], [Math.PI / 2, 0]);
  });

  test('what is written through a view is drawn, and stays with its particle', () => {
    const { world, emitter } = single({ lifetime: 9, color: '#fff' });
    emitter.emit(5);
    emitter.instances();
    const { particles } = emitter;
    particles.size[4] = 7;
    particles.colorG[4] = 0;
    particles.angularVelocity[4] = 2;
    particles.kill(0);
    world.step(0.5);
    emitter.emit(1);
    const { positionSize, color, rotation } = emitter.instances();
    const drawn = (i) => [particles.id[i], positionSize[4 * i + 3], color[4 * i + 1], rotation[i]];
    expectNear(range(5, drawn).sort(), [1, 1, 255, 0, 2, 1, 255, 0, 3, 1, 255, 0, 4, 7, 0, 1, 5, 1, 255, 0]);
  });

  test.each([1, 3, 4, 5, 514])('bounds are those of the %i living, and not of the dead', (count) => {
    const { effect, emitter } = single({ position: [9, -9, 0], modules: [{ type: 'box' }] });
    emitter.emit(600, { position: [0, 0, 99] });
    effect.clear();
    emitter.emit(count);
    const along = (axis) => living(emitter).map(({ position }) => position[axis]);
    expect(emitter.bounds()).toEqual({
      min: range(3, (axis) => Math.min(...along(axis))),
      max: range(3, (axis) => Math.max(...along(axis))),
    });
  });
});

describe('update', () => {
  /** The steps that these updates take. */
  function stepsOf(options, ...updates) {
    const steps = [];
    const spy = { type: 'test.spy', update: ({ deltaTime }) => steps.push(deltaTime) };
    const { world } = single({ modules: [{ type: spy.type }] }, { world: { modules: [spy], ...options } });
    for (const elapsed of updates) world.update(elapsed);
    return steps;
  }

  test('takes equal steps of at most maxStep, over at most maxElapsed', () => {
    expect(stepsOf({}, 0, 1 / 60, 1 / 30, 0.05)).toEqual([1 / 60, 1 / 30, 0.025, 0.025]);
    expect(stepsOf({}, 0.1)).toHaveLength(3);
    expect(stepsOf({}, 3600)).toEqual(range(8, () => 0.25 / 8));
    expect(stepsOf({ maxStep: 1, maxElapsed: 3 }, 10)).toEqual([1, 1, 1]);
  });

  test('takes whole fixed steps, and carries the rest', () => {
    expect(stepsOf({ fixedStep: 0.1 }, 0.06, 0.03)).toEqual([]);
    expect(stepsOf({ fixedStep: 0.1 }, 0.06, 0.03, 0.01, 0.19, 0.02)).toEqual([0.1, 0.1, 0.1]);
    expect(stepsOf({ fixedStep: 1 / 60 }, ...range(1440, () => 1 / 144))).toHaveLength(600);
  });

  test('step(0) does nothing, and a bad dt throws', () => {
    const { world, effect, emitter } = single(FLASH);
    world.step(0);
    for (const dt of [-1, Number.NaN, Number.POSITIVE_INFINITY]) expect(refusal(() => world.step(dt)).path).toBe('dt');
    expect([emitter.count, effect.time]).toEqual([0, 0]);
  });
});

describe('a world', () => {
  test('lists its effects, counts their particles, and tells of their coming and going', () => {
    const world = new ParticleWorld();
    const heard = [];
    const stop = world.on('add', (effect) => heard.push(`+${effect.name}:${effect.emitters[0].count}`));
    world.on('dispose', (effect) => heard.push(`-${effect.name}`));
    const add = (name) => world.add({ name, emitters: [{ ...FLASH, prewarm: 0.01 }, FLASH] });
    const [a, b] = [add('a'), add('b')];
    stop();
    const c = add('c');
    b.dispose();
    world.step(0.01);
    expect([world.effects, world.effect(c.id), world.particleCount]).toEqual([[a, c], c, 12]);
    expect(new Set([a.id, b.id, c.id]).size).toBe(3);
    world.dispose();
    expect(heard).toEqual(['+a:3', '+b:3', '-b', '-a', '-c']);
    expect([world.stats.bytes, world.particleCount]).toEqual([0, 0]);
  });

  test('once disposed, refuses every method of its own, its effects and its emitters but dispose', () => {
    const { world, effect, emitter } = single(FLASH);
    const { particles } = emitter;
    world[Symbol.dispose]();
    for (const handle of [world, effect, emitter, particles]) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(handle)))) {
        if (name === 'dispose') handle.dispose();
        else if (value && name !== 'constructor') expect(refusal(() => handle[name](0)).code, name).toBe('disposed');
      }
    }
    expect(refusal(() => particles.positionX).code).toBe('disposed');
    expect([world.disposed, effect.disposed, emitter.disposed]).toEqual([true, true, true]);
  });

  test('runs a precompiled binary', async () => {
    const wasm = await WebAssembly.compile(await readFile(createRequire(import.meta.url).resolve('motes/motes.wasm')));
    const [given, inlined] = [single(SPRAY, { world: { wasm } }), single(SPRAY)];
    for (const { world } of [given, inlined]) run(world, 9);
    expect(given.emitter.count).toBe(18);
    expect(living(given.emitter)).toEqual(living(inlined.emitter));
  });

  test('times each stage and plugin while profiling, and not otherwise', () => {
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
    const slow = { type: 'test.slow', update: () => (now += 5), onEmit: () => (now += 2) };
    const { world, emitter } = single({ ...SPRAY, modules: [{ type: slow.type }] }, { world: { modules: [slow] } });
    emitter.on('death', () => (now += 100));
    try {
      world.update(0.05);
      expect(world.stats).toMatchObject({ stages: {}, plugins: {} });
      world.profile = true;
      world.update(0.05);
      emitter.particles.kill(0);
      world.update(0.05);
      expect(world.stats.plugins).toEqual({ 'test.slow': 14 });
      expect(world.stats.stages).toMatchObject({ plugins: 14, events: 100, motion: 0, births: 0 });
    } finally {
      clock.mockRestore();
    }
  });
});
