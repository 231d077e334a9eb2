import { DeathCause } from 'motes';
import { describe, expect, it } from 'vitest';
import {
  cross,
  dot,
  expectNear,
  generator,
  holding,
  matrix,
  minus,
  norm,
  plus,
  positions,
  record,
  times,
  turned,
  unit,
  velocities,
} from '../modules/support.js';
import { column, run, single } from '../support.js';

/** The same ground, found by a provider. */
function planeProvider(point, normal) {
  return {
    collide(c) {
      for (let i = 0; i < c.count; i++) {
        const height = dot(minus([c.positionX[i], c.positionY[i], c.positionZ[i]], point), normal);
        if (height < c.radius[i]) c.hit(i, ...point, ...normal, -1);
      }
    },
  };
}

const TILTED = { point: [2, -1, 3], normal: unit([1, 3, -2]) };
const LEVEL = { point: [0, 2, 0], normal: [0, 1, 0] };

// The response is one and the same, whichever loop finds the contact.
describe.each([
  { name: 'a level ground', ...LEVEL, ground: 2 },
  { name: 'a y-down ground in two dimensions', point: [0, 40, 0], normal: [0, -1, 0], ground: 40, dimensions: 2 },
  { name: 'a tilted ground', ...TILTED },
  { name: 'a tilted ground, from local space', ...TILTED, space: 'local' },
  { name: 'a level ground, with gravity from a force', ...LEVEL, byForce: true },
  { name: "a provider's plane", ...TILTED, byProvider: true },
  { name: "a provider's plane, from local space", ...TILTED, byProvider: true, space: 'local' },
  { name: "a provider's plane, with gravity from a force", ...LEVEL, byProvider: true, byForce: true },
])('$name', ({ point, normal, ground = point, dimensions, space, byProvider, byForce }) => {
  const RADIUS = 0.25;
  const tangent = unit(cross(normal, [0, 0, 1]));
  const place =
    space === 'local'
      ? { position: [1, 4, -2], axis: [3, 1, 2], degrees: 50, scale: 2 }
      : { position: [0, 0, 0], axis: [0, 0, 1], degrees: 0, scale: 1 };

  // Tests speak in pairs of [along the surface, out of it]. A height of 0 is touching.
  const toVector = ([along, out]) => plus(times(tangent, along), times(normal, out));
  const toPair = (vector) => [dot(vector, tangent), dot(vector, normal)];
  const origin = plus(point, times(normal, RADIUS));
  const intoSpace = (vector) => times(turned(vector, place.axis, -place.degrees), 1 / place.scale);
  const outOfSpace = (vector) => times(turned(vector, place.axis, place.degrees), place.scale);

  function scene(position, velocity, fields, gravity = [0, 0]) {
    const surface = byProvider ? { providers: true } : { ground, groundNormal: times(normal, 3) };
    const modules = [{ type: 'collision', ...surface, radiusScale: RADIUS * 2, ...fields }];
    if (byForce) modules.push({ type: 'force', force: toVector(gravity) });
    const start = intoSpace(minus(plus(origin, toVector(position)), place.position));
    const { world, emitter } = holding(
      [[start, intoSpace(toVector(velocity))]],
      { space, size: 0.5 / place.scale, acceleration: byForce ? [0, 0, 0] : toVector(gravity), modules },
      { dimensions, transform: matrix(place) },
    );
    if (byProvider) world.addCollisionProvider(planeProvider(point, normal));
    const state = () => [
      toPair(minus(plus(outOfSpace(positions(emitter)[0]), place.position), origin)),
      toPair(outOfSpace(velocities(emitter)[0])),
    ];
    return { world, emitter, state, hits: record(emitter, 'collision') };
  }

  it('stops a particle at its contact, bounces it, and tells of that', () => {
    const { world, emitter, state, hits } = scene([0, 1], [6, -4], { bounce: 0.7, friction: 0.25, lifetimeLoss: 0.3 });
    run(world, 3, 0.1);
    expectNear(state(), [
      [1.5, 0],
      [4.5, 2.8],
    ]);
    expectNear(column(emitter, 'age'), [0.3003], 1e-6);
    expectNear(
      hits.map((hit) => [hit.time, hit.position, hit.velocity, hit.normal, hit.collider]),
      [0.25, plus(origin, toVector([1.5, 0])), toVector([6, -4]), normal, -1],
    );
    world.step(0.1);
    expectNear(state(), [
      [1.95, 0.28],
      [4.5, 2.8],
    ]);
  });

  it('interpolates the velocity at the contact', () => {
    // The path drops 2 + 5 in the step, so it touches 3.5 below half-way through.
    // A force is one kick at the start, so then the whole step goes at 12.
    const { world, state } = scene([0, byForce ? 6 : 3.5], [1, -2], { bounce: 1 }, [0, -10]);
    world.step(1);
    expectNear(state(), [
      [0.5, 0],
      [1, byForce ? 12 : 7],
    ]);
  });

  it.each([{ kill: true }, { lifetimeLoss: 1 }])(
    'with %j gives one collision and one death, at the contact',
    (fields) => {
      const { world, emitter, hits } = scene([0, 1], [6, -4], fields);
      const deaths = record(emitter, 'death');
      run(world, 3, 0.1);
      expect(emitter.count).toBe(0);
      run(world, 2, 0.1);
      expectNear(
        hits.map((hit) => hit.position),
        [plus(origin, toVector([1.5, 0]))],
      );
      expect(deaths).toEqual(hits.map(({ normal, collider, ...death }) => ({ ...death, cause: DeathCause.collision })));
    },
  );

  it('never lets a particle through, however fast', () => {
    const { world, state } = scene([0, 1], [0, -1e6], { bounce: 0 });
    world.step(1);
    expectNear(state()[0], [0, 0], 1e-3);
  });

  it.each([30, 144])(
    'lets one on the surface slide at %d Hz, slowing by the second, with no event and no loss of life',
    (hertz) => {
      const { world, emitter, state, hits } = scene([0, 0], [5, 0], { friction: 0.02, lifetimeLoss: 0.5 }, [0, -10]);
      run(world, hertz, 1 / hertz);
      const [[along, height], velocity] = state();
      expectNear([height, velocity], [0, 5 * 0.98 ** 60, 0], 1e-3);
      expectNear(along, (5 * (0.98 ** 60 - 1)) / (60 * Math.log(0.98)), 0.07);
      expectNear(column(emitter, 'age'), [0.001], 1e-6);
      expect(hits).toEqual([]);
    },
  );

  it('lets one slide down a slope as fast as gravity along it says', () => {
    const { world, state, hits } = scene([0, 0], [0, 0], {}, [3, -9]);
    run(world, 180);
    expectNear(state()[1], [9, 0], 2e-3);
    expectNear(state()[0], [13.5, 0], byForce ? 0.08 : 2e-3);
    expect(hits).toEqual([]);
  });

  it('lets one leave the surface', () => {
    const { world, state } = scene([0, 0], [1, 2], { friction: 1, kill: true });
    world.step(0.5);
    expectNear(state(), [
      [0.5, 1],
      [1, 2],
    ]);
  });

  it('lifts one that is inside but moving out, and changes nothing else', () => {
    const { world, emitter, state, hits } = scene([0, -3], [2, 1], { friction: 0.5, kill: true });
    world.step(0.5);
    expectNear(state(), [
      [1, 0],
      [2, 1],
    ]);
    expect([emitter.count, hits.length]).toEqual([1, 0]);
  });

  it('brings a bouncing particle to rest, after which its events stop', () => {
    const { world, state, hits } = scene([0, 2], [1, 0], { bounce: 0.6, friction: 0.1 }, [0, -10]);
    run(world, 240);
    const bounces = hits.length;
    run(world, 120);
    expect(bounces).toBeGreaterThan(4);
    expect(hits.length).toBe(bounces);
    expectNear([state()[0][1], state()[1]], [0, 0, 0]);
  });

  it.each([30, 60, 144, 240])('with a bounce of 1 at %d Hz rebounds to its height, and never higher', (hertz) => {
    const { world, state, hits } = scene([0, 5], [0, 0], { bounce: 1 }, [0, -9.81]);
    const peaks = [];
    while (hits.length < 6) {
      world.step(1 / hertz);
      peaks[hits.length] = Math.max(peaks[hits.length] ?? 0, state()[0][1]);
    }
    for (const peak of peaks.slice(1, 6)) {
      // A force is one kick at the start of each step, which loses a little in every bounce.
      expect(peak).toBeGreaterThan((byForce ? 0.7 : 0.97) * 5);
      expect(peak).toBeLessThan(5.002);
    }
  });
});

describe('grounds', () => {
  const wall = (ground, groundNormal, fields) => ({
    type: 'collision',
    ground,
    groundNormal,
    radiusScale: 0,
    ...fields,
  });

  it('never add energy to a crowd in a funnel, with uneven steps', () => {
    const random = generator(8);
    const normals = [
      [1, 0.6, 0],
      [-0.5, 0.8, 1],
      [-0.5, 0.4, -1],
    ].map(unit);
    const states = Array.from({ length: 200 }, () => [
      [0, 3 + random(), 0],
      [0, 1, 2].map(() => 10 * (random() - 0.5)),
    ]);
    const { world, emitter } = holding(states, {
      acceleration: [0, -10, 0],
      modules: normals.map((normal) => wall(0, normal, { bounce: 1 })),
    });
    const energies = () =>
      velocities(emitter).map((velocity, i) => norm(velocity) ** 2 / 2 + 10 * emitter.particles.positionY[i]);
    let before = energies();
    let [gain, depth] = [0, 0];
    for (let step = 0; step < 1000; step++) {
      world.step(0.004 + 0.03 * random());
      const after = energies();
      gain = Math.max(gain, ...after.map((energy, i) => energy - before[i]));
      depth = Math.min(
        depth,
        ...positions(emitter).flatMap((position) => normals.map((normal) => dot(position, normal))),
      );
      before = after;
    }
    expect(gain).toBeLessThan(1e-3);
    expect(depth).toBeGreaterThan(-1e-4);
  });

  it.each([0.15, 0.6, 3])('hold a crowd still at the bottom of a funnel whose normals rise by %d', (rise) => {
    const random = generator(8);
    const normals = [
      [1, rise, 0],
      [-0.5, rise, 0.9],
      [-0.5, rise, -0.9],
    ].map(unit);
    const states = Array.from({ length: 100 }, () => [[0, 2, 0], [0, 1, 2].map(() => 2 * (random() - 0.5))]);
    const { world, emitter } = holding(states, {
      acceleration: [0, -10, 0],
      modules: normals.map((normal) => wall(0, normal, { bounce: 0.3, friction: 0.05 })),
    });
    run(world, 1200);
    const hits = record(emitter, 'collision');
    run(world, 60);
    expectNear(
      positions(emitter),
      states.map(() => [0, 0, 0]),
      2e-3,
    );
    expectNear(
      velocities(emitter),
      states.map(() => [0, 0, 0]),
      1e-4,
    );
    expect(hits.length).toBe(0);
  });

  it.each([0, 1])('in a corner take the earliest hit, with its own settings, in list order %d', (order) => {
    const modules = [wall(0, [0, 1, 0], { bounce: 0.5 }), wall([2, 0, 0], [-1, 0, 0], { bounce: 1 })];
    const { world, emitter } = holding(
      [
        [
          [0, 3, 0],
          [4, -4, 0],
        ],
        [
          [0, 1, 0],
          [4, -4, 0],
        ],
      ],
      { modules: order ? modules.reverse() : modules },
    );
    world.step(1);
    expectNear(positions(emitter), [
      [2, 1, 0],
      [1, 0, 0],
    ]);
    expectNear(velocities(emitter), [
      [-4, -4, 0],
      [4, 2, 0],
    ]);
  });

  it('do not let sliding hide a hit on a wall', () => {
    const modules = [wall(0, [0, 1, 0]), wall([2, 0, 0], [-1, 0, 0], { bounce: 0.5 })];
    const { world, emitter } = holding(
      [
        [
          [0, 0, 0],
          [8, 0, 0],
        ],
      ],
      { acceleration: [0, -10, 0], modules },
    );
    const hits = record(emitter, 'collision');
    world.step(0.5);
    expectNear([positions(emitter), velocities(emitter)], [2, 0, 0, -4, 0, 0]);
    expectNear(
      hits.map((hit) => [hit.time, hit.normal]),
      [0.25, -1, 0, 0],
    );
  });

  it('catch a newborn within its own part of the step', () => {
    const settings = {
      bursts: [{ time: 0.5, count: 1 }],
      position: [0, 1, 0],
      direction: [1, -1, 0],
      speed: 4 * Math.SQRT2,
      lifetime: 9,
    };
    const { world, emitter } = single({ ...settings, modules: [wall(0, [0, 1, 0])] });
    const hits = record(emitter, 'collision');
    world.step(1);
    expectNear(
      hits.map((hit) => [hit.time, hit.position]),
      [0.75, 1, 0, 0],
    );
  });

  it("use each particle's starting size for its radius", () => {
    const { world, emitter } = single({
      size: { min: 0.1, max: 1 },
      position: [0, 1, 0],
      lifetime: 99,
      acceleration: [0, -10, 0],
      modules: [
        { type: 'collision', ground: 0 },
        { type: 'sizeOverLife', curve: 9 },
      ],
    });
    emitter.emit(601);
    run(world, 200);
    expectNear(
      column(emitter, 'positionY'),
      column(emitter, 'size').map((size) => size / 2),
    );
  });

  it('give the same bits whether or not anybody listens', () => {
    const settings = {
      rate: 2000,
      lifetime: { min: 1, max: 2 },
      speed: 4,
      spread: 180,
      position: [0, 1, 0],
      size: 0.1,
      acceleration: [0, -10, 0],
      modules: [{ type: 'collision', ground: 0, friction: 0.1 }],
    };
    const [heard, unheard] = [single(settings), single(settings)];
    const [hits] = ['collision', 'death'].map((kind) => record(heard.emitter, kind));
    for (const { world } of [heard, unheard]) run(world, 120);
    expect(hits.length).toBeGreaterThan(4000);
    expect(positions(heard.emitter)).toEqual(positions(unheard.emitter));
  });

  it('warn when there is nothing to hit', () => {
    expect(single({ modules: [{ type: 'collision' }] }).warnings.map(({ code }) => code)).toEqual(['no-collider']);
  });
});
