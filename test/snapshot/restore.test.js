import { defineModule, ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { column, refusal, run, single } from '../support.js';

const heat = defineModule({
  type: 'test.heat',
  attributes: ['heat'],
  onEmit({ particles, random }, _, first, count) {
    for (let i = first; i < first + count; i++) particles.custom.heat[i] = random.range(1, 2);
  },
  update({ particles, deltaTime, random }) {
    for (let i = 0; i < particles.count; i++)
      particles.velocityY[i] += particles.custom.heat[i] * deltaTime * random.next();
  },
});

const rocket = {
  emitters: [
    {
      name: 'shell',
      rate: 37,
      rateOverDistance: 3,
      duration: 0.7,
      bursts: [{ time: 0.2, count: 5, probability: 0.6 }],
      lifetime: { min: 0.3, max: 0.9 },
      speed: 4,
      spread: 40,
      inheritVelocity: 0.5,
      drag: 1,
      followWind: true,
      acceleration: [0, -20, 0],
      modules: [
        { type: 'test.heat' },
        { type: 'collision', ground: 0 },
        { type: 'subEmitter', on: 'death', emitter: 'spark', count: 3 },
      ],
    },
    { name: 'spark', space: 'local', lifetime: 0.4, speed: 1, spread: 180, modules: [{ type: 'noise' }] },
  ],
};

const ATTRIBUTES = ['positionX', 'positionY', 'velocityZ', 'age', 'seed', 'id', 'tag', 'size', 'colorA', 'rotation'];
const particlesOf = (world) =>
  world.effects.flatMap((effect) => effect.emitters.map((emitter) => ATTRIBUTES.map((name) => column(emitter, name))));

function started(options) {
  const world = new ParticleWorld({ seed: 5, modules: [heat], ...options });
  world.wind = [2, 0, -1];
  world.add(rocket, { offset: [0, 1, 0] });
  fly(world, 0, 40);
  return world;
}

function fly(world, from, to) {
  const hashes = [];
  for (let frame = from; frame < to; frame++) {
    world.effect(1).setPosition(frame / 7, 1, -frame / 9);
    world.update((1 + (frame % 3)) / 100);
    if (frame % 25 === 0) world.add({ emitters: [{ bursts: [{ count: 4 }], spread: 90, speed: 1 }] });
    hashes.push(world.hash());
  }
  return hashes;
}

describe('a restored run', () => {
  it.each([undefined, 1 / 64])('matches the original at every step, with a fixedStep of %s', (fixedStep) => {
    const world = started({ fixedStep });
    const bytes = world.snapshot();
    const hashes = fly(world, 40, 110);
    const [particles, end] = [particlesOf(world), world.snapshot()];
    expect(new Set(hashes).size).toBeGreaterThan(60);

    // The new world's own seed and steps give way to the snapshot's.
    for (const target of [world, new ParticleWorld({ modules: [heat], seed: 9, fixedStep: 0.1, maxStep: 1 })]) {
      target.restore(bytes);
      expect(target.snapshot()).toEqual(bytes);
      expect(fly(target, 40, 110)).toEqual(hashes);
      expect(particlesOf(target)).toEqual(particles);
      expect(target.snapshot()).toEqual(end);
    }
  });

  it('keeps a move that is pending, and the velocity that emit inherits', () => {
    const { world, effect } = single({ rateOverDistance: 10, inheritVelocity: 1, lifetime: 9 });
    world.step(0.5);
    effect.setPosition(1, 0, 0);
    world.step(0.5);
    effect.setPosition(1, 1, 0);
    const copy = new ParticleWorld();
    copy.restore(world.snapshot());
    const [emitter] = copy.effect(1).emitters;
    emitter.emit(1);
    expect(column(emitter, 'velocityX').at(-1)).toBe(2);
    copy.step(0.5);
    expect(emitter.count).toBe(21);
  });

  it('keeps pause, stop and time scale', () => {
    const { world, effect } = single({ rate: 10, lifetime: 9 });
    world.step(1);
    effect.timeScale = 2;
    effect.stop();
    effect.pause();
    const copy = new ParticleWorld();
    copy.restore(world.snapshot());
    copy.step(1);
    expect(copy.effect(1)).toMatchObject({ paused: true, timeScale: 2, time: 1 });
    expect(copy).toMatchObject({ time: 2, particleCount: 10 });
  });

  it('announces a finish again only when rolled back to before it', () => {
    const { world, effect } = single({ bursts: [{ count: 1 }], lifetime: 0.1 });
    let finishes = 0;
    effect.on('finished', () => finishes++);
    const before = world.snapshot();
    run(world, 20);
    world.restore(world.snapshot());
    run(world, 20);
    expect(finishes).toBe(1);
    world.restore(before);
    run(world, 20);
    expect(finishes).toBe(2);
  });

  it('still disposes of a finished effect, when saved from its listener', () => {
    const { world, effect } = single({ bursts: [{ count: 1 }], lifetime: 0.1 }, { autoDispose: true });
    let bytes;
    effect.on('finished', () => {
      bytes = world.snapshot();
    });
    run(world, 20);
    world.restore(bytes);
    expect(world.effects).toHaveLength(1);
    run(world, 1);
    expect(world.effects).toHaveLength(0);
  });

  it('keeps values written over a constant attribute, and gives newborns the constant', () => {
    const { world, emitter } = single({ size: 2, lifetime: 9 });
    emitter.emit(2);
    emitter.particles.size.fill(7);
    const copy = new ParticleWorld();
    copy.restore(world.snapshot());
    copy.effect(1).emitters[0].emit(1);
    expect(column(copy.effect(1).emitters[0], 'size')).toEqual([7, 7, 2]);
  });

  it('carries the attributes of a plugin that is registered only later', () => {
    const world = started();
    const heats = (target) => {
      const { id, custom, count } = target.effect(1).emitters[0].particles;
      return new Map(Array.from({ length: count }, (_, i) => [id[i], custom.heat[i]]));
    };
    const warnings = [];
    const copy = new ParticleWorld({ onWarning: ({ code }) => warnings.push(code) });
    copy.restore(world.snapshot());
    expect(warnings).toEqual(['unknown-plugin']);
    expect(copy.snapshot()).toEqual(world.snapshot());
    copy.effect(1).emitters[0].set({ capacity: 5000 });
    run(copy, 12);
    copy.registerModule(heat);
    const [before, after] = [heats(world), heats(copy)];
    expect([...after.values()].filter(Boolean).length).toBeGreaterThan(5);
    expect([...before.keys()].some((id) => !after.has(id))).toBe(true);
    for (const [id, value] of after) expect(value).toBe(before.get(id) ?? 0);
  });

  it('survives clocks that have overflowed', () => {
    const { world } = single({ rate: 10 });
    run(world, 3, Number.MAX_VALUE);
    const copy = new ParticleWorld();
    copy.restore(world.snapshot());
    expect(copy.hash()).toBe(world.hash());
  });
});

describe('handles across a restore', () => {
  it('stay, with their views, settings and listeners', () => {
    const { world, effect, emitter } = single({ rate: 60, speed: 1, lifetime: 0.5 });
    run(world, 20);
    const { positionY } = emitter.particles;
    const [{ settings }, { effects }, heights] = [emitter, world, column(emitter, 'positionY')];
    let deaths = 0;
    emitter.on('death', ({ count }) => {
      deaths += count;
    });
    const bytes = world.snapshot();
    run(world, 30);
    const heard = deaths;
    world.restore(bytes);
    expect(world.effects).toBe(effects);
    expect(effect.emitters[0]).toBe(emitter);
    expect(emitter.settings).toBe(settings);
    expect([...positionY.subarray(0, 20)]).toEqual(heights);
    run(world, 30);
    expect(heard).toBeGreaterThan(15);
    expect(deaths).toBe(2 * heard);
  });

  it('go back on live edits and a new seed', () => {
    const { world, effect, emitter } = single({ name: 'a', rate: 60, size: 2, spread: 50, speed: 1 });
    run(world, 20);
    const [bytes, definition, { capacity }] = [world.snapshot(), effect.toJSON(), emitter];
    run(world, 20);
    const hash = world.hash();
    effect.set({ emitters: [{ name: 'b' }, { name: 'a', rate: 9000, size: 3, space: 'local' }] });
    const [added] = effect.emitters;
    effect.restart({ seed: 2 });
    world.restore(bytes);
    expect([added.disposed, emitter.disposed, emitter.capacity]).toEqual([true, false, capacity]);
    expect(effect.toJSON()).toEqual(definition);
    run(world, 20);
    expect(world.hash()).toBe(hash);
  });

  it('are disposed when made since, and return as new objects when disposed since', () => {
    const { world, effect } = single({ rate: 10 });
    const kept = world.add({ emitters: [{}] });
    const bytes = world.snapshot();
    effect.dispose();
    const later = world.add({ emitters: [{}] });
    const news = [];
    for (const event of ['add', 'dispose'])
      world.on(event, ({ id }) => news.push([event, id, world.effects.map((each) => each.id)]));
    world.restore(bytes);
    expect(news).toEqual([
      ['dispose', 3, [1, 2]],
      ['add', 1, [1, 2]],
    ]);
    expect([effect.disposed, kept.disposed, later.disposed]).toEqual([true, false, true]);
    expect(world.add({ emitters: [] }).id).toBe(3);
  });

  it('are not given to a different effect that has the same id', () => {
    const { world, effect } = single({ name: 'smoke' });
    world.restore(single({ name: 'fire' }).world.snapshot());
    expect(effect.disposed).toBe(true);
    expect(world.effect(1).emitters[0].name).toBe('fire');
  });

  it('are untouched when the snapshot does not fit in maxBytes', () => {
    const { world, effect } = single({ rate: 10 }, { world: { maxBytes: 2 << 20 } });
    world.step(1);
    const before = world.snapshot();
    const big = single({ capacity: 100 }).world;
    big.add({ emitters: [{ capacity: 100_000 }] });
    expect(refusal(() => world.restore(big.snapshot())).code).toBe('limit');
    expect(world.snapshot()).toEqual(before);
    expect(effect.disposed).toBe(false);
  });
});

describe('hash', () => {
  const filled = (settings) => {
    const made = single({ size: 2, ...settings });
    made.emitter.emit(5);
    return made;
  };

  it.each(ATTRIBUTES)('sees one bit of %s, but nothing past the living', (name) => {
    const { world, emitter } = filled();
    const [hash, bytes] = [world.hash(), world.snapshot()];
    const { buffer, byteOffset } = emitter.particles[name];
    const words = new Int32Array(buffer, byteOffset, 6);
    words[5] ^= 1;
    expect(world.hash()).toBe(hash);
    expect(world.snapshot()).toEqual(bytes);
    words[4] ^= 1;
    expect(world.hash()).not.toBe(hash);
    expect(hash).toMatch(/^[\da-f]{16}$/);
  });

  it('is blind to the kind of a NaN, but not in a tag', () => {
    const hashWith = (name, words) => {
      const { world, emitter } = filled();
      const { buffer, byteOffset } = emitter.particles[name];
      new Uint32Array(buffer, byteOffset, 5).set(words);
      return world.hash();
    };
    const [alike, mixed] = [Array(5).fill(0x7fc00000), [0xffc00000, 0x7f800001, 0x7fc00000, 0xffffffff, 0x7fc00001]];
    expect(hashWith('size', alike)).toBe(hashWith('size', mixed));
    expect(hashWith('size', alike)).not.toBe(hashWith('size', Array(5).fill(0x7f800000)));
    expect(hashWith('tag', alike)).not.toBe(hashWith('tag', mixed));
  });

  it('is blind to capacity', () => {
    expect(filled({ capacity: 7 }).world.hash()).toBe(filled({ capacity: 700 }).world.hash());
  });
});

describe('seek', () => {
  it.each([undefined, 1 / 50])('gives the state of a restart and steps, with a fixedStep of %s', (fixedStep) => {
    const [sought, stepped] = [started({ fixedStep }), started({ fixedStep })];
    for (const world of [sought, stepped]) for (const effect of world.effects.slice(1)) effect.dispose();
    let heard = 0;
    sought.effect(1).emitters[0].on('death', () => heard++);
    sought.effect(1).seek(2);
    stepped.effect(1).restart();
    run(stepped, fixedStep ? 100 : 120, fixedStep);
    expect(sought.particleCount).toBeGreaterThan(30);
    expect(particlesOf(sought)).toEqual(particlesOf(stepped));
    expect(sought.hash()).toBe(stepped.hash());
    expect([sought.effect(1).time, heard]).toEqual([2, 0]);
  });
});
