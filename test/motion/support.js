import { expect } from 'vitest';

export const ONE = [{ count: 1 }];

export const scaled = (x, y = x, z = x, [tx, ty, tz] = [0, 0, 0]) => [
  x,
  0,
  0,
  0,
  0,
  y,
  0,
  0,
  0,
  0,
  z,
  0,
  tx,
  ty,
  tz,
  1,
];

export function play(world, frames, hz = 60, before = () => {}) {
  for (let frame = 1; frame <= frames; frame++) {
    before(frame / hz);
    world.update(1 / hz);
  }
}

export function expectNear(actual, right, within) {
  const [actuals, rights] = [actual, right].map((values) => (typeof values === 'number' ? [values] : [...values]));
  expect(actuals.length).toBe(rights.length);
  const worst = actuals.reduce((most, value, i) => Math.max(most, Math.abs(value - rights[i])), 0);
  expect(worst, `${actuals.slice(0, 6)} against ${rights.slice(0, 6)}`).toBeLessThanOrEqual(within);
}

export const positionOf = ({ particles }) => [particles.positionX[0], particles.positionY[0], particles.positionZ[0]];
