// Bad luck rather than bad arguments: no memory, runaway user code, NaNs and flat matrices.
import { ParticleWorld } from 'motes';
import { describe, expect, it, onTestFinished } from 'vitest';
import { column, refusal, run, single } from '../support.js';

describe('when memory cannot be had', () => {
  const BIG = { emitters: [{ name: '0', capacity: 200 }, { capacity: 100_000 }] };
  const greedy = { type: 'test.greedy', attributes: Array.from({ length: 64 }, (_, i) => `a${i}`) };

  it.each([
    ['add', ({ world }) => world.add(BIG)],
    ['effect.set', ({ effect }) => effect.set(BIG)],
    ['emitter.set', ({ emitter }) => emitter.set({ capacity: 100_000, size: 3 })],
    ['registerModule', ({ world }) => world.registerModule(greedy)],
    ['restore', ({ world }, bytes) => world.restore(bytes)],
  ])('%s is refused, changes nothing, and works later', (_, call) => {
    const objects = single({ rate: 50, capacity: 4000, modules: [{ type: greedy.type }] });
    const { world, emitter } = objects;
    const bytes = single(BIG.emitters[1]).world.snapshot();
    run(world, 30);
    const [before, { id }] = [world.snapshot(), emitter.particles];

    const { Memory } = WebAssembly;
    const mend = () => Object.assign(WebAssembly, { Memory });
    onTestFinished(mend);
    WebAssembly.Memory = class {
      constructor() {
        throw new RangeError('could not allocate memory');
      }
    };
    expect(refusal(() => call(objects, bytes))).toMatchObject({ code: 'out-of-memory', cause: { name: 'RangeError' } });
    expect(world.snapshot()).toEqual(before);
    expect(emitter.particles.id).toBe(id);
    mend();
    call(objects, bytes);
    expect(world.snapshot()).not.toEqual(before);
  });
});

describe('limits are named', () => {
  const nested = (levels) => (levels === 0 ? 0 : [nested(levels - 1)]);
  const add = (definition) => () => new ParticleWorld().add(definition);

  it.each([
    ['16,777,216', add({ emitters: [{ capacity: 2 ** 24 + 1 }] })],
    ['16,777,216', add({ emitters: [{ rate: 1e12 }] })],
    ['256', add({ emitters: Array(257).fill({}) })],
    ['64', add({ emitters: [{ modules: Array(65).fill({ type: 'box' }) }] })],
    ['256', add({ emitters: [{ size: Array(257).fill([0, 1]) }] })],
    ['16 MiB', add({ emitters: [], meta: 'x'.repeat(2 ** 24) })],
    ['64 levels', add({ emitters: [], meta: nested(64) })],
    ['maxBytes', () => single({ capacity: 1e5 }, { world: { maxBytes: 1e6 } })],
    ['1,000,000 steps', add({ emitters: [{ prewarm: 1e9 }] })],
    ['1,000,000 steps', () => single({}).effect.seek(1e9)],
    ['1,000,000 steps', () => new ParticleWorld({ fixedStep: 1e-9 }).update(0.1)],
  ])('%s', (limit, call) => {
    expect(refusal(call)).toMatchObject({ code: 'limit', message: expect.stringContaining(limit) });
  });
});

it('huge counts, rates and steps are bounded by the capacity', () => {
  const bursts = [{ count: 1e15, cycles: 'forever', interval: 1e-6 }];
  const { world, emitter } = single({ capacity: 100, rate: 1e30, duration: 1e-3, bursts, timeScale: 1e15 });
  expect(emitter.emit(1e15)).toBe(100);
  for (const dt of [1e-300, 1, 1e300]) world.step(dt);
  world.update(1);
  expect(emitter.count).toBeLessThanOrEqual(100);
  expect(emitter.dropped).toBeGreaterThan(1e15);
});

describe('user code that never stops asking', () => {
  it('a hook that seeks its own effect', () => {
    const modules = [{ type: 'test.seek', update: ({ emitter }) => emitter.effect.seek(1) }];
    const { world } = single({ modules: [{ type: 'test.seek' }] }, { world: { modules } });
    expect(refusal(() => world.step(0.1))).toMatchObject({ code: 'callback-failed', cause: { code: 'reentrant' } });
  });

  it('a hook that restarts its own prewarmed effect', () => {
    const { world } = single({ prewarm: 1, modules: [{ type: 'test.restart' }] });
    world.registerModule({ type: 'test.restart', update: ({ emitter }) => emitter.effect.restart() });
    expect(refusal(() => world.step(0.1))).toMatchObject({ code: 'callback-failed', cause: { code: 'reentrant' } });
  });

  it('an "add" listener that adds', () => {
    const world = new ParticleWorld();
    const definition = { emitters: [{ capacity: 1 }] };
    const stop = world.on('add', () => world.add(definition));
    expect(refusal(() => world.add(definition))).toMatchObject({ code: 'callback-failed', cause: { code: 'limit' } });
    stop();
    world.step(0.1);
    world.restore(world.snapshot());
    expect(world.effects.every((effect) => effect.emitters.length === 1)).toBe(true);
  });
});

it.each(['positionX', 'velocityY', 'age', 'ageRate', 'size', 'seed', 'rotation', 'colorA'])(
  'a NaN in %s reaches no other particle',
  (name) => {
    const types = 'noise attractor vortex orbit speedLimit faceVelocity sizeOverLife colorBySpeed textureSheet'.split(
      ' ',
    );
    const modules = [...types.map((type) => ({ type })), { type: 'collision', ground: -0.2 }];
    const [clean, soiled] = [false, true].map((soil) => {
      const { world, emitter } = single({ lifetime: 9, speed: 3, spread: 180, modules });
      emitter.emit(11);
      if (soil) emitter.particles[name][5] = Number.NaN;
      run(world, 30);
      const { positionSize, color, index, count } = emitter.instances({ sortFrom: [1, 1, 1] });
      const rows = Array.from({ length: count }, (_, i) => [
        emitter.particles.id[index[i]],
        ...positionSize.subarray(4 * i, 4 * i + 4),
        ...color.subarray(4 * i, 4 * i + 4),
      ]);
      return rows.filter(([id]) => id !== 5);
    });
    expect(clean).toHaveLength(10);
    expect(soiled).toEqual(clean);
  },
);

it.each(['world', 'local'])('singular matrices leave %s space finite', (space) => {
  const modules = [{ type: 'sphere' }, { type: 'collision', ground: 0 }, { type: 'vortex' }];
  const { world, effect, emitter } = single({ space, rate: 200, speed: 1, acceleration: [0, -9, 0], modules });
  const flat = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1];
  for (const matrix of [flat, Array(16).fill(0), Array(16).fill(1), Array(16).fill(1e-30), flat]) {
    effect.setTransform(matrix);
    world.update(0.1);
  }
  expect(emitter.count).toBe(100);
  for (const name of ['positionX', 'velocityY', 'size'])
    expect(column(emitter, name).every(Number.isFinite)).toBe(true);
});

it('a wind that was spoiled in place is refused until it is mended', () => {
  const { world } = single({ rate: 10, followWind: true, drag: 1 });
  for (const spoil of [(wind) => wind.fill(Number.NaN), (wind) => wind.push(1), (wind) => wind.splice(0)]) {
    spoil(world.wind);
    for (const call of [() => world.step(0.1), () => world.snapshot()]) expect(refusal(call).path).toMatch(/^wind/);
    world.wind = [1, 0, 0];
    world.step(0.1);
  }
  world.wind.pop();
  world.restore(world.snapshot());
  expect(world.wind).toEqual([1, 0, 0]);
});
