// Colliders with the rest of a world: its origin, snapshots, pools and threads.
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { createThreadedWorld } from 'motes/threads';
import { describe, expect, it } from 'vitest';
import { expectNear, matrix, minus, plus, positions, velocities } from '../modules/support.js';
import { refusal, run } from '../support.js';
import { arena, mount, SURFACES, sheet } from './support.js';

const HILLS = sheet(6, 40, (x, z) => 0.3 * Math.sin(2 * x) * Math.cos(z) - 1);

const spray = (collision, settings) => ({
  emitters: [
    {
      rate: 100,
      lifetime: 1.5,
      position: [0, 1, 0],
      speed: { min: 1, max: 4 },
      spread: 180,
      size: 0.05,
      acceleration: [0, -10, 0],
      modules: [{ type: 'collision', providers: true, friction: 0.2, ...collision }],
      ...settings,
    },
  ],
});

/** Hills, and a paddle that turns over them for two seconds. */
function furnish(world) {
  const colliders = new Colliders(world);
  colliders.mesh(HILLS.mesh);
  colliders.capsule({ position: [1, 0, 1] });
  colliders.box({ size: [3, 0.2, 1] }).setTransform(matrix({ position: [1, 0, 0], degrees: 150 }), 2);
  return colliders;
}

it.each(Object.keys(SURFACES))(
  'a %s keeps its place, its move and what has stuck to it when the origin shifts',
  (shape) => {
    const shift = [300, -20, 7];
    const states = [
      [
        [0, 0.1, 0],
        [0, -9, 0],
      ],
    ];
    const { world, emitter, colliders } = arena(states, { stick: true });
    mount(colliders, shape, ...SURFACES[shape]).pose({ position: [0, 1, 0] }, 1);
    run(world, 30);
    const saved = world.snapshot();
    world.shiftOrigin(shift);
    run(world, 30);
    expectNear(positions(emitter), minus([0, 1, 0], shift), 1e-3);
    expectNear(colliders.raycast(minus([0, 5, 0], shift), [0, -1, 0]).distance, 4, 1e-9);
    world.restore(saved);
    expectNear([positions(emitter), colliders.raycast([0, 5, 0], [0, -1, 0]).distance], [0, 0.5, 0, 4.5], 1e-3);
  },
);

describe.each([{}, { stick: true }])('with %j', (collision) => {
  it('a restored world goes on as it did, in the middle of a move', () => {
    const world = new ParticleWorld();
    world.add(spray(collision));
    furnish(world);
    run(world, 50);
    const saved = world.snapshot();
    run(world, 90);
    const wanted = world.hash();
    const other = new ParticleWorld();
    furnish(other);
    for (const each of [world, other]) {
      each.restore(saved);
      run(each, 90);
      expect(each.hash()).toBe(wanted);
    }
  });

  it('each effect of a pool has the bits that it has alone', () => {
    const played = (seeds) => {
      const world = new ParticleWorld();
      const definition = spray(collision);
      const effects = seeds.map((seed) => world.add(definition, { seed, position: [seed / 3, 0, 0] }));
      furnish(world);
      run(world, 60);
      return effects.map(({ emitters: [emitter] }) => [positions(emitter), velocities(emitter)]);
    };
    const together = played([1, 2, 3, 4, 5]);
    expect([together[0], together[3]]).toEqual([...played([1]), ...played([4])]);
  });

  it.each([false, true])('any number of threads gives the same bits (tiles: %s)', async (hasTiles) => {
    const hashes = [];
    for (const threads of [1, 2, 3]) {
      const world = threads > 1 ? await createThreadedWorld({ threads }) : new ParticleWorld();
      world.add(spray(collision, { rate: 0, bursts: [{ count: 20_000 }] }));
      for (let seed = 0; seed < 12; seed++) world.add(spray(collision, { rate: 2000 }), { seed });
      const colliders = furnish(world);
      if (hasTiles) colliders.tileGrid({ tiles: [1, 0, 1], columns: 3, position: [-2, 0, 0] });
      run(world, 8, 1 / 15);
      hashes.push(world.hash());
      world.dispose();
    }
    expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]]);
  });
});

it('leaves effects in their pools, which are stepped before any effect with a hook', () => {
  const seen = [];
  const spy = { type: 'test.spy', update: () => seen.push(emitter.count) };
  const world = new ParticleWorld({ modules: [spy] });
  const [older] = world.add({ emitters: [{ capacity: 1, modules: [{ type: 'test.spy' }] }] }).emitters;
  const [emitter] = world.add(spray({}, { rate: 0, bursts: [{ count: 5 }] })).emitters;
  older.emit(1);
  furnish(world);
  run(world, 1);
  expect(seen).toEqual([5]);
});

describe('a mesh', () => {
  const TRIANGLE = [0, 0, 0, 0, 0, 1, 1, 0, 0];

  it.each([
    [{ positions: TRIANGLE, indices: [0, 1, 3] }, 'indices[2]'],
    [{ positions: TRIANGLE, indices: [0, -1, 2] }, 'indices[1]'],
    [{ positions: TRIANGLE, indices: [0.5, 1, 2] }, 'indices[0]'],
    [{ positions: TRIANGLE, indices: [0, 1] }, 'indices.length'],
    [{ positions: TRIANGLE, indices: [] }, 'indices'],
    [{ positions: TRIANGLE.with(4, Number.NaN) }, 'positions[4]'],
    [{ positions: TRIANGLE.with(8, Infinity) }, 'positions[8]'],
    [{ positions: TRIANGLE.slice(3) }, 'positions.length'],
    [{ positions: [[0, 0, 0]] }, 'positions'],
    [{}, 'positions'],
  ])('of %j is refused at %s', (options, path) => {
    expect(refusal(() => new Colliders(new ParticleWorld()).mesh(options)).path).toBe(path);
  });

  it.each([
    ['points', new Array(9 * 50).fill(0.25)],
    ['lines', [0, 1, 0, 0.25, 1, 0.25, 1, 1, 1]],
    ['slivers', [0, 1, 0, 1e-30, 1, 0, 0, 1, 1e-30, 5, 1, 0, 9, 1, 1e-20, 1e15, 1, 0]],
    ['copies', new Array(300).fill(TRIANGLE).flat()],
  ])('with %s among its triangles still works', (_, extra) => {
    const drops = Array.from({ length: 40 }, () => [[0.25, 2, 0.25]]);
    const { world, emitter, colliders } = arena(drops, {
      bounce: 0,
      radius: 0.1,
      settings: { acceleration: [0, -10, 0] },
    });
    colliders.mesh({ positions: extra, position: [0, -9, 0] });
    colliders.mesh({ positions: [...extra, ...TRIANGLE] });
    run(world, 90);
    expectNear(
      positions(emitter),
      drops.map(([start]) => plus(start, [0, -1.9, 0])),
    );
    expectNear(colliders.raycast([0.25, 2, 0.25], [0, -1, 0]).distance, 2);
  });
});
