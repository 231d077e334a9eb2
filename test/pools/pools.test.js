import fc from 'fast-check';
import { ParticleWorld } from 'motes';
import { fire, fireworks, rain, smoke, sparks } from 'motes/presets';
import { createThreadedWorld } from 'motes/threads';
import { describe, expect, test } from 'vitest';
import { range } from '../simulation/reference.js';
import { run, single } from '../support.js';
import { boxCamera, byId, recorder } from './support.js';

const thinned = (preset, rate) => ({
  ...preset,
  emitters: preset.emitters.map((emitter) => (emitter.rate ? { ...emitter, rate } : emitter)),
});
const local = { emitters: [{ ...thinned(fire, 50).emitters[0], space: 'local', rotation: { min: 0, max: 90 } }] };
const KINDS = { fire: thinned(fire, 40), sparks: thinned(sparks, 90), rain: thinned(rain, 30), fireworks, local };

/** Still at the origin, still elsewhere, sliding, or turning and growing, by its number. */
function pose(number, time) {
  const angle = number % 4 === 3 ? time : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((part) => part * (1 + angle / 4));
  const x = number % 4 === 0 ? 0 : number + (number % 4 > 1 ? time : 0);
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
}

function played(world, definition, numbers) {
  const effects = numbers.map((seed) => world.add(definition, { seed, transform: pose(seed, 0) }));
  const deaths = effects.map(() => []);
  for (const [i, effect] of effects.entries()) {
    if (numbers[i] % 3 === 1) effect.timeScale = 2.5;
    if (numbers[i] % 5 === 2) effect.emitters[0].on('death', ({ count, id }) => deaths[i].push(...id.slice(0, count)));
  }
  for (let frame = 1; frame <= 130; frame++) {
    for (const [i, effect] of effects.entries()) effect.setTransform(pose(numbers[i], frame / 60));
    world.update(1 / 60);
  }
  const names = ['positionX', 'positionY', 'velocityZ', 'age', 'size', 'rotation', 'colorG', 'seed', 'id'];
  const bits = ({ particles, count }) =>
    names.map((name) => Buffer.from(particles[name].slice(0, count).buffer).toString('hex'));
  return effects.map((effect, i) => [effect.emitters.map(bits), deaths[i]]);
}

describe('an effect in a pool', () => {
  test.each(Object.keys(KINDS))('has the bits that it has alone: %s', (kind) => {
    const numbers = range(40);
    const together = played(new ParticleWorld(), KINDS[kind], numbers);
    expect(together[2][1].length).toBeGreaterThan(0);
    for (const number of [0, 1, 2, 3, 7, 22, 39])
      expect(together[number]).toEqual(played(new ParticleWorld(), KINDS[kind], [number])[0]);
  });

  test('is stepped and packed alike on two threads', async () => {
    const outcome = (world) => {
      const { draw } = recorder(world);
      for (const seed of range(600))
        world.add([KINDS.fire, thinned(smoke, 9), local][seed % 3], { seed, position: [seed / 9, 0, seed % 7] });
      run(world, 50);
      const drawn = draw(boxCamera()).map(({ buffer, ...draw }) => JSON.stringify(draw));
      const hash = world.hash();
      world.dispose();
      return [hash, drawn];
    };
    const [hash, drawn] = outcome(await createThreadedWorld({ threads: 2 }));
    const [plainHash, plainDrawn] = outcome(new ParticleWorld());
    expect([hash, drawn.length]).toEqual([plainHash, plainDrawn.length]);
    expect(drawn.map((text, i) => text === plainDrawn[i])).toEqual(drawn.map(() => true));
  });

  test('keeps its views while the pool grows and shrinks round it', () => {
    const { world, emitter, effect } = single({ capacity: 10, lifetime: 9 });
    const { velocityX, positionX } = emitter.particles;
    emitter.emit(1);
    const others = range(500, () => world.add(effect.toJSON()));
    for (const other of others.filter((_, i) => i % 3 > 0)) other.dispose();
    velocityX[0] = 4;
    world.step(0.5);
    expect(positionX[0]).toBe(2);
  });
});

describe('an effect with nothing to do', () => {
  test('keeps the clocks that it would have if it were stepped', () => {
    // A hook is called in every step, so an effect that has one never rests.
    const restless = { type: 'test.restless', update() {} };
    const calls = fc.oneof(
      { weight: 6, arbitrary: fc.tuple(fc.constant('step'), fc.constantFrom(1 / 60, 0.1, 0.25, 1 / 144, 3)) },
      fc.tuple(fc.constantFrom('pause', 'play', 'stop', 'emit', 'restart', 'slow', 'move', 'save'), fc.nat(5)),
    );
    const property = fc.property(fc.array(calls, { maxLength: 60, size: 'max' }), fc.boolean(), (list, loop) => {
      const [rested, stepped] = [[], [{ type: restless.type }]].map((modules) => {
        const settings = { bursts: [{ count: 2 }], lifetime: 0.1, duration: 0.5, delay: 0.05, loop, modules };
        const { world, effect, emitter } = single(settings, { world: { modules: [restless] } });
        const heard = [];
        effect.on('finished', () => heard.push(world.time));
        emitter.on('death', ({ time }) => heard.push(time[0]));
        for (const [call, amount] of list) {
          if (call === 'step') world.step(amount);
          else if (call === 'emit') emitter.emit(1);
          else if (call === 'slow') effect.timeScale = amount / 3;
          else if (call === 'move') effect.setPosition(amount, 0);
          else if (call === 'save') world.restore(world.snapshot());
          else effect[call]();
        }
        return [world.hash(), effect.time, heard];
      });
      expect(rested).toEqual(stepped);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('tells its listeners in the order of adding, whichever pool it is in', () => {
    const world = new ParticleWorld();
    const heard = [];
    for (const i of range(30)) {
      const effect = world.add({ emitters: [{ bursts: [{ count: 1 + ((i * 7) % 4) }], lifetime: 0.1 }] });
      effect.on('finished', ({ id }) => heard.push(id));
    }
    run(world, 10);
    expect(heard).toEqual(range(30, (i) => i + 1));
  });
});

describe('a long prewarm', () => {
  const settings = {
    rate: 37,
    lifetime: { min: 0.5, max: 1 },
    speed: 2,
    spread: 30,
    duration: 0.7,
    bursts: [{ count: 3 }],
  };

  test('gives the particles that playing would', () => {
    const warm = single({ ...settings, prewarm: 50.005 });
    const cold = single(settings);
    run(cold.world, 3000);
    cold.world.step(0.005);
    const expected = byId(cold.emitter).map((row) => row.map((value) => expect.closeTo(value, 4)));
    expect(expected.length).toBeGreaterThan(20);
    expect(byId(warm.emitter)).toEqual(expected);
  });

  test('takes no more steps than the longest lifetime needs', () => {
    const world = new ParticleWorld();
    let steps = 0;
    world.addCollisionProvider({ collide: () => steps++ });
    world.add({ emitters: [{ ...settings, prewarm: 5000, modules: [{ type: 'collision', providers: true }] }] });
    expect(steps).toBeGreaterThan(60);
    expect(steps).toBeLessThan(70);
  });
});

describe('what an edit or a new effect costs', () => {
  test('a rising rate seldom moves the arrays', () => {
    const { world, emitter } = single({ rate: 1000 });
    const capacities = new Set();
    for (let frame = 1; frame <= 300; frame++) {
      emitter.set({ rate: 1000 + 100 * frame });
      capacities.add(emitter.capacity);
      world.step(1 / 60);
    }
    // From 1,000 to 31,000 is fewer than nine steps of a half.
    expect(capacities.size).toBeLessThanOrEqual(10);
    expect(emitter.dropped).toBe(0);
  });

  test('a large one-shot reuses the memory of the last', () => {
    const world = new ParticleWorld();
    const memories = range(5, () => {
      const effect = world.add({ emitters: [{ bursts: [{ count: 100_000 }] }] });
      const { buffer } = effect.emitters[0].particles.age;
      effect.dispose();
      return buffer;
    });
    expect(new Set(memories).size).toBe(1);
  });

  test('copies of known definitions share their settings, though they take turns', () => {
    const world = new ParticleWorld();
    const effects = range(6, (i) => world.add(structuredClone([smoke, sparks][i % 2])));
    expect(new Set(effects.map(({ emitters }) => emitters[0].settings.modules)).size).toBe(2);
  });
});
