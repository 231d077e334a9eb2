// Plain float64 versions of what the manual says, written without looking at the kernels.
import { expect } from 'vitest';

export function stepMotion(state, { acceleration = [0, 0, 0], drag = 0, wind = [0, 0, 0] }, dt) {
  const k = 2 ** (-drag * dt);
  return {
    position: state.position.map((p, i) => p + state.velocity[i] * dt + (acceleration[i] * dt * dt) / 2),
    velocity: state.velocity.map((v, i) => wind[i] + (v + acceleration[i] * dt - wind[i]) * k),
  };
}

export function fly(start, forces, steps, dt) {
  let state = start;
  for (let step = 0; step < steps; step++) state = stepMotion(state, forces, dt);
  return state;
}

/** A column-major matrix: scale, then a turn in degrees about a unit axis, then a move. */
export function matrix({ at = [0, 0, 0], turn = 0, axis = [0, 0, 1], scale = 1 } = {}) {
  const [sin, cos] = [Math.sin((turn * Math.PI) / 180), Math.cos((turn * Math.PI) / 180)];
  const [x, y, z] = axis;
  const crosses = [
    [0, z, -y],
    [-z, 0, x],
    [y, -x, 0],
  ];
  const columns = crosses.map((cross, c) =>
    cross.map((part, r) => (scale[c] ?? scale) * (cos * (r === c) + sin * part + (1 - cos) * axis[r] * axis[c])),
  );
  return [...columns.flatMap((each) => [...each, 0]), ...at, 1];
}

export const mapVector = (m, [x, y, z]) => [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z);
export const mapPoint = (m, point) => mapVector(m, point).map((part, row) => part + m[12 + row]);

/** The living as objects, in order of birth. */
export function living({ particles: p, count }) {
  return Array.from({ length: count }, (_, i) => ({
    id: p.id[i],
    tag: p.tag[i],
    position: [p.positionX[i], p.positionY[i], p.positionZ[i]],
    velocity: [p.velocityX[i], p.velocityY[i], p.velocityZ[i]],
    color: [p.colorR[i], p.colorG[i], p.colorB[i], p.colorA[i]],
    seconds: p.age[i] / p.ageRate[i],
    lifetime: 1 / p.ageRate[i],
    size: p.size[i],
    rotation: p.rotation[i],
    angularVelocity: p.angularVelocity[i],
    seed: p.seed[i],
  })).sort((a, b) => a.id - b.id);
}

/** Within `tolerance`, which is relative for expected values above 1. Takes numbers or nested lists. */
export function expectNear(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [[actual].flat(3), [expected].flat(3)];
  expect(got).toHaveLength(wanted.length);
  const at = wanted.findIndex((value, i) => !(Math.abs(got[i] - value) <= tolerance * Math.max(1, Math.abs(value))));
  if (at >= 0) expect.fail(`number ${at} of ${got.length} is ${got[at]}, not ${wanted[at]} ± ${tolerance}`);
}

/** Kolmogorov–Smirnov against the uniform distribution on [0, 1], at the 0.1% level. */
export function expectUniform(shares) {
  const sorted = Float64Array.from(shares).sort();
  const gap = sorted.reduce((most, share, i) => Math.max(most, Math.abs(share - (i + 0.5) / sorted.length)), 0);
  expect(gap).toBeLessThan(1.95 / Math.sqrt(sorted.length));
}

export const range = (length, value = (i) => i) => Array.from({ length }, (_, i) => value(i));
