import { ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { single } from '../support.js';
import { expectNear, expectUniform, living, range } from './reference.js';

function born(settings, count = 4001, options = undefined) {
  const { emitter } = single({ capacity: count, ...settings }, options);
  emitter.emit(count);
  return living(emitter);
}

const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);
const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

test('with no settings, a particle is white, still, of size 1, and lives for a second', () => {
  expect(born({}, 1)[0]).toMatchObject({
    id: 0,
    tag: 0,
    position: [0, 0, 0],
    color: [1, 1, 1, 1],
    seconds: 0,
    lifetime: 1,
    size: 1,
    rotation: 0,
    angularVelocity: 0,
  });
  expectNear(born({}, 1)[0].velocity, [0, 0, 0], 0);
});

test('ranges are uniform, independent of each other, and in radians where they are angles', () => {
  const between = (min, max) => ({ min, max });
  const particles = born({
    lifetime: between(1, 3),
    speed: between(-2, 2),
    size: between(0, 10),
    rotation: between(0, 90),
    angularVelocity: between(-180, 180),
    color: between([0, 1, 0, 0.5], '#f00'),
  });
  const shares = [
    (p) => (p.lifetime - 1) / 2,
    (p) => (p.velocity[1] + 2) / 4,
    (p) => p.size / 10,
    (p) => p.rotation / (Math.PI / 2),
    (p) => (p.angularVelocity / Math.PI + 1) / 2,
    (p) => p.color[0],
    (p) => p.seed,
  ].map((share) => particles.map(share));
  for (const [i, each] of shares.entries()) {
    expectUniform(each);
    // The sum of two independent uniform numbers, modulo 1, is uniform; so is their difference.
    for (const other of shares.slice(0, i)) expectUniform(each.map((share, at) => (share - other[at] + 1) % 1));
  }
  expectNear(
    particles.map(({ color }) => color),
    particles.map(({ color: [red] }) => [red, 1 - red, 0, 0.5 + red / 2]),
  );
});

test('a curve is read at the place in the loop of each birth', () => {
  const ramp = (from, to) => range(2, (t) => [t, t ? to : from]);
  const { world, emitter } = single({ rate: 7, duration: 2, delay: 1, size: ramp(0, 8), lifetime: ramp(10, 20) });
  world.step(4.9);
  const places = range(27, (i) => ((i % 14) + 1) / 14);
  expectNear(
    living(emitter).map(({ size, lifetime }) => [size, lifetime]),
    places.map((t) => [8 * t, 10 + 10 * t]),
  );
});

test.each([
  ['#f80', [1, 136 / 255, 0, 1]],
  ['#F808', [1, 136 / 255, 0, 136 / 255]],
  ['#3080ff', [48 / 255, 128 / 255, 1, 1]],
  ['#3080ff00', [48 / 255, 128 / 255, 1, 0]],
  [
    [0.2, 0.4, 0.6],
    [0.2, 0.4, 0.6, 1],
  ],
])('the colour %j reaches particles and instances', (color, rgba) => {
  const { emitter } = single({ color });
  emitter.emit(1);
  expect([...emitter.instances().color.subarray(0, 4)]).toEqual(rgba.map((part) => Math.round(255 * part)));
  expectNear(living(emitter)[0].color, rgba, 1e-7);
});

test('a starting gradient is sampled at random', () => {
  const gradient = range(2, (t) => [t, [t, 0, 1 - t]]);
  expectUniform(born({ color: { gradient } }).map(({ color }) => color[0]));
});

describe('direction and spread', () => {
  test.each([
    [[0, 1, 0], 25],
    [[0, 0, -1], 90],
    [[0, 0, 5], 180],
    [[1, -2, 0.5], 3],
  ])('fill the cone about %j of %i degrees uniformly', (direction, spread) => {
    const axis = unit(direction);
    const side = unit(cross(axis, [1, 1, 1]));
    const velocities = born({ direction, spread, speed: 3 }).map(({ velocity }) => velocity);
    expectNear(
      velocities.map((velocity) => Math.hypot(...velocity)),
      velocities.map(() => 3),
      1e-4,
    );
    expectUniform(velocities.map((v) => (1 - dot(unit(v), axis)) / (1 - Math.cos((spread * Math.PI) / 180))));
    expectUniform(velocities.map((v) => Math.atan2(dot(v, side), dot(v, cross(axis, side))) / (2 * Math.PI) + 0.5));
  });

  test('make a uniform fan in two dimensions, and z stays 0', () => {
    const settings = { direction: [1, 1], spread: 40, speed: 2, acceleration: [0, 0, 9], drag: 1, followWind: true };
    const { world, emitter } = single(settings, { dimensions: 2 });
    world.wind = [0, 0, 5];
    emitter.emit(1000);
    world.step(0.1);
    const particles = living(emitter);
    expectUniform(particles.map(({ velocity: [x, y] }) => ((Math.atan2(y, x) * 180) / Math.PI - 5) / 80));
    expect(particles.every(({ position, velocity }) => position[2] === 0 && velocity[2] === 0)).toBe(true);
  });

  test("outward is away from the shape's centre, and any way from the centre itself", () => {
    const outward = { direction: 'outward', speed: 2, position: [5, 0, 0] };
    for (const { position, velocity } of born({ ...outward, modules: [{ type: 'sphere' }] }, 99)) {
      const [x, y, z] = position;
      expectNear(
        velocity,
        unit([x - 5, y, z]).map((part) => 2 * part),
        1e-4,
      );
    }
    const velocities = born(outward).map(({ velocity }) => velocity);
    for (const axis of range(3)) expectUniform(velocities.map((velocity) => (velocity[axis] + 2) / 4));
  });
});

describe('seeds', () => {
  const definition = { emitters: [{}, {}, { seed: 5 }] };
  const drawn = (effect) =>
    effect.emitters.map((emitter) => {
      emitter.emit(4);
      return living(emitter)
        .map(({ seed }) => seed)
        .join();
    });

  test("differ by effect, by emitter and by the world's seed, unless they are given", () => {
    const world = new ParticleWorld();
    const runs = [world, world, new ParticleWorld({ seed: 0.5 })].map((each) => drawn(each.add(definition)));
    expect(new Set(runs.flatMap((each) => each.slice(0, 2))).size).toBe(6);
    expect(new Set(runs.map(([, , fixed]) => fixed)).size).toBe(1);
    expect(drawn(new ParticleWorld().add(definition))).toEqual(runs[0]);
  });

  test('that were derived can be given back', () => {
    const effect = new ParticleWorld({ seed: 9 }).add(definition);
    const expected = drawn(effect);
    expect(drawn(new ParticleWorld().add(definition, { seed: effect.seed }))).toEqual(expected);
    const { seed } = effect.emitters[1].settings;
    expect(drawn(new ParticleWorld().add({ emitters: [{ seed }] }))).toEqual([expected[1]]);
  });
});
