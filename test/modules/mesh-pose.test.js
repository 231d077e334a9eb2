import { ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { refusal, run, single } from '../support.js';
import { expectNear, positions, velocities } from './support.js';

const REST = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const lifted = (z) => Float32Array.from(REST, (part, i) => (i % 3 === 2 ? z : part));
const settings = { rate: 60, lifetime: 1, speed: 0, modules: [{ type: 'mesh', positions: REST }] };
const depths = (emitter) => [...new Set(positions(emitter).map(([, , z]) => z))].sort();

describe('setMeshPositions', () => {
  it('covers the moved triangles by their new areas, and aims out of them', () => {
    const { emitter } = single({ ...settings, rate: 0, capacity: 4000, speed: 1, direction: 'outward' });
    emitter.setMeshPositions([0, 0, 5, 1, 0, 5, 0, 1, 5, 9, 0, 0, 9, 0, 3, 9, 1, 0]);
    emitter.emit(4000);
    const onFirst = positions(emitter).map(([x, y, z]) => z === 5 && x + y <= 1.0001);
    expect(positions(emitter).every(([x, y, z], i) => onFirst[i] || (x === 9 && y + z / 3 <= 1.0001))).toBe(true);
    expect(Math.abs(onFirst.filter(Boolean).length - 1000)).toBeLessThan(110);
    expectNear(
      velocities(emitter),
      onFirst.map((is) => (is ? [0, 0, 1] : [-1, 0, 0])),
    );
  });

  it('moves one emitter of a pool alone, in every frame', () => {
    const world = new ParticleWorld();
    const definition = { emitters: [settings] };
    const [a, b, c] = [0, 1, 2].map(() => world.add(definition).emitters[0]);
    for (const z of [1, 2, 3]) {
      b.setMeshPositions(lifted(z));
      world.step(0.05);
    }
    expect([a, b, c].map(depths)).toEqual([[0], [1, 2, 3], [0]]);
  });

  it('lasts through edits and a restart, until the mesh itself is edited', () => {
    const { world, effect, emitter } = single(settings);
    emitter.setMeshPositions(lifted(4));
    emitter.set({ capacity: 5000 });
    emitter.set({ size: 2 });
    effect.restart();
    run(world, 5);
    expect(depths(emitter)).toEqual([4]);
    emitter.setModule(0, { positions: [...lifted(7)] });
    run(world, 5);
    expect(depths(emitter)).toEqual([4, 7]);
  });

  it('is in snapshots, and a restore takes it away again', () => {
    const { world, emitter } = single(settings);
    const before = world.snapshot();
    emitter.setMeshPositions(lifted(2));
    const copy = new ParticleWorld();
    copy.restore(world.snapshot());
    world.restore(before);
    for (const each of [world, copy]) run(each, 5);
    expect([emitter, copy.effects[0].emitters[0]].map(depths)).toEqual([[0], [2]]);
  });

  it('finds room for a large mesh, and can be called from a hook', () => {
    const many = Array.from({ length: 9 * 20_000 }, (_, i) => REST[i % 9]);
    const moved = Float32Array.from(many, (part, i) => (i % 3 === 2 ? 6 : part));
    const modules = [{ type: 'my.pose', update: ({ emitter }) => emitter.setMeshPositions(moved) }];
    const { world, emitter } = single(
      { ...settings, delay: 0.1, modules: [{ type: 'mesh', positions: many }, { type: 'my.pose' }] },
      { world: { modules } },
    );
    run(world, 20);
    expect(depths(emitter)).toEqual([6]);
  });

  it('refuses wrong vertices, and keeps the last', () => {
    const { world, emitter } = single(settings);
    emitter.setMeshPositions(lifted(1));
    expect(refusal(() => emitter.setMeshPositions(new Float32Array(9))).message).toMatch(/positions.*18 numbers/);
    expect(refusal(() => emitter.setMeshPositions(lifted(Number.NaN))).path).toBe('positions[2]');
    expect(refusal(() => emitter.setMeshPositions()).path).toBe('positions');
    expect(refusal(() => single({}).emitter.setMeshPositions(REST)).message).toMatch(/no mesh/);
    run(world, 5);
    expect(depths(emitter)).toEqual([1]);
  });
});
