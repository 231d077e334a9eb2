import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { refusal, run, single } from '../support.js';
import { expectNear, expectUniform, living, range } from './reference.js';

/** When each particle was born, read back from its age. */
function birthTimes(settings, steps) {
  const { world, emitter } = single({ lifetime: 1000, capacity: 20_000, ...settings });
  for (const dt of steps) world.step(dt);
  return living(emitter).map(({ seconds }) => world.time - seconds);
}

const CUTS = {
  'at 60 Hz': range(180, () => 1 / 60),
  'at 144 Hz': range(432, () => 1 / 144),
  unevenly: [0.013, 0.7, 0.287, 1e-7, 1.5 - 1e-7, 0.5],
  'in one step': [3],
};

describe.each(Object.entries(CUTS))('three seconds %s', (_, steps) => {
  test('births fall at 1/r, 2/r and so on, across loops', () => {
    expectNear(
      birthTimes({ rate: 7, duration: 0.4 }, steps),
      range(21, (i) => (i + 1) / 7),
      1e-4,
    );
    expectNear(birthTimes({ rate: 0.4, duration: 0.25 }, steps), [2.5], 1e-4);
  });

  test('a delay comes once, and a single loop ends', () => {
    expectNear(birthTimes({ rate: 2, delay: 0.7, duration: 1 }, steps), [1.2, 1.7, 2.2, 2.7], 1e-4);
    expectNear(birthTimes({ rate: 4, delay: 0.5, duration: 1, loop: false }, steps), [0.75, 1, 1.25, 1.5], 1e-4);
  });

  test('bursts fire at their own moments, in each loop, in order', () => {
    const bursts = [
      { time: 0.5, count: 2 },
      { count: 1, cycles: 3, interval: 0.3 },
    ];
    const inLoop = [0, 0.3, 0.5, 0.5, 0.6];
    expectNear(birthTimes({ bursts, duration: 1 }, steps), inLoop, 1e-4);
    expectNear(
      birthTimes({ bursts, duration: 1, loop: true }, steps),
      range(3, (loop) => inLoop.map((time) => time + loop)),
      1e-4,
    );
  });

  test('cycles "forever" go on to the end of the loop', () => {
    const bursts = [{ time: 0.1, count: 1, cycles: 'forever', interval: 0.7 }];
    expectNear(birthTimes({ bursts, duration: 1.5, loop: true }, steps), [0.1, 0.8, 1.6, 2.3], 1e-4);
  });

  test('a rate and bursts are numbered together by time', () => {
    const settings = { rate: 1, bursts: [{ time: 1.5, count: 2 }] };
    expectNear(birthTimes(settings, steps), [1, 1.5, 1.5, 2, 3], 1e-4);
  });

  test('a rate curve gives birth as its integral passes whole numbers', () => {
    const rate = [
      [0, 0],
      [1, 100],
    ];
    // Each loop of 1.5 s makes 75 births, the nth at 1.5·√(n / 75).
    const expected = range(2, (loop) => range(75, (i) => 1.5 * (loop + Math.sqrt((i + 1) / 75))));
    expectNear(birthTimes({ rate, duration: 1.5 }, steps), expected, 2e-4);
  });

  test('a stepped rate switches exactly at its keys', () => {
    const keys = [
      [0, 0],
      [0.3, 10],
      [0.4, 0],
    ];
    expectNear(birthTimes({ rate: { keys, interpolation: 'step' }, duration: 3 }, steps), [1, 1.1, 1.2], 1e-4);
  });

  test('the same particles are drawn', () => {
    const settings = { rate: 50, duration: 1, lifetime: { min: 5, max: 9 }, size: { min: 1, max: 2 } };
    const [cut, whole] = [steps, [3]].map((each) => {
      const { world, emitter } = single({
        ...settings,
        bursts: [{ count: 3, cycles: 9, interval: 0.1, probability: 0.5 }],
      });
      for (const dt of each) world.step(dt);
      return living(emitter).map(({ id, size, seed, lifetime }) => [id, size, seed, lifetime]);
    });
    expect(cut).toEqual(whole);
  });
});

describe('the clock', () => {
  test('a step from t fires the bursts in [t, t + dt)', () => {
    const { world, emitter } = single({ bursts: [{ count: 1, cycles: 30, interval: 0.1 }], lifetime: 99 });
    for (let step = 1; step <= 30; step++) {
      world.step(0.1);
      expect(emitter.count).toBe(step);
    }
  });

  test('one birth a step stays one birth a step for ten minutes', () => {
    const { world, effect, emitter } = single({ rate: 60, duration: 0.7, lifetime: 'forever', capacity: 1 });
    const births = range(36_000, () => {
      effect.clear();
      world.step(1 / 60);
      return emitter.count + emitter.dropped;
    });
    expect(new Set(births)).toEqual(new Set([1]));
  });

  test.each([
    [1, 60],
    [0.3, 3],
    [0.7, 7],
  ])("steps that land exactly on a one-shot's end of %f s end it", (duration, steps) => {
    const { world, effect, emitter } = single({ rate: 100, duration, loop: false, lifetime: 'forever' });
    run(world, steps, duration / steps);
    expect(emitter.count).toBe(Math.round(100 * duration));
    effect.clear();
    expect(effect.finished).toBe(true);
    run(world, 10);
    expect(emitter.count).toBe(0);
  });

  test('each cycle of a burst fires whole or not at all, with its probability', () => {
    const bursts = [{ count: 3, cycles: 'forever', interval: 0.01, probability: 0.3 }];
    const { world, emitter } = single({ bursts, duration: 1, loop: true, lifetime: 99 });
    run(world, 400, 0.1);
    expect(emitter.count % 3).toBe(0);
    expect(Math.abs(emitter.count / 3 - 1200)).toBeLessThan(4 * Math.sqrt(4000 * 0.3 * 0.7));
  });

  test.each([true, false])('resetSeedOnLoop: %s', (resetSeedOnLoop) => {
    const { world, emitter } = single({
      rate: 20,
      bursts: [{ count: 5 }],
      duration: 1,
      resetSeedOnLoop,
      lifetime: 99,
      size: { min: 0, max: 1 },
    });
    run(world, 7, 3 / 7);
    const sizes = living(emitter).map(({ size }) => size);
    expect(sizes).toHaveLength(75);
    expect(new Set(sizes).size).toBe(resetSeedOnLoop ? 25 : 75);
    if (resetSeedOnLoop) expect(sizes.slice(50)).toEqual(sizes.slice(0, 25));
  });

  test('a burst past the duration never fires, and says so', () => {
    const { world, emitter, warnings } = single({ bursts: [{ time: 2, count: 1 }], duration: 2, lifetime: 99 });
    world.step(10);
    expect(emitter.count).toBe(0);
    expect(warnings).toMatchObject([{ code: 'unused-burst', path: 'emitters[0].bursts[0]' }]);
  });
});

describe('a very long step', () => {
  test('keeps the newest rate × lifetime particles, with spread ages', () => {
    const { world, emitter, warnings } = single({ rate: 1000, lifetime: 2 });
    world.step(60);
    const particles = living(emitter);
    expect(Math.abs(particles.length - 2000)).toBeLessThanOrEqual(1);
    expect(particles.at(-1).id).toBe(59_999);
    expectUniform(particles.map(({ seconds }) => seconds / 2));
    expect([emitter.dropped, warnings]).toEqual([0, []]);
  });

  test('leaves the same particles as many short ones', () => {
    const settings = { rate: 31, duration: 0.7, bursts: [{ time: 0.2, count: 4 }], lifetime: { min: 1, max: 2 } };
    const [long, short] = [1, 1000].map((steps) => {
      const { world, emitter } = single(settings);
      run(world, steps, 20.01 / steps);
      return living(emitter).map(({ id, seed }) => [id, seed]);
    });
    expect(long).toEqual(short);
  });

  test.each([
    { duration: 0.1, rate: { keys: range(2, (t) => [t, 20 * t]) } },
    { duration: 0.001, rate: 10 },
  ])('drops nothing over many short loops: %j', (settings) => {
    const { world, emitter } = single({ ...settings, lifetime: 10 });
    world.step(60.05);
    expect([emitter.count, emitter.dropped]).toEqual([100, 0]);
  });

  test.each([1 / 60, 1e9, 1e300])('does bounded work for absurd schedules, at dt %d', (dt) => {
    const bursts = [{ count: 1e6, cycles: 'forever', interval: 1e-6 }];
    for (const settings of [{ rate: 1e30 }, { rate: 1e9, duration: 1e-6 }, { bursts, loop: true }]) {
      const { world, emitter } = single({ ...settings, capacity: 100, lifetime: 'forever' });
      run(world, 3, dt);
      expect(emitter.count).toBe(100);
      expect(emitter.dropped).toBeGreaterThan(1e6);
    }
  });

  test('birth numbers wrap at 2³²', () => {
    const { world, emitter } = single({ rate: 1000, lifetime: 1, duration: 1e7 });
    world.step((2 ** 32 + 500.5) / 1000);
    const ids = living(emitter).map(({ id }) => id);
    expect(ids).toEqual([...range(500), ...range(500, (i) => 2 ** 32 - 500 + i)]);
  });
});

describe('capacity', () => {
  test('births past it are dropped, counted, and warned of once', () => {
    const { world, emitter, warnings } = single({ rate: 600, capacity: 25, lifetime: 99 });
    run(world, 10);
    expect([emitter.count, emitter.dropped]).toEqual([25, 75]);
    expect(warnings).toMatchObject([{ code: 'births-dropped', path: 'emitters[0].capacity' }]);
  });

  test('is at least 1,024 where births cannot be foreseen, and not wasteful where they can', () => {
    const capacity = (settings) => single(settings).emitter.capacity;
    expect(capacity({})).toBeGreaterThanOrEqual(1024);
    expect(capacity({ rate: 1, rateOverDistance: 1 })).toBeGreaterThanOrEqual(1024);
    expect(capacity({ bursts: [{ count: 5000 }], lifetime: 'forever' })).toBe(5000);
    expect(capacity({ rate: 5000, lifetime: { min: 1, max: 2 } })).toBeLessThan(10_200);
  });

  test('is required where the need is unbounded', () => {
    for (const settings of [{ rate: 1 }, { bursts: [{ count: 1 }], loop: true }]) {
      const error = refusal(() => single({ ...settings, lifetime: 'forever' }));
      expect(error).toMatchObject({ code: 'missing-value', path: 'emitters[0].capacity' });
    }
  });

  const seconds = (most) => fc.integer({ min: 1, max: most * 100 }).map((n) => n / 100);
  const rate = fc.nat(300);
  const schedule = fc.record({
    rate: fc.oneof(
      rate,
      fc.array(rate, { minLength: 3, maxLength: 3 }).map((rates) => rates.map((each, i) => [i / 2, each])),
    ),
    bursts: fc.array(
      fc.record({
        time: fc.oneof(fc.constant(0), seconds(1)),
        count: fc.nat(50),
        cycles: fc.constantFrom(1, 3, 'forever'),
        interval: seconds(1),
      }),
      { maxLength: 3 },
    ),
    duration: seconds(2),
    loop: fc.boolean(),
    lifetime: fc.oneof(
      seconds(3),
      seconds(3).map((max) => ({ min: max / 2, max })),
    ),
    timeScale: fc.constantFrom(1, 0.3, 4),
  });
  const steps = fc.array(fc.oneof(fc.constant(1 / 60), seconds(0.2), seconds(9)), { minLength: 20, maxLength: 40 });

  test('when derived, never drops a birth', () => {
    const property = fc.property(schedule, steps, (settings, dts) => {
      const { world, emitter } = single(settings);
      for (const dt of dts) run(world, 5, dt);
      return emitter.dropped === 0;
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('when derived, never drops a birth after live edits either', () => {
    const property = fc.property(fc.array(schedule, { minLength: 2, maxLength: 4 }), seconds(2), (edits, gap) => {
      const { world, emitter } = single({});
      for (const patch of edits) {
        emitter.set(patch);
        run(world, 30, gap / 30);
      }
      run(world, 180);
      return emitter.dropped === 0;
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
