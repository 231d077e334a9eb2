import fc from 'fast-check';
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { describe, expect, it } from 'vitest';
import { arena, crate, mount, sheet } from '../colliders/support.js';
import {
  dot,
  expectNear,
  generator,
  matrix,
  minus,
  norm,
  plus,
  positions,
  times,
  turned,
  unit,
  velocities,
} from '../modules/support.js';
import { cave, firstCrossing, ROOMS } from './rooms.js';
import { runs, timeout } from './settings.js';

const G = 10;
const seeds = fc.noBias(fc.integer({ min: 1, max: 2 ** 30 }));
const scenes = fc.record({
  seed: seeds,
  radius: fc.constantFrom(0, 0.02, 0.15),
  bounce: fc.constantFrom(0, 0.5, 1),
  friction: fc.constantFrom(0, 0.1, 1),
  isTurned: fc.boolean(),
  distance: fc.constantFrom(0, 300),
});

const scatter = (random, size) => [0, 1, 2].map(() => size * (2 * random() - 1));

/** A crowd in a room, from the slow to those that cross it in a step. */
function fill(name, { seed, isTurned, distance, ...collision }) {
  const random = generator(seed);
  const frame = {
    position: scatter(random, distance),
    axis: scatter(random, 1),
    degrees: isTurned ? 360 * random() : 0,
  };
  const states = Array.from({ length: 40 }, () => [
    plus(frame.position, scatter(random, 0.4)),
    scatter(random, 300 ** random()),
  ]);
  const { parts, grounds = [], outside } = ROOMS[name](random);
  const inWorld = (vector) => turned(vector, frame.axis, frame.degrees);
  const modules = grounds.map(([, { normal }, point]) => ({
    type: 'collision',
    ground: plus(frame.position, inWorld(point)),
    groundNormal: inWorld(normal),
    bounce: collision.bounce,
    friction: collision.friction,
  }));
  const scene = arena(states, { ...collision, settings: { acceleration: [0, -G, 0], modules } });
  const walls = parts.map((part) => mount(scene.colliders, ...part, frame));
  const worstEscape = ({ position, axis, degrees }) =>
    Math.max(...positions(scene.emitter).map((point) => outside(turned(minus(point, position), axis, -degrees))));
  return { ...scene, random, frame, walls, worstEscape, nextStep: () => 0.002 + 0.04 * random() ** 2 };
}

describe.each(Object.keys(ROOMS))('a closed room of %s', { timeout }, (name) => {
  it('keeps its particles, and adds no energy', () => {
    const law = (options) => {
      const { world, emitter, frame, nextStep, worstEscape } = fill(name, options);
      const energies = () =>
        velocities(emitter).map((v, i) => dot(v, v) / 2 + G * (emitter.particles.positionY[i] - frame.position[1] + 5));
      const first = energies();
      let least = first;
      for (let step = 0; step < 100; step++) {
        world.step(nextStep());
        const now = energies();
        // Float32 rounds a speed by a share of it, and a height by a share of the distance from the origin.
        const gains = now.map((energy, i) => energy - least[i] * (1 + 1e-4));
        expect(Math.max(...gains)).toBeLessThan(G * 1e-5 * (options.distance + 10));
        least = now.map((energy, i) => Math.min(energy, least[i]));
      }
      expect(worstEscape(frame)).toBeLessThan(1e-3);
    };
    fc.assert(fc.property(scenes, law), runs(4));
  });

  it('keeps them while colliders fly about in it, spin, and crush them into its walls', () => {
    const law = (options) => {
      const { world, colliders, random, frame, nextStep, worstEscape } = fill(name, options);
      const movers = [
        colliders.sphere({ radius: 0.8 }),
        colliders.box({ size: [2, 0.3, 1] }),
        colliders.capsule({ radius: 0.4, height: 2.5 }),
        colliders.mesh(crate([1, 1.5, 1])),
      ];
      for (const mover of movers) mover.moveTo(frame.position);
      for (let step = 0; step < 100; step++) {
        const pose = {
          position: plus(frame.position, scatter(random, 2.5)),
          axis: scatter(random, 1),
          degrees: 360 * random(),
        };
        if (random() < 0.3) movers[step % 4].setTransform(matrix(pose), 0.4 * random());
        world.step(nextStep());
      }
      expect(worstEscape(frame)).toBeLessThan(1e-3);
    };
    fc.assert(fc.property(scenes, law), runs(4));
  });
});

// A ground cannot move, and boxes that only touch come apart between two poses, since each centre goes in a straight line.
describe.each(Object.keys(ROOMS).filter((name) => !/boxes|ground/.test(name)))(
  'a closed room of %s',
  { timeout },
  (name) => {
    it('keeps its particles while it is shaken and turned', () => {
      const law = (options) => {
        const { world, walls, random, frame, nextStep, worstEscape } = fill(name, options);
        let pose = frame;
        for (let step = 0; step < 100; step++) {
          const dt = nextStep();
          pose = {
            ...pose,
            position: plus(pose.position, scatter(random, 10 * dt)),
            degrees: pose.degrees + 200 * dt * random(),
          };
          for (const wall of walls) wall.pose(pose, dt);
          world.step(dt);
        }
        expect(worstEscape(pose)).toBeLessThan(1e-3);
      };
      fc.assert(fc.property(scenes, law), runs(4));
    });
  },
);

/** Where a line first enters a convex solid that it starts outside, by search on its signed `gap`. */
function firstEntry(gap, from, way) {
  const gapAt = (distance) => gap(plus(from, times(way, distance)));
  if (gapAt(0) <= 0) return Infinity;
  let [low, high] = [0, 100];
  for (let round = 0; round < 60 && gapAt(high) > 0; round++) {
    const [a, b] = [low + (high - low) / 3, high - (high - low) / 3];
    if (gapAt(a) < gapAt(b)) high = b;
    else low = a;
  }
  if (gapAt(high) > 0) return Infinity;
  low = 0;
  for (let round = 0; round < 40; round++) {
    if (gapAt((low + high) / 2) > 0) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return high;
}

const convex = (options, gap) => [options, (from, way) => firstEntry(gap, from, way)];

/** Each gives a shape's options, and where a ray in the shape's own frame hits it. */
const TARGETS = {
  sphere: () => convex({ radius: 0.9 }, (point) => norm(point) - 0.9),
  box: () =>
    convex({ size: [1, 2, 3] }, (point) => Math.max(...point.map((part, axis) => Math.abs(part) - (axis + 1) / 2))),
  capsule: () => convex({ radius: 0.5, height: 3 }, ([x, y, z]) => norm([x, Math.max(Math.abs(y) - 1, 0), z]) - 0.5),
  plane: () => convex({}, ([, y]) => y),
  tileGrid: () =>
    convex({ tiles: [0, 0, 0, 1], columns: 2 }, ([x, y]) => Math.max(Math.abs(x - 1.5), Math.abs(y - 1.5)) - 0.5),
  mesh(random) {
    const mesh = cave(random, 0.7);
    return [mesh, (from, way) => firstCrossing(mesh, from, way)];
  },
  heightfield(random) {
    // A slope, so that each ray crosses it once, from above or from below.
    const rise = Math.round(8 * random()) / 8;
    const { heightfield, mesh } = sheet(2, 4, (x) => rise * x);
    return [
      heightfield,
      (from, way) => (dot(way, [-rise, 1, 0]) < 0 ? firstCrossing(mesh, minus(from, [2, 0, 2]), way) : Infinity),
    ];
  },
};

it('raycast finds what trying every collider finds', { timeout }, () => {
  let found = 0;
  const law = (seed) => {
    const random = generator(seed);
    const colliders = new Colliders(new ParticleWorld());
    const targets = [1, 2, 3]
      .flatMap(() => Object.keys(TARGETS))
      .map((shape, i) => {
        const [options, distanceTo] = TARGETS[shape](random);
        const pose = {
          position: scatter(random, 5),
          axis: scatter(random, 1),
          degrees: 360 * random(),
          scale: 0.5 + random(),
        };
        const layers = 1 + (i % 2);
        colliders[shape]({ ...options, id: 10 * i, layers, transform: matrix(pose) });
        const back = (vector) => turned(vector, pose.axis, -pose.degrees);
        const distance = (from, way) =>
          pose.scale * distanceTo(times(back(minus(from, pose.position)), 1 / pose.scale), back(way));
        return { collider: 10 * i + (shape === 'tileGrid' ? 3 : 0), layers, distance };
      });
    for (let ray = 0; ray < 20; ray++) {
      const [from, way] = [scatter(random, 6), unit(scatter(random, 1))];
      const options = { maxDistance: 30 * random(), layerMask: 1 + (ray % 3) };
      const [nearest] = targets
        .filter(({ layers }) => layers & options.layerMask)
        .map(({ collider, distance }) => ({ collider, distance: distance(from, way) }))
        .filter(({ distance }) => distance <= options.maxDistance)
        .sort((a, b) => a.distance - b.distance);
      const hit = colliders.raycast(from, times(way, 3), options);
      expect(hit?.collider).toBe(nearest?.collider);
      if (!hit) continue;
      found++;
      expectNear(
        [hit.distance, hit.point, norm(hit.normal)],
        [nearest.distance, plus(from, times(way, nearest.distance)), 1],
        1e-5,
      );
      expect(dot(hit.normal, way)).toBeLessThan(0);
    }
  };
  fc.assert(fc.property(seeds, law), runs(8));
  expect(found).toBeGreaterThan(20);
});
