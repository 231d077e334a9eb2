import { ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectNear, holding, matrix, positions, record, velocities } from '../modules/support.js';
import { column, refusal, run, single } from '../support.js';

const asking = (fields) => ({ modules: [{ type: 'collision', providers: true, radiusScale: 0, ...fields }] });
const FALL = [
  [
    [0, 10, 0],
    [0, -20, 0],
  ],
];

/** Reports a floor at this height for every particle, near it or not. */
const floor = (height, collider) => ({
  collide(c) {
    for (let i = 0; i < c.count; i++) c.hit(i, 0, height, 0, 0, 1, 0, collider);
  },
});

/** A copy of what a provider is shown in each call. */
function watch(world) {
  const calls = [];
  world.addCollisionProvider({
    collide(c) {
      const copy = Object.entries(c).map(([key, value]) => [
        key,
        ArrayBuffer.isView(value) ? [...value.subarray(0, c.count)] : value,
      ]);
      calls.push({ ...Object.fromEntries(copy), alive: Array.from({ length: c.count }, (_, i) => c.isAlive(i)) });
    },
  });
  return calls;
}

describe('a provider', () => {
  it('is called once a step for each emitter that asks, with all its particles and its mask', () => {
    const world = new ParticleWorld();
    const burst = (count) => ({ bursts: [{ count }] });
    world.add({
      emitters: [
        { name: 'masked', ...burst(3000), ...asking({ layerMask: 6 }) },
        { name: 'grounded', ...burst(1), modules: [{ type: 'collision', ground: 0 }] },
        { name: 'disabled', ...burst(1), ...asking({ enabled: false }) },
        { name: 'plain', ...burst(2), ...asking() },
      ],
    });
    const calls = watch(world);
    run(world, 2);
    const once = [
      ['masked', 3000, 6],
      ['plain', 2, 0xffffffff],
    ];
    expect(calls.map(({ emitter, count, layerMask }) => [emitter.name, count, layerMask])).toEqual([...once, ...once]);
  });

  it.each(['world', 'local'])('sees paths, velocities and radii in the world, from %s space', (space) => {
    const settings = {
      space,
      bursts: [{ time: 0.25, count: 1 }],
      position: [1, 0, 0],
      direction: [1, 0, 0],
      speed: 2,
      size: 3,
      lifetime: 9,
    };
    const { world } = single(
      { ...settings, ...asking({ radiusScale: 0.25 }) },
      { transform: matrix({ position: [5, 0, 0], degrees: 90, scale: 2 }) },
    );
    const calls = watch(world);
    run(world, 2, 1);
    const seen = (c) => [
      c.previousX,
      c.previousY,
      c.positionX,
      c.positionY,
      c.velocityX,
      c.velocityY,
      c.radius,
      c.moveTime,
      c.startTime,
      c.endTime,
    ];
    expectNear(calls.map(seen), [
      [5, 2, 5, 5, 0, 4, 1.5, 0.75, 0, 1],
      [5, 5, 5, 9, 0, 4, 1.5, 1, 1, 2],
    ]);
  });

  it('sees the move of a local-space particle that its effect carries', () => {
    const { world, effect, emitter } = holding([[[0, 0, 0]]], { space: 'local', ...asking({ kill: true }) });
    world.addCollisionProvider(floor(-3));
    const hits = record(emitter, 'collision');
    world.step(1);
    effect.setPosition(8, -4, 0);
    world.step(1);
    expectNear(
      hits.map((hit) => [hit.time, hit.position]),
      [1.75, 6, -3, 0],
    );
  });

  it('sees each path with its own particle, while others die and are born', () => {
    const { world } = single({ rate: 3000, lifetime: { min: 0.005, max: 0.3 }, speed: 5, spread: 180, ...asking() });
    const calls = watch(world);
    run(world, 30);
    const [before, now] = calls.slice(-2);
    const starts = now.id.map((id) => before.positionX[before.id.indexOf(id)] ?? 0);
    expect(now.count).toBeGreaterThan(300);
    expect(now.previousX).toEqual(starts);
    expectNear(
      now.positionX,
      starts.map((x, i) => x + now.velocityX[i] * now.moveTime[i]),
      1e-5,
    );
  });

  it('has its hits on the dead ignored', () => {
    const { world, emitter } = single({
      bursts: [{ count: 1 }],
      lifetime: 0.01,
      direction: [0, -1, 0],
      speed: 600,
      ...asking(),
    });
    const calls = watch(world);
    world.addCollisionProvider(floor(-8));
    const [hits, deaths] = ['collision', 'death'].map((kind) => record(emitter, kind));
    world.step(1 / 60);
    expect([calls[0].alive, hits]).toEqual([[false], []]);
    expectNear(
      deaths.map((death) => [death.time, death.position]),
      [0.01, 0, -6, 0],
    );
  });

  it.each([
    [[1, 5, 3], 0, 5, 1],
    [[1, 5, 3], 7, 7, -1],
    [[4, 4], 0, 4, 0],
  ])('with floors at %j and a ground at %d, the earliest counts', (heights, ground, height, collider) => {
    const { world, emitter } = holding(FALL, asking({ ground }));
    for (const [number, y] of heights.entries()) world.addCollisionProvider(floor(y, number));
    const hits = record(emitter, 'collision');
    world.step(1);
    expect(hits.map((hit) => hit.collider)).toEqual([collider]);
    expectNear([positions(emitter), velocities(emitter)], [0, height, 0, 0, 10, 0]);
  });

  it('makes no hit of a plane that is not reached, or that is being left', () => {
    const { world, emitter } = holding(
      [
        [
          [0, 30, 0],
          [0, -20, 0],
        ],
        [
          [0, -1, 0],
          [0, 5, 0],
        ],
      ],
      asking({ kill: true }),
    );
    world.addCollisionProvider(floor(0));
    world.step(1);
    expect(positions(emitter)).toEqual([
      [0, 10, 0],
      [0, 4, 0],
    ]);
  });

  it('may report in any order, many times over, and with a normal of any length', () => {
    const count = 3001;
    const { world, emitter } = holding(
      Array.from({ length: count }, (_, i) => [
        [i, 100, 0],
        [0, -200, 0],
      ]),
      asking(),
    );
    world.addCollisionProvider({
      collide(c) {
        for (let level = 0; level < 40; level++) {
          for (let i = c.count - 1; i >= 0; i--) c.hit(i, 0, (level * 7) % 40, 0, 0, 0.001 + i, 0, -i);
        }
      },
    });
    const hits = record(emitter, 'collision');
    world.step(1);
    expectNear(
      hits.map((hit) => [hit.tag + hit.collider, hit.position[1], hit.normal]),
      Array(count).fill([0, 39, 0, 1, 0]),
    );
  });

  it('is not asked once it is removed', () => {
    const { world, emitter } = holding(FALL, asking());
    world.addCollisionProvider(floor(0))();
    world.step(1);
    expect(column(emitter, 'positionY')).toEqual([-10]);
  });

  it('that throws keeps its hits so far, lets the step finish, and is named', () => {
    const { world, emitter } = holding([...FALL, ...FALL], asking());
    const cause = new Error('no map');
    const remove = world.addCollisionProvider({
      name: 'terrain',
      collide(c) {
        c.hit(0, 0, 5, 0, 0, 1, 0);
        throw cause;
      },
    });
    world.addCollisionProvider(floor(2));
    const hits = record(emitter, 'collision');
    const error = refusal(() => world.step(1));
    expect(error).toMatchObject({ code: 'callback-failed', cause, message: expect.stringContaining('terrain') });
    expect([column(emitter, 'positionY'), hits.length]).toEqual([[5, 2], 2]);
    remove();
    world.step(1);
    expect(column(emitter, 'positionY')).toEqual([15, 12]);
  });

  it.each([
    [[1, 0, 5, 0, 0, 1, 0]],
    [[0.5, 0, 5, 0, 0, 1, 0]],
    [[0, 0, Number.NaN, 0, 0, 1, 0]],
    [[0, 0, 5, 0, 0, 0, 0]],
    [[0, 0, 5, 0]],
    [[0, 0, 5, 0, 0, 1, 0, 0, Infinity]],
  ])('that calls hit(...%j) is refused, and the particle is left alone', (hit) => {
    const { world, emitter } = holding(FALL, asking());
    world.addCollisionProvider({ collide: (c) => c.hit(...hit) });
    expect(refusal(() => world.step(1)).cause.path).toBe('hit');
    expect(positions(emitter)).toEqual([[0, -10, 0]]);
  });

  it('cannot step the world', () => {
    const { world } = holding(FALL, asking());
    world.addCollisionProvider({ collide: () => world.step(1) });
    expect(refusal(() => world.step(1)).cause.code).toBe('reentrant');
  });
});

describe('events', () => {
  it('come in one call a step, in one reused batch, and none is dropped', () => {
    const count = 20001;
    const { world, emitter } = single({
      bursts: [{ count }],
      position: [0, 1, 0],
      direction: [0, -1, 0],
      speed: { min: 6, max: 20 },
      modules: [{ type: 'collision', ground: 0, radiusScale: 0, kill: true }],
    });
    const batches = [];
    emitter.on('collision', (batch) => batches.push(batch));
    const logs = ['collision', 'death'].map((kind) => record(emitter, kind));
    run(world, 4, 0.1);
    expect(batches.length).toBe(2);
    expect(batches[1]).toBe(batches[0]);
    for (const log of logs) {
      expect([log.length, new Set(log.map(({ id }) => id)).size]).toEqual([count, count]);
      expectNear(
        log.map(({ time, velocity }) => time * velocity[1]),
        Array(count).fill(-1),
      );
    }
  });

  it.each([{}, asking()])('give the moment, place and velocity of a death from age, with %j', (settings) => {
    const { world, emitter } = holding(
      [
        [
          [0, 0, 0],
          [3, 4, 0],
        ],
      ],
      { lifetime: 0.55, acceleration: [0, -10, 0], ...settings },
    );
    const deaths = record(emitter, 'death');
    run(world, 9, 0.1);
    expectNear(
      deaths.map((death) => [death.time, death.position, death.velocity]),
      [0.55, [1.65, 0.6875, 0], [3, -1.5, 0]],
    );
  });
});
