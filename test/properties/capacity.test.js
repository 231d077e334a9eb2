// A derived capacity never drops a birth. The reference is the simulation's own count of drops.
import fc from 'fast-check';
import { ParticleWorld } from 'motes';
import { fireworks, rain } from 'motes/presets';
import { describe, expect, it } from 'vitest';

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const often = (usual, other) => fc.oneof(fc.constant(usual), other);

const life = fc.oneof(between(0.005, 0.1), between(0.1, 2));
const burst = fc.record({
  time: between(0, 0.2),
  count: fc.integer({ min: 1, max: 20 }),
  cycles: fc.constantFrom(1, 3, 'forever'),
  interval: between(0.05, 1),
});
const curve = fc.tuple(between(0, 100), between(0, 100)).map((rates) => rates.map((rate, t) => [t, rate]));
const ending = fc.constantFrom(
  { type: 'collision', ground: 0, kill: true },
  { type: 'collision', ground: 0, bounce: 0.8, lifetimeLoss: 0.3 },
  { type: 'attractor', strength: 30, killRadius: 1 },
);
const link = fc.record({
  on: fc.constantFrom('death', 'death', 'birth', 'collision'),
  count: fc.constantFrom(1, 1, 2),
  ahead: fc.constantFrom(1, 1, 1, 2),
});
const generation = fc.record({
  rate: often(0, fc.oneof(between(0, 100), curve)),
  bursts: often([], fc.array(burst, { maxLength: 2 })),
  isFed: fc.constantFrom(false, false, true),
  duration: between(0.3, 3),
  loop: fc.boolean(),
  delay: often(0, between(0, 1)),
  prewarm: fc.constantFrom(0, 0, 0, 1),
  lifetime: fc.oneof(
    life,
    fc.tuple(life, life).map((ends) => ({ min: Math.min(...ends), max: Math.max(...ends) })),
    fc.tuple(life, life).map((ends) => ends.map((value, t) => [t, value])),
  ),
  timeScale: often(1, between(0.25, 4)),
  endings: often([], fc.array(ending, { maxLength: 1 })),
  links: fc.array(link, { minLength: 1, maxLength: 2 }),
});

function chainOf(generations) {
  const emitters = generations.map(({ rate, bursts, isFed, endings, links, ...settings }, index) => ({
    ...settings,
    ...((index === 0 || isFed) && { rate: index === 0 ? rate || 60 : rate, bursts }),
    name: `e${index}`,
    position: [0, 2, 0],
    speed: { min: 0, max: 4 },
    spread: 180,
    acceleration: [0, -10, 0],
    modules: [
      ...endings,
      ...links
        .filter(({ ahead }) => index + ahead < generations.length)
        .map(({ on, count, ahead }) => ({ type: 'subEmitter', on, count, emitter: `e${index + ahead}` })),
    ],
  }));
  return { emitters };
}

function start(definition, seed = 1) {
  const world = new ParticleWorld({ onWarning() {} });
  const effect = world.add(definition, { seed, autoDispose: false });
  return { world, effect, dropped: () => effect.emitters.map((emitter) => emitter.dropped).filter(Boolean) };
}

const killAll = ({ particles }) => particles.age.fill(1);
const atHeight = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];

it('drops no birth in any family, under uneven steps, a moving effect and one killing', () => {
  const play = fc.record({
    generations: fc.array(generation, { minLength: 2, maxLength: 6 }),
    steps: fc.array(fc.oneof(fc.constant(0.25), between(0.002, 0.03), between(0.03, 0.25)), { minLength: 1 }),
    sinking: often(0, between(0, 8)),
    killing: fc.record({ victim: fc.nat(8), at: between(0, 6) }),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(play, ({ generations, steps, sinking, killing, seed }) => {
      const { world, effect, dropped } = start(chainOf(generations), seed);
      let victim = effect.emitters[killing.victim];
      for (let step = 0; world.time < 8 && step < 400; step++) {
        effect.setTransform(atHeight(sinking * (2 - (world.time % 2))));
        world.step(steps[step % steps.length]);
        if (!victim || world.time < killing.at) continue;
        killAll(victim);
        victim = undefined;
      }
      const drops = dropped();
      world.dispose();
      expect(drops).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

it.each([
  ['rain', rain, 1.6 * 2 ** 20],
  ['fireworks', fireworks, 2 ** 20],
])('holds %s in little memory, with the same particles as in its whole capacity', (_, preset, bytes) => {
  const [lean, whole] = [start(preset), start(preset)];
  const views = whole.effect.emitters.map(({ particles }) => particles.age);
  const both = (act) => [lean, whole].map(act);
  for (let step = 0; step < 1200; step++) both(({ world }) => world.step(1 / 60));
  expect(lean.world.stats.bytes).toBeLessThanOrEqual(bytes);

  // The worst case: a flood of births, which must all fit.
  const last = ({ effect }) => effect.emitters.at(-1);
  const room = last(whole).capacity - last(whole).count;
  expect(both((played) => last(played).emit(room))).toEqual([room, room]);
  expect(lean.world.hash()).toBe(whole.world.hash());
  expect(whole.effect.emitters.map(({ particles }, i) => particles.age === views[i])).not.toContain(false);

  const restored = start(preset);
  restored.world.restore(lean.world.snapshot());
  expect(restored.world.hash()).toBe(whole.world.hash());
  expect(last(restored).particles.age).toHaveLength(last(whole).capacity);
});

describe('a sub-emitter that outgrows its first memory', () => {
  const link = { type: 'subEmitter', on: 'life', emitter: 'smoke', rate: 2000 };
  const smoke = { name: 'smoke', speed: 1, drag: 2, followWind: true };
  const definition = { emitters: [{ bursts: [{ count: 5, time: 0.05 }], modules: [link] }, smoke] };

  it('has the wind, and is drawn at the right moment, from that very step', () => {
    const [lean, whole] = [false, true].map((isSeen) => {
      const world = new ParticleWorld({ fixedStep: 1 / 30, interpolate: true });
      const emitter = world.add(definition).emitter('smoke');
      if (isSeen) emitter.instances();
      world.wind = [9, 0, 0];
      world.update(2.5 / 30);
      return [world.hash(), emitter.instances().positionSize.slice(0, 4 * emitter.count)];
    });
    expect(lean).toEqual(whole);
  });

  it('is refused by `add` under a maxBytes, and never later', () => {
    const outcomes = [1, 1.5, 2, 2.5, 3, 4].map((mebibytes) => {
      const world = new ParticleWorld({ maxBytes: mebibytes * 2 ** 20 });
      try {
        world.add(definition);
      } catch (error) {
        return error.code;
      }
      const { particles, capacity } = world.effects[0].emitter('smoke');
      return particles.age.length === capacity;
    });
    expect(new Set(outcomes)).toEqual(new Set(['limit', true]));
  });
});

const chain = (length, on, first = { rate: 100 }) => ({
  emitters: Array.from({ length }, (_, i) => ({
    name: `e${i}`,
    ...(i === 0 && first),
    modules: i + 1 < length ? [{ type: 'subEmitter', on, emitter: `e${i + 1}` }] : [],
  })),
});

it.each(['death', 'birth'])('adds little for each generation of a chain by %s', (on) => {
  const { world, effect, dropped } = start(chain(12, on));
  for (let step = 0; step < 900; step++) world.step(1 / 60);
  const last = effect.emitters[11];
  // 100 a second that live for a second. Each generation may be a quarter of a second late.
  expect(Math.abs(last.count - 100)).toBeLessThan(5);
  expect(last.capacity).toBeLessThan(200 + 11 * 30);
  expect(dropped()).toEqual([]);
});

it('has room for the children of parents that are left from a busier schedule', () => {
  const { world, effect, dropped } = start(chain(3, 'death', { rate: 2000 }));
  for (let step = 0; step < 50; step++) world.step(1 / 60);
  effect.emitters[0].set({ rate: 10 });
  effect.emitters[0].setModule(0, { count: 20 });
  let most = 0;
  for (let step = 0; step < 200; step++) {
    world.step(1 / 60);
    most = Math.max(most, effect.emitters[2].count);
  }
  expect(most).toBeGreaterThan(20 * 1600);
  expect(dropped()).toEqual([]);
});

it('does not grow along a chain that one burst feeds', () => {
  const { effect } = start(chain(12, 'death', { bursts: [{ count: 50 }] }));
  expect(effect.emitters.map(({ capacity }) => capacity)).toEqual(Array(12).fill(50));
});

it.each(['death', 'birth'])('has room for the children of a step far longer than a frame, by %s', (on) => {
  const definition = chain(2, on);
  definition.emitters[1].lifetime = 0.1;
  const { world, effect, dropped } = start(definition);
  for (let step = 0; step < 5; step++) world.step(3);
  expect(effect.emitters[1].count).toBeGreaterThan(95);
  expect(dropped()).toEqual([]);
});

it('is bounded by the room of parents that live forever', () => {
  const { world, effect } = start(chain(3, 'death', { rate: 100, lifetime: 'forever', capacity: 500 }));
  for (let step = 0; step < 40; step++) world.step(0.25);
  killAll(effect.emitters[0]);
  for (let step = 0; step < 6; step++) world.step(0.25);
  const [, children, grandchildren] = effect.emitters;
  expect([grandchildren.count, children.dropped, grandchildren.dropped]).toEqual([500, 0, 0]);
  // The 500, and what is born during two lives and two late steps.
  expect(grandchildren.capacity).toBeLessThan(500 + 100 * 2.6);
});

it('is finite below two generations that live forever', () => {
  const immortal = { lifetime: 'forever', capacity: 500 };
  const definition = chain(3, 'death', { rate: 100, ...immortal });
  Object.assign(definition.emitters[1], immortal);
  expect(start(definition).effect.emitters[2].capacity).toBeLessThan(2 * 500 + 100 * 2);
});

it('has room for the stars and glitter of all the rockets in the air at once', () => {
  for (const victim of [0, 1]) {
    const { world, effect, dropped } = start(fireworks);
    for (let step = 1; step < 900; step++) {
      world.step(1 / 60);
      if (step % 310 === 0) killAll(effect.emitters[victim]);
    }
    expect(dropped()).toEqual([]);
  }
});

it('has room for the splashes of rain whose cloud sinks, so that its drops land together', () => {
  const { world, effect, dropped } = start(rain);
  let most = 0;
  for (let step = 0; step < 200; step++) {
    effect.setTransform(atHeight(Math.max(14 - 10 * world.time, -7.9)));
    world.step(1 / 60);
    most = Math.max(most, effect.emitters[1].count);
  }
  // A still cloud makes 10,000 a second, which live for 0.225 s.
  expect(most).toBeGreaterThan(4 * 2250);
  expect(dropped()).toEqual([]);
});
