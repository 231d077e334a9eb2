import { ParticleWorld, pointsFromImage } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectNear, matrix, positions, velocities } from '../modules/support.js';
import { column, refusal, single } from '../support.js';

const filled = (Type, length, each) => Type.from({ length }, (_, i) => each(i));
const colorsOf = (emitter) =>
  Array.from({ length: emitter.count }, (_, i) =>
    [...'RGBA'].map((channel) => emitter.particles[`color${channel}`][i]),
  );

function entries(count) {
  return {
    positions: filled(Float32Array, 3 * count, (i) => i),
    velocities: filled(Float64Array, 3 * count, (i) => -i),
    colors: filled(Float32Array, 4 * count, (i) => (i % 7) / 8),
    sizes: filled(Float32Array, count, (i) => i / 4),
    lifetimes: filled(Float32Array, count, (i) => i + 1),
    tags: filled(Uint32Array, count, (i) => 0xffff_ffff - i),
  };
}

function expectBorn(emitter, given) {
  expectNear(positions(emitter), given.positions, 0);
  expectNear(velocities(emitter), given.velocities, 0);
  expectNear(colorsOf(emitter), given.colors, 0);
  expectNear(column(emitter, 'size'), given.sizes, 0);
  expectNear(
    column(emitter, 'ageRate').map((rate) => 1 / rate),
    given.lifetimes,
    1e-3,
  );
  expectNear(column(emitter, 'tag'), given.tags, 0);
}

describe('emit with arrays', () => {
  it.each([1, 5, 256, 1031])('gives each of %d births its own entries', (count) => {
    const { emitter } = single({ capacity: 2000, color: '#f008', size: 7, speed: 3 });
    expect(emitter.emit(count, entries(count))).toBe(count);
    expectBorn(emitter, entries(count));
  });

  it('takes the first entries of longer arrays, and those that fit', () => {
    const { emitter } = single({ capacity: 300 });
    expect(emitter.emit(400, entries(500))).toBe(300);
    expectBorn(emitter, entries(300));
    expect(emitter.dropped).toBe(100);
  });

  it('mixes arrays with single values, and leaves later births alone', () => {
    const { emitter } = single({ capacity: 700, color: '#00f', size: 5 }, { transform: matrix({ scale: 2 }) });
    emitter.emit(600, { positions: entries(600).positions, color: '#f00', size: 3, lifetime: Infinity, tag: 9 });
    emitter.emit(1, { colors: Uint8ClampedArray.of(0, 255, 51, 255), lifetime: 4 });
    emitter.emit(1);
    const rows = colorsOf(emitter).map((color, i) => [
      color,
      ['size', 'ageRate', 'tag'].map((name) => emitter.particles[name][i]),
    ]);
    expectNear(rows, [Array(600).fill([1, 0, 0, 1, 6, 0, 9]), [0, 1, 0.2, 1, 10, 0.25, 0], [0, 0, 1, 1, 10, 1, 0]]);
  });

  it('draws its colours, though the emitter has only one of its own', () => {
    const { emitter } = single({ modules: [{ type: 'colorOverLife' }] });
    emitter.emit(1, { color: [0, 1, 0] });
    expect([...emitter.instances().color.subarray(0, 4)]).toEqual([0, 255, 0, 255]);
  });

  it('copies the arrays when it must wait for the step', () => {
    const given = entries(300);
    const update = ({ emitter }) => {
      expect(emitter.emit(300, given)).toBe(300);
      for (const array of Object.values(given)) array.fill(0);
    };
    const { world, emitter } = single(
      { modules: [{ type: 'my.feed' }] },
      { world: { modules: [{ type: 'my.feed', update }] } },
    );
    world.step(0.1);
    expectBorn(emitter, entries(300));
  });

  it.each([
    [{ positions: new Float32Array(3) }, 'positions'],
    [{ positions: new Float32Array(8) }, 'positions'],
    [{ velocities: 'abcdef' }, 'velocities'],
    [{ velocities: Float32Array.of(0, 0, 0, 0, Number.NaN, 0) }, 'velocities[4]'],
    [{ colors: new Float32Array(6) }, 'colors'],
    [{ colors: new Float32Array(8).fill(255) }, 'colors[0]'],
    [{ sizes: null }, 'sizes'],
    [{ sizes: new BigInt64Array(2) }, 'sizes[0]'],
    [{ lifetimes: [1, -1] }, 'lifetimes[1]'],
    [{ tags: Float32Array.of(1, 0.5) }, 'tags[1]'],
    [{ tag: 1, tags: [1, 2] }, 'tags'],
    [{ color: 'red' }, 'color'],
    [{ color: [1, 2, 0] }, 'color[1]'],
    [{ size: -1 }, 'size'],
    [{ lifetime: '1' }, 'lifetime'],
  ])('refuses %o, and changes nothing', (options, path) => {
    const { world, emitter } = single({});
    const before = world.hash();
    expect(refusal(() => emitter.emit(2, { ...options, direction: [1, 0, 0] })).path).toBe(path);
    expect(world.hash()).toBe(before);
  });
});

describe('pointsFromImage', () => {
  const data = Uint8ClampedArray.from([255, 0, 0, 255, 9, 9, 9, 0, 9, 9, 9, 100, 0, 51, 255, 204]);
  const image = { width: 2, height: 2, data };

  it('gives the opaque pixels, upright and centred, for emit', () => {
    const points = pointsFromImage(image, { width: 4, position: [10, 0, 3] });
    const { emitter } = single({});
    emitter.emit(points.count, points);
    expectNear([positions(emitter), colorsOf(emitter)], [9, 1, 3, 11, -1, 3, 1, 0, 0, 1, 0, 0.2, 1, 0.8]);
  });

  it('takes a step, a threshold and a downward Y', () => {
    expect([...pointsFromImage(image, { step: 2, yDown: true }).positions]).toEqual([-0.5, -0.5, 0]);
    expect(pointsFromImage(image, { threshold: 0 }).count).toBe(3);
  });

  it('refuses what is not an image', () => {
    expect(refusal(() => pointsFromImage({ ...image, width: 3 })).path).toBe('image.data.length');
    expect(refusal(() => pointsFromImage()).path).toBe('image');
    expect(refusal(() => pointsFromImage(image, { stpe: 2 })).message).toMatch(/step/);
  });
});

describe("a burst's count", () => {
  function counts(count) {
    const bursts = [{ count, cycles: 'forever', interval: 1 }];
    const { world, emitter, warnings } = single({ bursts, duration: 600, lifetime: 0.75 });
    const seen = [];
    emitter.on('birth', (births) => seen.push(births.count));
    for (let i = 0; i < 1200; i++) world.step(0.5);
    expect(warnings).toEqual([]);
    return seen;
  }

  it('takes each whole number of a range equally often', () => {
    const seen = counts({ min: 3, max: 5 });
    expect(new Set(seen)).toEqual(new Set([3, 4, 5]));
    for (const count of [3, 4, 5])
      expect(Math.abs(seen.filter((each) => each === count).length - 200)).toBeLessThan(45);
  });

  it('follows a curve over the loop', () => {
    expect(
      counts([
        [0, 1],
        [1, 601],
      ]),
    ).toEqual(Array.from({ length: 600 }, (_, i) => i + 1));
  });

  it('must be whole', () => {
    const emitters = [{ bursts: [{ count: { min: 1.5, max: 2 } }] }];
    expect(refusal(() => new ParticleWorld().add({ emitters })).path).toBe('emitters[0].bursts[0].count.min');
  });
});
