import { describe, expect, it } from 'vitest';
import { single } from '../support.js';
import { expectNear, expectUniform, generator, positions } from './support.js';

const COUNT = 40000;
const DEFAULTS = { radius: { min: 0, max: 150 }, ellipseA: 25, ellipseB: 15, deltaAngle: 4, falloff: 1 };

function stars(fields, dimensions = 3, count = COUNT) {
  const { emitter } = single({ capacity: count, modules: [{ type: 'galaxy', ...fields }] }, { dimensions });
  emitter.emit(count);
  return positions(emitter);
}

/** The recipe in the manual, one star at a time. */
function referenceStar({ radius, ellipseA, ellipseB, deltaAngle, falloff }, random) {
  const r = (radius.min + (radius.max - radius.min) * random()) * (1 - (1 - random()) * falloff);
  const [a, b] = [ellipseA * r, ellipseB * r];
  const sign = random() < 0.5 ? -1 : 1;
  let x = a * (2 * random() - 1);
  let y = sign * b * Math.sqrt(1 - (x / a) ** 2);
  if (random() < 0.5) {
    y = b * (2 * random() - 1);
    x = sign * a * Math.sqrt(1 - (y / b) ** 2);
  }
  const angle = (deltaAngle * r * Math.PI) / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** How many standard deviations the chi-squared of two samples' polar histograms lies above what chance gives. */
function difference(first, second) {
  const bins = new Map();
  for (const [side, points] of [first, second].entries()) {
    for (const [x, y] of points) {
      const key = 100 * Math.floor(Math.sqrt(Math.hypot(x, y)) / 2) + Math.floor((Math.atan2(y, x) * 12) / Math.PI);
      if (!bins.has(key)) bins.set(key, [0, 0]);
      bins.get(key)[side]++;
    }
  }
  const chiSquared = [...bins.values()].reduce((sum, [a, b]) => sum + (a - b) ** 2 / (a + b), 0);
  return (chiSquared - bins.size) / Math.sqrt(2 * bins.size);
}

describe('galaxy', () => {
  it.each([
    [{}, 3],
    [{}, 2],
    [{ radius: { min: 100, max: 150 }, falloff: 0 }, 3],
    [{ ellipseA: 8, ellipseB: 30, deltaAngle: -2.5, falloff: 1.6 }, 3],
  ])(
    'with %j in %d dimensions is spread as the scalar recipe is, and not as its mirror image',
    (fields, dimensions) => {
      const random = generator(2);
      const reference = Array.from({ length: COUNT }, () => referenceStar({ ...DEFAULTS, ...fields }, random));
      const disc = stars(fields, dimensions).map(([x, y, z]) => [x, dimensions === 2 ? y : z]);
      expect(difference(disc, reference)).toBeLessThan(4);
      expect(
        difference(
          disc.map(([x, y]) => [x, -y]),
          reference,
        ),
      ).toBeGreaterThan(12);
    },
  );

  it('puts the stars of one radius on one turned ellipse around the centre, at any height in the disc', () => {
    const points = stars({ radius: 10, falloff: 0, center: [1, 2, 3] }, 3, 2000);
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((40 * Math.PI) / 180));
    const level = ([x, , z]) =>
      Math.hypot(((x - 1) * cos + (z - 3) * sin) / 250, ((z - 3) * cos - (x - 1) * sin) / 150);
    expectNear(
      points.map(level),
      points.map(() => 1),
    );
    expectUniform(points.map(([, y]) => (y - 2 + 70) / 140));
  });

  it('is flat in two dimensions', () => {
    expectNear(stars({ radius: 0, center: [1, 2, 3] }, 2, 5), Array(5).fill([1, 2, 0]), 0);
  });

  it.each([{ radius: 0 }, { ellipseA: 0 }, { ellipseB: 0 }, { falloff: 3 }])('stays finite with %j', (fields) => {
    expect(stars(fields, 3, 1000).flat().every(Number.isFinite)).toBe(true);
  });
});
