import fc from 'fast-check';
import { ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { living, range } from '../simulation/reference.js';
import { refusal, run, single } from '../support.js';

const MiB = 2 ** 20;
const sized = (capacity, settings) => ({ emitters: [{ capacity, lifetime: 'forever', ...settings }] });
const heat = { type: 'test.heat', attributes: ['heat'] };

/** Adds effects until not even the smallest fits. */
function fillUp(world) {
  for (const capacity of [1000, 100, 1]) {
    expect(refusal(() => range(1e4, () => world.add(sized(capacity)))).code).toBe('limit');
  }
}

describe('a view', () => {
  test('taken before the world grows still drives its particles after', () => {
    const { world, emitter } = single({ lifetime: 9 });
    emitter.emit(3);
    const { velocityX, positionX } = emitter.particles;
    const { positionSize } = emitter.instances();
    const { bytes } = world.stats;
    for (const capacity of [5e4, 10, 3e5]) world.add(sized(capacity));
    world.effects[1].dispose();
    expect(world.stats.bytes).toBeGreaterThan(20 * bytes);
    velocityX[2] = 5;
    world.step(1);
    emitter.instances();
    expect([positionX[2], positionSize[8]]).toEqual([5, 5]);
    expect(emitter.particles.velocityX).toBe(velocityX);
  });

  test.each([100, 50_000])('survives edits, a late plugin and a restart, at a capacity of %i', (capacity) => {
    const { world, effect, emitter } = single({ capacity, lifetime: 9, modules: [{ type: heat.type }] });
    const { velocityX, positionX } = emitter.particles;
    const curve = range(9, (i) => [i / 8, i % 2]);
    emitter.set({ size: curve, color: { gradient: [[0, '#fff']] }, space: 'local' });
    world.registerModule(heat);
    effect.set({ emitters: [{ name: 'new' }, { ...effect.toJSON().emitters[0], name: '0', rotation: curve }] });
    effect.restart();
    emitter.emit(1);
    velocityX[0] = 5;
    world.step(1);
    expect(positionX[0]).toBe(5);
  });

  test("of a plugin's attribute reaches no other effect once the plugin is taken out", () => {
    const { world, emitter } = single({ modules: [{ type: heat.type }] }, { world: { modules: [heat] } });
    const view = emitter.particles.custom.heat;
    emitter.emit(1);
    emitter.set({ modules: [] });
    const others = range(3, () => world.add(sized(1)).emitters[0]);
    view.fill(7);
    expect(others.map((other) => [other.count, other.emit(1)])).toEqual(range(3, () => [0, 1]));
    emitter.set({ modules: [{ type: heat.type }] });
    expect(emitter.particles.custom.heat).toBe(view);
    expect(view[0]).toBe(0);
  });

  test('is never detached by an edit that needs more room than there is beside it', () => {
    const patch = { modules: [{ type: 'collision', providers: true }] };
    const { emitter } = single({ capacity: 50_000 });
    const { positionY } = emitter.particles;
    expect(refusal(() => emitter.set(patch)).message).toContain('Change the capacity');
    expect(emitter.particles.positionY).toBe(positionY);
    emitter.set({ ...patch, capacity: 50_001 });
    expect(emitter.settings.modules).toHaveLength(1);
  });

  test('is never detached by a restore that needs such room, whose advice works', () => {
    const [server, client] = range(2, () => single({ capacity: 50_000 }));
    server.emitter.set({ modules: [{ type: 'collision', providers: true }] });
    const { positionY } = client.emitter.particles;
    expect(refusal(() => client.world.restore(server.world.snapshot())).message).toContain('Dispose of the effect');
    expect(client.emitter.particles.positionY).toBe(positionY);
    client.effect.dispose();
    client.world.restore(server.world.snapshot());
    expect(client.world.effects[0].toJSON()).toEqual(server.effect.toJSON());
  });
});

describe('memory', () => {
  test('stays flat over 100,000 short effects', () => {
    const world = new ParticleWorld();
    const definition = { emitters: [{ bursts: [{ count: 20 }], lifetime: 0.04 }] };
    const held = new Set();
    for (let effect = 0; effect < 100_000; effect++) {
      world.add(definition, { autoDispose: true });
      world.step(1 / 60);
      held.add(world.stats.bytes);
    }
    expect([[...held], world.effects.length]).toEqual([[MiB], 2]);
  });

  test('stays flat over many edits', () => {
    const { world, emitter } = single({ capacity: 100 });
    for (let edit = 1; edit <= 600; edit++) {
      emitter.set({ capacity: 100 + (edit % 50), color: { gradient: [[1 / edit, '#fff']] } });
    }
    expect(world.stats.bytes).toBe(MiB);
  });

  test('is given back when large effects go', () => {
    const world = new ParticleWorld();
    const effects = [1e5, 2e5].map((capacity) => world.add(sized(capacity)));
    expect(world.stats.bytes / 3e5).toBeLessThan(120);
    for (const effect of effects) effect.dispose();
    expect(world.stats.bytes).toBe(0);
  });

  test('is shared, since browsers allow few memories', () => {
    const world = new ParticleWorld();
    const emitters = range(3000, () => world.add(sized(100)).emitters[0]);
    expect(new Set(emitters.map(({ particles }) => particles.age.buffer)).size).toBeLessThan(12);
  });

  test('never passes maxBytes, and what is freed can be used again', () => {
    const world = new ParticleWorld({ maxBytes: 3 * MiB });
    const error = refusal(() => world.add(sized(1e5)));
    expect(error).toMatchObject({ code: 'limit', path: 'emitters[0].capacity' });
    expect(error.message).toContain('maxBytes');
    expect([world.effects, world.stats.bytes]).toEqual([[], 0]);
    fillUp(world);
    expect(world.stats.bytes).toBeLessThanOrEqual(3 * MiB);
    for (const effect of world.effects) effect.dispose();
    expect(world.add(sized(25_000)).emitters[0].emit(25_000)).toBe(25_000);
  });

  test('that is full to the brim still takes live edits, of several emitters at once', () => {
    const outcome = (isFull) => {
      const nosy = { type: 'test.nosy', update: ({ world }) => world.effects[0].emitters[0].instances() };
      const world = new ParticleWorld({ maxBytes: MiB, modules: [nosy] });
      const emitters = range(3, () => world.add(sized(200, { rate: 100, lifetime: 1 })).emitters[0]);
      for (const emitter of emitters) living(emitter);
      if (isFull) fillUp(world);
      for (const [i, emitter] of emitters.entries()) {
        const tint = { type: 'colorOverLife', gradient: [[0, [i / 4, 0, 0]]] };
        emitter.set({ speed: i, drag: i, modules: [tint, { type: nosy.type, enabled: i > 0 }] });
      }
      run(world, 30);
      return emitters.map((emitter) => [emitter.emit(1), emitter.instances().color[0], living(emitter)]);
    };
    const full = outcome(true);
    expect(full.map(([, red]) => red)).toEqual([0, 64, 128]);
    expect(full).toEqual(outcome(false));
  });

  test('never overlaps, however effects come, go and change size', () => {
    const capacity = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9000 }));
    const moves = fc.array(fc.tuple(fc.constantFrom('add', 'add', 'resize', 'dispose'), fc.nat(), capacity), {
      minLength: 30,
      maxLength: 60,
    });
    const property = fc.property(moves, (list) => {
      const world = new ParticleWorld({ modules: [heat] });
      for (const [move, pick, size] of list) {
        let effect = world.effects[pick % world.effects.length];
        if (move === 'add' || !effect) effect = world.add(sized(size, { modules: [{ type: heat.type }] }));
        else if (move === 'resize') effect.emitters[0].set({ capacity: size });
        else effect.dispose();
        if (effect.disposed) continue;
        const [emitter] = effect.emitters;
        const first = emitter.count;
        emitter.emit(size - first, { position: [effect.id, 0, 0], tag: effect.id });
        emitter.particles.custom.heat.fill(effect.id, first);
        emitter.instances({ sortFrom: [0, 0, 0] });
        world.step(0.1);
      }
      return world.effects.every(({ id, emitters: [{ count, capacity, particles }] }) => {
        const arrays = [particles.positionX, particles.tag, particles.custom.heat];
        return count === capacity && arrays.every((array) => array.every((value) => value === id));
      });
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
