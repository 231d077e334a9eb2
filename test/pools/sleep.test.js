import { ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { range } from '../simulation/reference.js';
import { refusal, run, single } from '../support.js';
import { boxCamera, byId, play, recorder } from './support.js';

const STREAM = { rate: 50, lifetime: { min: 0.5, max: 1 }, speed: 2, spread: 40 };
const HERE = boxCamera();
const AWAY = boxCamera([999, 0, 500]);

function watched(settings, options) {
  const scene = single(settings, options);
  const { list, count } = recorder(scene.world);
  return { ...scene, list, count, watch: (seconds, camera) => play(scene.world, seconds, () => count(camera)) };
}

describe('out of view', () => {
  test('"simulate" goes on', () => {
    const { effect, watch, world } = watched(STREAM);
    const unseen = single(STREAM).world;
    watch(1, AWAY);
    play(unseen, 1);
    expect([effect.asleep, world.hash()]).toEqual([false, unseen.hash()]);
  });

  test('"pause" sleeps, and is drawn again in the very frame that sees it', () => {
    const { effect, emitter, watch, count } = watched(STREAM, { offscreen: 'pause' });
    watch(1, HERE);
    watch(2 / 60, AWAY);
    const [before, time] = [byId(emitter), effect.time];
    watch(3, AWAY);
    expect([effect.asleep, effect.time, byId(emitter)]).toEqual([true, time, before]);
    expect([count(HERE), effect.asleep]).toEqual([before.length, false]);
    watch(0.5, HERE);
    expect(effect.time).toBeCloseTo(time + 0.5, 9);
  });

  test.each([0.3, 40])('"catchUp" wakes after %d s as if it had played on', (seconds) => {
    const { emitter, effect, watch, count } = watched(STREAM, { offscreen: 'catchUp' });
    const unslept = single(STREAM);
    watch(1, HERE);
    watch(seconds, AWAY);
    expect(effect.asleep).toBe(true);
    play(unslept.world, 1 + seconds);
    expect(count(HERE)).toBe(unslept.emitter.count);
    expect(byId(emitter)).toEqual(byId(unslept.emitter).map((row) => row.map((value) => expect.closeTo(value, 4))));
    expect(effect.time).toBeCloseTo(1 + seconds, 9);
  });

  test('catching up costs what the longest lifetime does, through sub-emitters too', () => {
    let steps = 0;
    const world = new ParticleWorld({ modules: [{ type: 'test.count', update: () => steps++ }] });
    const modules = [{ type: 'subEmitter', emitter: 'child' }, { type: 'test.count' }];
    const effect = world.add(
      {
        emitters: [
          { rate: 30, modules },
          { name: 'child', lifetime: 2 },
        ],
      },
      { offscreen: 'catchUp' },
    );
    const { count } = recorder(world);
    play(world, 0.1, () => count(AWAY));
    world.step(86_400);
    steps = 0;
    count(HERE);
    expect(steps).toBeLessThan(190);
    expect(effect.emitters.map((emitter) => emitter.count / 30)).toEqual([expect.closeTo(1, 1), expect.closeTo(2, 1)]);
  });

  test.each(['pause', 'catchUp'])('a one-shot with "%s" sleeps, and still finishes on time', (offscreen) => {
    const parent = { ...STREAM, loop: false, duration: 1.3, modules: [{ type: 'subEmitter', emitter: 'child' }] };
    const [asleep, awake] = [offscreen, 'simulate'].map((mode) => {
      const world = new ParticleWorld();
      const effect = world.add(
        { emitters: [parent, { name: 'child', lifetime: 0.41 }] },
        { offscreen: mode, autoDispose: true },
      );
      const { count } = recorder(world);
      const ends = [];
      effect.on('finished', () => ends.push(world.time));
      play(world, 0.5, () => count(AWAY));
      expect(effect.asleep).toBe(mode !== 'simulate');
      play(world, 4, () => count(AWAY));
      expect([ends.length, effect.disposed]).toEqual([1, true]);
      return ends[0];
    });
    expect(Math.abs(asleep - awake)).toBeLessThan(1.5 / 60);
  });

  test('a sleeper wakes when it is moved into view, and sleeps again after a call', () => {
    const { effect, emitter, watch } = watched(STREAM, { offscreen: 'pause', position: [200, 0, 0] });
    watch(0.1, HERE);
    expect(emitter.emit(1)).toBe(1);
    watch(0.1, HERE);
    expect(effect.asleep).toBe(true);
    effect.setPosition(0, 0, 0);
    watch(1 / 60, HERE);
    expect(effect.asleep).toBe(false);
  });

  test('one camera that sees it is enough, and with no view nothing sleeps', () => {
    const { world, effect, list, count, watch } = watched(STREAM, { offscreen: 'pause' });
    play(world, 0.2, () => [count(HERE), count(AWAY)]);
    expect(effect.asleep).toBe(false);
    watch(0.1, AWAY);
    expect(effect.asleep).toBe(true);
    list.dispose();
    play(world, 0.1);
    expect(effect.asleep).toBe(false);
  });

  test('is in snapshots', () => {
    const [first, second] = range(2, () => watched(STREAM, { offscreen: 'catchUp' }));
    first.watch(0.5, HERE);
    first.watch(5, AWAY);
    second.world.restore(first.world.snapshot());
    expect(second.effect.asleep).toBe(true);
    for (const { watch } of [first, second]) watch(0.2, HERE);
    expect(second.world.hash()).toBe(first.world.hash());
  });
});

test.each([100, Number.POSITIVE_INFINITY])('catching up keeps what `emit` gave a lifetime of %d', (lifetime) => {
  const { effect, emitter, watch, count } = watched(STREAM, { offscreen: 'catchUp' });
  emitter.emit(3, { lifetime, tag: 7 });
  watch(5, AWAY);
  expect(effect.asleep).toBe(true);
  count(HERE);
  const kept = byId(emitter, ['tag', 'age']).filter(([, tag]) => tag === 7);
  expect(kept.map(([, , age]) => age)).toEqual(new Array(3).fill(expect.closeTo(5 / lifetime, 3)));
});

test('one that was last drawn out of view falls asleep at once after a restore too', () => {
  const { world, watch } = watched(STREAM, { offscreen: 'pause' });
  watch(0.5, HERE);
  watch(1 / 60, AWAY);
  const other = new ParticleWorld();
  recorder(other);
  other.restore(world.snapshot());
  for (const each of [world, other]) each.update(1 / 60);
  expect([other.effects[0].asleep, other.hash()]).toEqual([true, world.hash()]);
});

test.each(['simulate', 'pause'])('beyond maxDistance is out of view, with "%s"', (offscreen) => {
  const { effect, emitter, watch, count } = watched(STREAM, { offscreen, maxDistance: 100 });
  const near = boxCamera([0, 0, 90]);
  watch(0.5, near);
  watch(0.1, HERE);
  expect([count(HERE), effect.asleep]).toEqual([0, offscreen === 'pause']);
  expect([count(near), count(HERE), count()]).toEqual([emitter.count, 0, emitter.count]);
});

describe('the particle budget', () => {
  test('holds while prewarming, by priority, except in what may sleep', () => {
    const world = new ParticleWorld();
    world.particleBudget = 1000;
    const stream = { rate: 300, prewarm: 0.9 };
    const counts = (options) => world.add({ emitters: [stream, stream] }, options).emitters.map(({ count }) => count);
    const whole = [270, 270];
    expect([{ offscreen: 'pause' }, {}, {}, {}, { priority: 1 }].map(counts)).toEqual([
      whole,
      whole,
      [230, 230],
      [0, 0],
      whole,
    ]);
  });

  const stream = { emitters: [{ rate: 300, lifetime: 1 }] };
  const countOf = (effects) => effects.reduce((sum, { emitters }) => sum + emitters[0].count, 0);

  test('thins the lowest priority first, and shares evenly within one', () => {
    const world = new ParticleWorld();
    world.particleBudget = 1200;
    const [low, middle, high] = [-1, 0, 5].map((priority) =>
      range(priority === 0 ? 4 : 2, () => world.add(stream, { priority })),
    );
    run(world, 240);
    expect(countOf(high)).toBeGreaterThanOrEqual(598);
    expect(countOf(low)).toBeLessThan(20);
    expect(world.particleCount).toBeLessThanOrEqual(1210);
    for (const effect of middle) expect(Math.abs(countOf([effect]) - 150)).toBeLessThan(15);
    world.particleBudget = Infinity;
    run(world, 70);
    expect(world.particleCount).toBeGreaterThanOrEqual(2390);
  });

  test('holds in the step of a burst, drops nothing, and never thins emit', () => {
    const { world, emitter, warnings } = single({ bursts: [{ count: 5000 }], capacity: 6000 });
    world.particleBudget = 100;
    world.step(0.1);
    expect([emitter.count, emitter.dropped, warnings]).toEqual([100, 0, []]);
    expect(emitter.emit(500)).toBe(500);
  });

  test('changes no bit until it is reached, and is in snapshots', () => {
    const [free, ample, tight, restored] = [Infinity, 1e4, 100, Infinity].map((particleBudget) => {
      const world = Object.assign(new ParticleWorld(), { particleBudget });
      for (const priority of [0, 0, 1]) world.add(stream, { priority });
      run(world, 50);
      return world;
    });
    expect(ample.hash()).toBe(free.hash());
    restored.restore(tight.snapshot());
    for (const world of [tight, restored]) run(world, 50);
    expect([restored.particleBudget, restored.hash()]).toEqual([100, tight.hash()]);
  });
});

test.each([
  [{ offscreen: 'sleep' }, 'offscreen'],
  [{ maxDistance: -1 }, 'maxDistance'],
  [{ priority: Number.NaN }, 'priority'],
  [{ position: [1] }, 'position'],
  [{ position: [0, 0], transform: range(16) }, 'position'],
])('add refuses %o', (options, path) => {
  const world = new ParticleWorld();
  expect([refusal(() => world.add({ emitters: [{}] }, options)).path, world.effects]).toEqual([path, []]);
});
