import { ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectIndependentUniforms, expectNear, expectUniform, positions, velocities } from './support.js';

function born(fields, dimensions = 3) {
  const settings = { capacity: 4000, direction: 'outward', speed: 1, modules: [{ type: 'cone', ...fields }] };
  const [emitter] = new ParticleWorld({ seed: 1 }).add({ dimensions, emitters: [settings] }).emitters;
  emitter.emit(4000);
  return { points: positions(emitter), ways: velocities(emitter) };
}

const leanOf = ([x, y, z]) => (Math.atan2(Math.hypot(x, z), y) * 180) / Math.PI;

describe('cone', () => {
  it('fills its base evenly, within the arc', () => {
    const { points } = born({ radius: 2, innerRadius: 1, arc: 90 });
    expect(points.every(([, y]) => y === 0)).toBe(true);
    expectIndependentUniforms(points.map(([x, , z]) => [(x * x + z * z - 1) / 3, Math.atan2(z, x) / (Math.PI / 2)]));
  });

  it('launches every particle away from one apex', () => {
    const { points, ways } = born({ radius: 2, angle: 30 });
    const depth = 2 / Math.tan(Math.PI / 6);
    expectNear(
      ways,
      points.map(([x, , z]) => [x, depth, z].map((part) => part / Math.hypot(x, depth, z))),
    );
  });

  it('still opens by its angle with no radius', () => {
    const leans = born({ radius: 0, angle: 40 }).ways.map(leanOf);
    expectNear(Math.max(...leans), 40, 0.1);
    expect(Math.min(...leans)).toBeLessThan(3);
  });

  it('spreads births along its length', () => {
    const { points, ways } = born({ radius: 1, innerRadius: 1, angle: 60, length: 4 });
    expectNear(
      ways.map(leanOf),
      ways.map(() => 60),
      0.01,
    );
    expectNear(
      points.map(([x, , z]) => Math.hypot(x, z)),
      points.map(([, y]) => 1 + y * Math.sqrt(3)),
    );
    expectUniform(points.map(([, y]) => y / 2));
  });

  it('is a fan in two dimensions', () => {
    const { points, ways } = born({ radius: 2, angle: 45 }, 2);
    expectUniform(points.map(([x]) => (x + 2) / 4));
    expectNear(
      ways,
      points.map(([x]) => [x / Math.hypot(x, 2), 2 / Math.hypot(x, 2), 0]),
    );
  });
});
