import { defineModule, ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { boxCamera, play, recorder } from '../pools/support.js';

const one = (emitter) => ({ emitters: [emitter] });

test('rateScale multiplies both rates and bursts, and not emit', () => {
  const world = new ParticleWorld();
  const emitters = [{ rate: 40 }, { rateOverDistance: 10 }, { bursts: [{ count: 10 }] }, {}];
  const effect = world.add({ emitters }, { rateScale: 2.5 });
  world.step(0.25);
  effect.setPosition(4, 0);
  world.step(0.25);
  effect.emitters[3].emit(4);
  expect(effect.emitters.map(({ count }) => count)).toEqual([50, 100, 25, 4]);
});

test.each([
  [1, 0.4, 0],
  [1, 0.5, 1],
  [3, 0.4, 1],
  [3, 1.3, 4],
])('a single burst of %d at a rateScale of %d is rounded to %d', (count, rateScale, births) => {
  const world = new ParticleWorld();
  const [emitter] = world.add(one({ bursts: [{ count }] }), { rateScale }).emitters;
  world.step(0.25);
  expect(emitter.count).toBe(births);
});

/** Each fires at 0, 0.125, 0.25 and so on. */
const REPEATING = {
  cycles: (count) => ({ duration: 100, bursts: [{ count, cycles: 800, interval: 0.125 }] }),
  loops: (count) => ({ loop: true, duration: 0.125, bursts: [{ count }] }),
  'cycles and loops': (count) => ({
    loop: true,
    duration: 0.375,
    bursts: [{ count, cycles: 'forever', interval: 0.125 }],
  }),
};

describe.each(Object.entries(REPEATING))('a burst that repeats by %s', (_, repeating) => {
  test.each([0.03, 0.4, 1, 1.7])('keeps its running total at a rateScale of %d', (rateScale) => {
    const world = new ParticleWorld();
    const [emitter] = world.add(one({ ...repeating(1), lifetime: 100 }), { rateScale }).emitters;
    for (let firings = 1; firings <= 40; firings++) {
      world.step(0.125);
      expect(emitter.count).toBe(Math.round(rateScale * firings));
    }
  });

  test('bears the same particles in one long step', () => {
    const [stepped, leapt] = [176, 1].map((steps) => {
      const world = new ParticleWorld({ seed: 1 });
      const definition = one({ ...repeating(1), lifetime: 1.05, size: { min: 1, max: 2 } });
      const [emitter] = world.add(definition, { rateScale: 0.4 }).emitters;
      for (let step = 0; step < steps; step++) world.step(22 / steps);
      return [...emitter.particles.size.subarray(0, emitter.count)].sort();
    });
    expect(stepped).toHaveLength(3);
    expect(leapt).toEqual(stepped);
  });

  test('follows a changing rateScale with a range of counts, and drops nothing', () => {
    const world = new ParticleWorld({ seed: 1 });
    const effect = world.add(one({ ...repeating({ min: 1, max: 2 }), lifetime: 0.1 }));
    const [emitter] = effect.emitters;
    let [births, expected] = [0, 0];
    for (let firing = 0; firing < 800; firing++) {
      effect.rateScale = 0.1 + firing / 700;
      world.step(0.0625);
      births += emitter.count;
      expected += 1.5 * effect.rateScale;
      world.step(0.0625);
    }
    expect(births / expected).toBeCloseTo(1, 1);
    expect(emitter.dropped).toBe(0);
  });
});

test('starting values are multiplied for new particles only, and inherited velocity is not', () => {
  const world = new ParticleWorld();
  const effect = world.add(one({ rate: 4, speed: 2, size: 3, lifetime: 2, inheritVelocity: 1 }));
  const [emitter] = effect.emitters;
  world.step(0.25);
  Object.assign(effect, { speedScale: 4, sizeScale: 0.5, lifetimeScale: 2 });
  effect.setPosition(1, 0);
  world.step(0.25);
  emitter.emit(1, { velocity: [0, 1] });
  const read = (name) => [...emitter.particles[name].subarray(0, 3)];
  expect(['velocityX', 'velocityY', 'size', 'ageRate'].map(read)).toEqual([
    [0, 4, 0],
    [2, 8, 1],
    [3, 1.5, 1.5],
    [0.5, 0.25, 0.25],
  ]);
});

test('they hold while prewarming, and over one long step', () => {
  const world = new ParticleWorld();
  const options = { rateScale: 3, lifetimeScale: 5 };
  const warm = world.add(one({ rate: 20, prewarm: 60 }), options).emitters[0];
  expect(Math.abs(warm.count - 300)).toBeLessThanOrEqual(1);
  const cold = world.add(one({ rate: 20 }), options).emitters[0];
  world.step(30);
  expect(Math.abs(cold.count - 300)).toBeLessThanOrEqual(1);
});

test("derived capacities, children's too, grow a few times and drop nothing", () => {
  const world = new ParticleWorld();
  const parent = {
    rate: 100,
    lifetime: 0.5,
    modules: [{ type: 'subEmitter', emitter: 'child', on: 'death', count: 3 }],
  };
  const effect = world.add({ emitters: [parent, { name: 'child', lifetime: 0.2 }, { rate: 1, capacity: 999 }] });
  const capacities = new Set();
  play(world, 8, () => {
    effect.rateScale = 1 + 2 * Math.min(world.time, 4);
    effect.lifetimeScale = world.time < 6 ? 1 + world.time / 2 : Math.max(16 - 2 * world.time - 3, 0.1);
    capacities.add(effect.emitters[1].capacity);
  });
  expect(effect.emitters.map(({ dropped }) => dropped)).toEqual([0, 0, 0]);
  expect(capacities.size).toBeLessThan(8);
  expect(effect.emitters[2].capacity).toBe(999);
});

test.each(['none', 'oldest'])(
  'tint and opacity reach the living of one paused effect at once, sorted by %s',
  (sort) => {
    const world = new ParticleWorld();
    const view = recorder(world);
    const definition = one({
      bursts: [{ count: 5 }],
      color: [1, 0.8, 0.4],
      modules: [{ type: 'colorOverLife' }],
      render: { sort },
    });
    const [tinted] = [world.add(definition), world.add(definition)];
    world.step(0.1);
    tinted.pause();
    play(world, 0.1, () => view.draw(boxCamera()));
    tinted.tint = [1, 0.5, 0, 0.8];
    tinted.opacity = 0.25;
    const five = (color) => Array(5).fill(color).flat();
    expect([...tinted.emitters[0].instances().color.subarray(0, 20)]).toEqual(five([255, 102, 0, 51]));
    expect(view.draw(boxCamera()).map(({ color }) => color)).toEqual([
      [...five([255, 102, 0, 51]), ...five([255, 204, 102, 255])],
    ]);
    expect(tinted.emitters[0].particles.colorA[0]).toBe(1);
  },
);

test('a sleeping effect stays asleep, and catches up over its longer lives', () => {
  const world = new ParticleWorld();
  const view = recorder(world);
  const effect = world.add(one({ rate: 30 }), { offscreen: 'catchUp' });
  const away = () => view.draw(boxCamera([999, 0, 500]));
  play(world, 0.2, away);
  Object.assign(effect, { rateScale: 2, lifetimeScale: 4 });
  expect(effect.asleep).toBe(true);
  play(world, 6, away);
  expect(Math.abs(view.count(boxCamera()) - 240)).toBeLessThanOrEqual(1);
});

test('a hook may steer its own effect', () => {
  const boost = defineModule({
    type: 'test.boost',
    update({ emitter, time }) {
      emitter.effect.rateScale = time > 0.51 ? 10 : 1;
    },
  });
  const world = new ParticleWorld({ modules: [boost] });
  const [emitter] = world.add(one({ rate: 60, lifetime: 2, modules: [{ type: 'test.boost' }] })).emitters;
  play(world, 1);
  // The step in which it outgrows its capacity still has the old rate.
  expect([emitter.count, emitter.dropped]).toEqual([31 * 1 + 29 * 10, 0]);
});

test.each([
  ['rateScale', -1],
  ['speedScale', Number.NaN],
  ['sizeScale', '2'],
  ['lifetimeScale', Number.POSITIVE_INFINITY],
  ['opacity', 2],
  ['tint', 'red'],
])('refuses %s = %s, and changes nothing', (name, value) => {
  const world = new ParticleWorld();
  const effect = world.add(one({ rate: 1 }));
  const before = world.snapshot();
  expect(() => Object.assign(effect, { [name]: value })).toThrow(expect.objectContaining({ path: name }));
  expect(() => world.add(one({}), { [name]: value })).toThrow(expect.objectContaining({ path: name }));
  expect(world.snapshot()).toEqual(before);
});

test('a plugin that throws while prewarming leaves no effect behind, and no listener hears of it', () => {
  const faulty = defineModule({
    type: 'test.faulty',
    update() {
      throw new Error('no');
    },
  });
  const world = new ParticleWorld({ modules: [faulty] });
  const heard = [];
  for (const event of ['add', 'dispose']) world.on(event, () => heard.push(event));
  expect(() => world.add(one({ rate: 9, prewarm: 1, modules: [{ type: 'test.faulty' }] }))).toThrow(/threw: no/);
  world.step(0.1);
  expect([world.effects, world.particleCount, heard]).toEqual([[], 0, []]);
});

test('sizeScale doubles a child that inherits its size, as it does the parent', () => {
  const link = { type: 'subEmitter', on: 'birth', emitter: 'child', inheritSize: true };
  const definition = {
    emitters: [
      { size: 3, modules: [link] },
      { name: 'child', size: 0.5 },
    ],
  };
  const { emitters } = new ParticleWorld().add(definition, { sizeScale: 2 });
  emitters[0].emit(1);
  expect(emitters.map(({ particles }) => particles.size[0])).toEqual([6, 3]);
});

test('a tint as text is read rightly, whatever came before it', () => {
  const effect = new ParticleWorld().add({ emitters: [{}] });
  const texts = [
    ['#0000', [0, 0, 0, 0]],
    ['#f80', [255, 136, 0, 255]],
    ['#f80', [255, 136, 0, 255]],
    ['#1A2b', [17, 170, 34, 187]],
    ['#89abCD', [137, 171, 205, 255]],
    ['#fe345670', [254, 52, 86, 112]],
  ];
  for (const [text, bytes] of texts) {
    for (const bad of ['', '#12g', '#12345', 'x123', '#12\u0131', '#/12', '#:12', '#`12', '#@12']) {
      effect.tint = text;
      expect(effect.tint).toEqual(bytes.map((byte) => byte / 255));
      for (let again = 0; again < 2; again++) expect(() => (effect.tint = bad)).toThrow(/a colour such as/);
    }
  }
});
