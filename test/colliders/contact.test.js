// What contact must get right, on the ground and on every shape.
import { DeathCause } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectNear, generator, minus, norm, positions, record, turned, velocities } from '../modules/support.js';
import { play } from '../motion/support.js';
import { column, run } from '../support.js';
import { arena, FLOORS, mount, SURFACES, sheet } from './support.js';

const FALLING = { acceleration: [0, -10, 0] };
const RADIUS = 0.05;
const ON_TOP = [0, RADIUS, 0];

/** Particles over a surface through the origin, which is tilted by `degrees` about Z. */
function over(shape, states, { degrees = 0, ...options } = {}) {
  const normal = turned([0, 1, 0], [0, 0, 1], degrees);
  const ground = shape === 'ground' && { ground: [0, 0, 0], groundNormal: normal };
  const scene = arena(states, { radius: RADIUS, ...ground, ...options });
  if (shape === 'provider')
    scene.world.addCollisionProvider({
      collide(c) {
        for (let i = 0; i < c.count; i++) c.hit(i, 0, 0, 0, ...normal);
      },
    });
  return shape in SURFACES ? { ...scene, ...mount(scene.colliders, shape, ...SURFACES[shape], { degrees }) } : scene;
}

describe.each(['ground', ...Object.keys(SURFACES)])('at the end of its life, on a %s', (shape) => {
  it.each([7, 30, 144])('a bullet reaches as far as it lives, and no further, at %d Hz', (hz) => {
    // Each flies 100 units in its life.
    const states = [99, 101].map((height) => [
      [0, height + RADIUS, 0],
      [0, -400, 0],
    ]);
    const { world, emitter, hits } = over(shape, states, { kill: true, settings: { lifetime: 0.25 } });
    const deaths = record(emitter, 'death');
    run(world, hz, 1 / hz);
    deaths.sort((a, b) => a.tag - b.tag);
    expect(hits.map(({ tag }) => tag)).toEqual([0]);
    expect(deaths.map(({ cause }) => cause)).toEqual([DeathCause.collision, DeathCause.age]);
    expectNear(
      deaths.map(({ position, time }) => [position[1], time]),
      [
        [RADIUS, 99 / 400],
        [1 + RADIUS, 0.25],
      ],
      2e-3,
    );
  });

  it('one that lives for less than its first step still hits', () => {
    const settings = { rate: 60, lifetime: 0.002, position: [0, 0.5, 0], direction: [0, -1, 0], speed: 400 };
    const { world, emitter, hits } = over(shape, [], { kill: true, settings });
    const births = record(emitter, 'birth');
    run(world, 30, 1 / 31);
    expect(births.length).toBeGreaterThan(50);
    expect(hits.length).toBe(births.filter(({ time }) => time + 0.45 / 400 < 30 / 31).length);
  });
});

describe.each(['ground', 'provider', ...Object.keys(SURFACES)])('on a %s', (shape) => {
  it.each([0, 1, -1])('one that is born just inside, rising at %d, comes out on top', (speed) => {
    const depth = shape === 'mesh' ? 0 : 0.2;
    const { world, emitter } = over(
      shape,
      [
        [
          [0, -depth, 0],
          [0, speed, 0],
        ],
      ],
      { bounce: 0, settings: FALLING },
    );
    run(world, 40);
    expectNear(positions(emitter), [ON_TOP], 5e-3);
  });

  it('one that sticks stays where it hit, and stops spinning', () => {
    const settings = { ...FALLING, angularVelocity: 90 };
    const { world, emitter, hits } = over(
      shape,
      [
        [
          [-1, 1, 0],
          [2, 0, 0],
        ],
      ],
      { stick: true, settings },
    );
    run(world, 90);
    expect(hits.length).toBe(1);
    expectNear(positions(emitter), [hits[0].position]);
    expectNear([velocities(emitter), column(emitter, 'angularVelocity')], [0, 0, 0, 0], 0);
  });

  it.each([30, 240])('spinFriction takes its share in each 1/60 s, at %d Hz', (hz) => {
    const states = [[ON_TOP], [[0, 50, 0]]];
    const { world, emitter } = over(shape, states, {
      spinFriction: 0.05,
      settings: { ...FALLING, angularVelocity: 90 },
    });
    run(world, hz / 2, 1 / hz);
    const [resting, flying] = column(emitter, 'angularVelocity');
    expectNear(resting / flying, 0.95 ** 30, 2e-3);
  });
});

describe.each(['ground', 'provider', ...Object.keys(SURFACES)])('on a sloping %s', (shape) => {
  const slid = (friction, hz, settings = FALLING) => {
    const start = turned(ON_TOP, [0, 0, 1], 20);
    const { world, emitter, hits } = over(shape, [[start]], { degrees: 20, friction, settings });
    run(world, hz, 1 / hz);
    expect(hits).toEqual([]);
    return norm(minus(positions(emitter)[0], start));
  };

  it.each([30, 240])('a friction of 1 holds a particle still at %d Hz', (hz) => {
    expect(slid(1, hz)).toBeLessThan(2e-3);
  });

  it.each([
    ['a force', { modules: [{ type: 'force', force: [0, -10, 0] }] }],
    ['drag', { ...FALLING, drag: 2 }],
    ['local space', { ...FALLING, space: 'local' }],
  ])('it holds one with %s too', (_, settings) => {
    for (const hz of [30, 240]) expect(slid(1, hz, settings)).toBeLessThan(2e-3);
  });

  it.each([30, 240])('a lesser friction gives the distance that calculus does at %d Hz', (hz) => {
    const rate = -60 * Math.log(0.7);
    const wanted = ((10 * Math.sin(Math.PI / 9)) / rate) * (1 - (1 - Math.exp(-rate)) / rate);
    expectNear(slid(0.3, hz) / wanted, 1, shape === 'sphere' || shape === 'capsule' ? 0.06 : 0.01);
  });
});

describe.each(Object.keys(SURFACES))('a moving %s', (shape) => {
  it.each([30, 144])('lifts a rider with no events as it eases, at %d Hz', (hz) => {
    const { world, emitter, hits, pose } = over(shape, [[ON_TOP]], { bounce: 0.3, friction: 0.5, settings: FALLING });
    const height = (time) => 0.5 * (1 - Math.cos((time * Math.PI) / 2));
    play(world, 3 * hz, hz, (time) => pose({ position: [0, height(time), 0] }, 1 / hz));
    expect(hits).toEqual([]);
    expectNear(positions(emitter), [[0, RADIUS + height(3), 0]], 2e-3);
  });

  it.each([24, 50, 144])('is steady with a fixed step, at %d frames a second', (hz) => {
    const options = { world: { fixedStep: 1 / 60 } };
    const { world, emitter, hits, pose } = over(shape, [[ON_TOP]], { settings: FALLING, options });
    play(world, 2 * hz, hz, (time) => {
      if (time > 0.2) expectNear(velocities(emitter)[0][1], 2, 0.01);
      pose({ position: [0, 2 * time, 0] }, 1 / hz);
    });
    expect(hits).toEqual([]);
  });

  it('carries along what rests on it', () => {
    const { world, emitter, hits, pose } = over(shape, [[ON_TOP]], { friction: 1, settings: FALLING });
    play(world, 120, 60, (time) => pose({ position: [time, 0, 0] }, 1 / 60));
    expect(hits).toEqual([]);
    expectNear([positions(emitter), velocities(emitter)], [2, RADIUS, 0, 1, 0, 0], 0.01);
  });

  it.each(['world', 'local'])(
    'takes what has stuck to it wherever it turns, and drops it when it goes, in %s space',
    (space) => {
      const states = [
        [
          [0, 0.1, 0],
          [0, -9, 0],
        ],
      ];
      const { world, emitter, collider, pose } = over(shape, states, { stick: true, settings: { ...FALLING, space } });
      run(world, 2);
      play(world, 60, 60, (time) => pose({ position: [time, 3 * time, 0], degrees: 180 * time }, 1 / 60));
      expectNear(positions(emitter), [[1, 3 - RADIUS, 0]], 1e-3);
      collider.dispose();
      run(world, 61);
      expectNear(positions(emitter)[0][1], -2 - RADIUS, 0.2);
    },
  );
});

describe.each(Object.keys(FLOORS))('a floor that is a %s', (shape) => {
  it('lets a particle slide on while it accelerates', () => {
    const { world, emitter, hits, pose } = over(shape, [[ON_TOP, [5, 0, 1]]], { settings: FALLING });
    play(world, 120, 60, (time) => pose({ position: [0, 0.25 * time * time, 0] }, 1 / 60));
    expect(hits).toEqual([]);
    expectNear(positions(emitter), [[10, 1 + RADIUS, 2]], 0.01);
  });

  it('lets a particle slide down as it tilts', () => {
    const { world, emitter, hits, pose } = over(shape, [[ON_TOP]], { settings: FALLING });
    play(world, 120, 60, (time) => pose({ degrees: (-0.1 * time * 180) / Math.PI }, 1 / 60));
    expect(hits).toEqual([]);
    // A bead on a rod that turns at ω: r = g (sinh ωt − sin ωt) / 2ω².
    expectNear(norm(positions(emitter)[0]), (10 * (Math.sinh(0.2) - Math.sin(0.2))) / 0.02, 0.04);
  });

  it.each([30, 144])('carries a particle round as a turntable, at %d Hz', (hz) => {
    const start = [2, RADIUS, 0];
    const { world, emitter, hits, pose } = over(shape, [[start]], { friction: 1, settings: FALLING });
    play(world, 2 * hz, hz, (time) => pose({ axis: [0, 1, 0], degrees: 60 * time }, 1 / hz));
    expect(hits).toEqual([]);
    expectNear(positions(emitter), [turned(start, [0, 1, 0], 120)], 0.01);
  });

  it('sweeps up what it turns through in one step', () => {
    const states = [2, 5, 9].map((reach) => [turned([reach, 0, 0], [0, 0, 1], 30)]);
    const { world, emitter, hits, colliders } = arena(states, { radius: RADIUS });
    mount(colliders, shape, ...FLOORS[shape]).pose({ degrees: 60 }, 1 / 60);
    run(world, 1);
    expect(hits.length).toBe(3);
    for (const position of positions(emitter))
      expect(turned(position, [0, 0, 1], -60)[1]).toBeGreaterThan(0.9 * RADIUS);
  });
});

describe.each(['ground', 'provider', ...Object.keys(FLOORS)])('debris on a %s', (shape) => {
  const debris = () => {
    const random = generator(4);
    return Array.from({ length: 40 }, () => [[4 * random() - 2, RADIUS, 0.1 * random() - 0.05]]);
  };

  it.each([
    ['sphere', { radius: 0.5 }],
    ['capsule', { radius: 0.5, height: 1.001 }],
    ['box', { size: 1 }],
  ])('stays on top when a %s rolls over it, and when one stamps on it', (roller, options) => {
    const { world, emitter, colliders } = over(shape, debris(), { bounce: 0.3, friction: 0.2, settings: FALLING });
    const [rolling, stamping] = [
      [-3, 0.5, 0],
      [0, 3, 0],
    ].map((position) => colliders[roller]({ ...options, position }));
    play(world, 90, 60, (time) => {
      stamping.moveTo([0, 1.5 + 1.5 * Math.cos(9 * time), 0], 1 / 60);
      rolling.moveTo([4 * time - 3, 0.5, 0], 1 / 60);
      expect(
        Math.min(...column(emitter, 'positionY').filter((_, i) => norm(positions(emitter)[i]) < 19)),
      ).toBeGreaterThan(0);
    });
  });

  it.each([0, 1e-4, RADIUS])('of radius %d does not slip under a box that stands on it', (radius) => {
    const states = debris().map(([[x, , z]], i) => [
      [x - 3, radius, z],
      [3 + i, 0, 0],
    ]);
    const { world, emitter, colliders } = over(shape, states, { radius, bounce: 0, settings: FALLING });
    colliders.box({ position: [0.5, 0.5, 0] });
    run(world, 120);
    expectNear(
      column(emitter, 'positionX'),
      states.map(() => -radius),
      1e-3,
    );
  });
});

describe.each([
  ['sphere', { radius: 1 }],
  ['capsule', { radius: 1, height: 5 }],
  ['box', { size: [2, 3, 4] }],
  ['tileGrid', { tiles: new Array(64).fill(1), columns: 8, tileSize: 0.25, position: [-1, -1, 0] }],
])('deep in a %s', (shape, options) => {
  it.each([0, 3, -3])('a particle that moves at %d comes out on the near side, and no faster', (speed) => {
    const states = [0.6, -0.6].map((x) => [
      [x, 0, 0],
      [speed, 0, 0],
    ]);
    const { world, emitter, colliders } = arena(states, { radius: RADIUS, bounce: 0.5 });
    colliders[shape](options);
    run(world, 2);
    expectNear(column(emitter, 'positionX'), [1.1, -1.1], 0.06);
    expect(Math.max(...velocities(emitter).map(norm))).toBeLessThanOrEqual(Math.abs(speed));
  });

  it.each(['ground', ...Object.keys(FLOORS)])('that is sunk in a %s, none is put out under that', (floor) => {
    const random = generator(3);
    const states = Array.from({ length: 30 }, () => [[random() - 0.5, RADIUS + 0.2 * random(), random() - 0.5]]);
    const { world, emitter, colliders } = over(floor, states, { bounce: 0, settings: FALLING });
    colliders[shape](options).moveTo(
      shape === 'tileGrid' ? [-1, -0.1, 0] : [0, { sphere: 0.8, capsule: 2.3, box: 1.4 }[shape], 0],
    );
    run(world, 30);
    expect(Math.min(...column(emitter, 'positionY'))).toBeGreaterThan(0.99 * RADIUS);
    const clear = shape === 'sphere' || shape === 'capsule' ? 0.6 : 1;
    expect(Math.min(...positions(emitter).map(([x, , z]) => Math.hypot(x, z)))).toBeGreaterThan(clear);
  });
});

describe('on a curve', () => {
  it.each(['sphere', 'capsule'])(
    'a particle slides off a %s with no events, and leaves where physics says',
    (shape) => {
      const { world, emitter, hits } = over(shape, [[ON_TOP, [0.5, 0, 0]]], { settings: FALLING });
      const fromCenter = () => minus(positions(emitter)[0], [0, -5, 0]);
      for (let step = 0; step < 900 && norm(fromCenter()) < 5 + RADIUS + 0.005; step++) run(world, 1, 1 / 120);
      expect(hits).toEqual([]);
      // It parts from the surface at two thirds of the height, and takes a little longer to be clear.
      expectNear(fromCenter()[1] / 5, 0.6, 0.07);
    },
  );

  it.each(['heightfield', 'mesh'])('a particle swings in a bowl that is a %s, with no events', (shape) => {
    const { world, emitter, hits, colliders } = arena([[[2, 0.4 + RADIUS * 1.1, 0.03]]], {
      radius: RADIUS,
      settings: FALLING,
    });
    colliders[shape]({
      ...sheet(4, 64, (x, z) => 0.1 * (x * x + z * z))[shape],
      position: shape === 'mesh' ? [0, 0, 0] : [-4, 0, -4],
    });
    run(world, 10);
    hits.length = 0;
    let furthest = 0;
    play(world, 180, 60, () => (furthest = Math.min(furthest, positions(emitter)[0][0])));
    expect(hits).toEqual([]);
    expectNear(furthest, -1.9, 0.1);
  });

  it.each([
    ['heightfield', 0],
    ['heightfield', RADIUS],
    ['mesh', 0],
    ['mesh', RADIUS],
  ])('a pit that is a %s holds particles of radius %d, which fall silent', (shape, radius) => {
    const random = generator(2);
    const states = Array.from({ length: 40 }, () => [[random() - 0.5, 4, random() - 0.5]]);
    const { world, emitter, hits, colliders } = arena(states, {
      radius,
      bounce: 0.3,
      friction: 0.1,
      settings: FALLING,
    });
    colliders[shape]({
      ...sheet(2, 4, (x, z) => 4 * Math.hypot(x, z))[shape],
      position: shape === 'mesh' ? [0, 0, 0] : [-2, 0, -2],
    });
    run(world, 300);
    hits.length = 0;
    run(world, 60);
    expect(hits).toEqual([]);
    // The steepest faces rise by 4 along both X and Z.
    expectNear(
      positions(emitter),
      states.map(() => [0, Math.sqrt(33) * radius, 0]),
      radius / 2 + 1e-3,
    );
  });
});
