// User code that throws, or calls back into the world, in the middle of a step.
import { ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { living } from '../simulation/reference.js';
import { column, refusal, run } from '../support.js';

const PLACES = ['update', 'onEmit', 'provider', 'listener'];
const INSIDE = PLACES.slice(0, 3);

/** Two effects with three moving particles each. In the first step, `act` is called once from `place` in the first. */
function scene(place, act) {
  let isDue = false;
  const hook = (at) => () => {
    if (at !== place || !isDue) return;
    isDue = false;
    act(parts);
  };
  const world = new ParticleWorld({ modules: [{ type: 'my.hooks', update: hook('update'), onEmit: hook('onEmit') }] });
  world.addCollisionProvider({ collide: hook('provider') });
  const stream = { capacity: 50, bursts: [{ count: 3 }], speed: 1, lifetime: 99 };
  const modules = [{ type: 'my.hooks' }, { type: 'collision', providers: true }];
  const [effect, other] = [{ ...stream, modules }, stream].map((emitter) => world.add({ emitters: [emitter] }));
  const [emitter] = effect.emitters;
  emitter.on('death', hook('listener'));
  emitter.emit(1);
  emitter.particles.kill(0);
  isDue = true;
  const parts = { world, effect, emitter, other };
  return parts;
}

describe.each(PLACES)('from %s', (place) => {
  test('a throw keeps its writes, completes the step, is named, and leaves the world usable', () => {
    const cause = new RangeError('oops');
    const { world, emitter, other } = scene(place, ({ world }) => {
      world.wind[0] = 4;
      throw cause;
    });
    const error = refusal(() => world.step(1));
    expect([error.code, world.wind[0]]).toEqual(['callback-failed', 4]);
    expect(error.cause).toBe(cause);
    expect(error.message).toMatch(
      { provider: /provider/, listener: /"death" listener/ }[place] ?? `${place} hook of "my.hooks"`,
    );
    world.step(1);
    expect([emitter, other.emitters[0]].flatMap((each) => column(each, 'positionY'))).toEqual([2, 2, 2, 2, 2, 2]);
  });

  test('step, update and restore are refused', () => {
    let codes;
    const { world } = scene(place, ({ world }) => {
      codes = [() => world.step(1), () => world.update(1), () => world.restore(saved)].map(
        (call) => refusal(call).code,
      );
    });
    const saved = world.snapshot();
    world.step(1);
    expect([codes, world.time]).toEqual([['reentrant', 'reentrant', 'reentrant'], 1]);
  });

  test("emit, set and add act by the step's end", () => {
    let born;
    const { world, emitter } = scene(place, ({ world, emitter }) => {
      emitter.set({ capacity: 30_000, size: 4 });
      born = emitter.emit(100, { position: [7, 0, 0] });
      world.add({ emitters: [{ rate: 20, prewarm: 0.5, capacity: 20_000 }] }).setPosition(0, 9, 0);
    });
    world.step(1);
    expect(born).toBe(100);
    expect(living(emitter).map(({ position, size }) => `${position} ${size}`)).toEqual([
      ...Array(3).fill('0,1,0 1'),
      ...Array(100).fill('7,0,0 4'),
    ]);
    expect(column(world.effects[2].emitters[0], 'positionY')).toEqual(Array(10).fill(9));
    world.step(1);
    expect(emitter.bounds().max).toEqual([7, 2, 0]);
  });

  test.each(['effect', 'other', 'world'])('disposing of the %s is safe, also in a long update', (victim) => {
    const parts = scene(place, (each) => {
      each.emitter.emit(1);
      each[victim].dispose();
    });
    parts.world.update(0.25);
    expect(parts[victim].disposed).toBe(true);
    expect(parts.world.particleCount).toBe({ effect: 3, other: 4, world: 0 }[victim]);
  });

  test('restart, clear and a refused edit are safe', () => {
    let code;
    const { world, effect, emitter, other } = scene(place, (each) => {
      code = refusal(() => each.emitter.set({ drag: 'thick' })).code;
      each.effect.restart();
      each.other.clear();
    });
    world.step(1);
    expect([code, effect.time, world.particleCount]).toEqual(['invalid-value', 0, 0]);
    world.step(1);
    expect([emitter.count, other.emitters[0].count]).toEqual([3, 0]);
  });
});

test.each(INSIDE)('from %s, counts and views hold still until the step is over', (place) => {
  let seen;
  const { world } = scene(place, ({ effect, emitter }) => {
    const { count } = emitter;
    emitter.emit(5);
    emitter.set({ capacity: 9 });
    effect.dispose();
    seen = [emitter.count - count, emitter.particles.age.length, effect.disposed];
  });
  world.step(1);
  expect(seen).toEqual([0, 50, false]);
});

test('what a listener calls acts at once', () => {
  let seen;
  const { world } = scene('listener', ({ emitter, other }) => {
    other.dispose();
    seen = [emitter.emit(1000), emitter.count, other.disposed];
    emitter.set({ capacity: 9 });
  });
  const { warn } = console;
  console.warn = (message) => seen.push(message);
  try {
    world.step(1);
  } finally {
    console.warn = warn;
  }
  expect(seen).toEqual([47, 50, true, expect.stringContaining('Raise its capacity')]);
});

describe('a hook that always throws', () => {
  const failing = (hook) => {
    const update = ({ particles }) => {
      particles.velocityX.fill(1);
      throw 'no';
    };
    return new ParticleWorld({ modules: [{ type: 'my.bad', [hook]: update }] });
  };
  const definition = (settings) => ({ emitters: [{ lifetime: 9, ...settings, modules: [{ type: 'my.bad' }] }] });

  test('does not cut an update short, and can be switched off', () => {
    const world = failing('update');
    const [emitter] = world.add(definition()).emitters;
    emitter.emit(1);
    expect(refusal(() => world.update(0.25)).cause).toBe('no');
    expect(column(emitter, 'positionX')).toEqual([0.25]);
    emitter.setModule(0, { enabled: false });
    run(world, 1);
  });

  test('is reported by a prewarming add, which is undone, and by emit, which still completes', () => {
    const world = failing('onEmit');
    expect(refusal(() => world.add(definition({ rate: 10, prewarm: 1 }))).code).toBe('callback-failed');
    expect(world.effects).toEqual([]);
    const [emitter] = world.add(definition({})).emitters;
    expect(refusal(() => emitter.emit(2)).code).toBe('callback-failed');
    expect(column(emitter, 'velocityX')).toEqual(Array(2).fill(1));
  });
});

test('a hook that emits for every birth stops at the capacity', () => {
  const chain = { type: 'my.chain', onEmit: ({ emitter }) => emitter.emit(1) };
  const world = new ParticleWorld({ modules: [chain], onWarning() {} });
  const [emitter] = world.add({ emitters: [{ capacity: 50_000, modules: [{ type: chain.type }] }] }).emitters;
  expect([emitter.emit(1), emitter.count, emitter.dropped]).toEqual([1, 50_000, 1]);
});
