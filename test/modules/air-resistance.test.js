import { describe, expect, it } from 'vitest';
import { expectNear, holding, matrix, minus, norm, plus, positions, times, velocities } from './support.js';

const G = 9.81;

function shoot(velocity, coefficient, settings, options) {
  const modules = [{ type: 'airResistance', coefficient }];
  return holding([[[0, 0, 0], velocity]], { acceleration: [0, -G, 0], modules, ...settings }, options);
}

function play({ world }, seconds, hz) {
  for (let i = 0; i < Math.round(seconds * hz); i++) world.step(1 / hz);
}

function rungeKutta(velocity, coefficientAt, wind, seconds, h = 1e-4) {
  const slope = (state, t) => {
    const u = minus(state.slice(3), wind);
    return [...state.slice(3), ...plus([0, -G, 0], times(u, -coefficientAt(t) * norm(u)))];
  };
  let state = [0, 0, 0, ...velocity];
  for (let i = 0; i < Math.round(seconds / h); i++) {
    const a = slope(state, i * h);
    const b = slope(plus(state, times(a, h / 2)), (i + 0.5) * h);
    const c = slope(plus(state, times(b, h / 2)), (i + 0.5) * h);
    const d = slope(plus(state, times(c, h)), (i + 1) * h);
    state = plus(state, times(plus(plus(a, d), times(plus(b, c), 2)), h / 6));
  }
  return [state.slice(0, 3), state.slice(3)];
}

describe('airResistance', () => {
  it.each([2, 30, 240])('reaches the terminal speed at %d Hz', (hz) => {
    for (const c of [0.05, 2, 5000]) {
      const scene = shoot([0, 0, 0], c);
      play(scene, 12, hz);
      expect(velocities(scene.emitter)[0][1] / -Math.sqrt(G / c)).toBeCloseTo(1, 2);
    }
  });

  it.each([30, 60, 240])('takes a vertical shot to its height at %d Hz', (hz) => {
    for (const [speed, c] of [
      [30, 0.02],
      [40, 0.5],
      [50, 2],
    ]) {
      const scene = shoot([0, speed, 0], c);
      let top = 0;
      for (let i = 0; i < 3 * hz; i++) {
        scene.world.step(1 / hz);
        top = Math.max(top, scene.emitter.particles.positionY[0]);
      }
      const height = Math.log(1 + (c * speed * speed) / G) / (2 * c);
      expect(Math.abs(top / height - 1)).toBeLessThan(hz < 60 ? 0.01 : 0.005);
    }
  });

  it.each([0.005, 0.1, 1, 5])('follows a slanting shot in a cross-wind, with a coefficient of %d', (c) => {
    const scene = shoot([30, 25, 0], c, { followWind: true });
    scene.world.wind = [-2, 0, 7];
    play(scene, 2, 60);
    const [position, velocity] = rungeKutta([30, 25, 0], () => c, [-2, 0, 7], 2);
    expectNear(positions(scene.emitter), position, 0.002 * norm(position));
    expectNear(velocities(scene.emitter), velocity, 0.002 * norm(velocity));
  });

  it('follows a coefficient that changes with age', () => {
    const curve = [
      [0, 0],
      [1, 1],
    ];
    const scene = shoot([20, 10, 0], curve, { lifetime: 2 });
    play(scene, 1, 60);
    const [position] = rungeKutta([20, 10, 0], (t) => t / 2, [0, 0, 0], 1);
    expectNear(positions(scene.emitter), position, 0.002 * norm(position));
  });

  it('never turns a particle round, however long the step', () => {
    const scene = shoot([1000, 0, 0], 100, { acceleration: [0, 0, 0] });
    scene.world.step(5);
    const [[speed]] = velocities(scene.emitter);
    expect(speed).toBeGreaterThan(0);
    expect(speed).toBeLessThan(0.01);
  });

  it('slows a scaled effect in proportion', () => {
    const scene = shoot([30, 0, 0], 0.5, { acceleration: [0, 0, 0] }, { transform: matrix({ scale: [-3, 3, 3] }) });
    play(scene, 1, 60);
    expectNear(positions(scene.emitter), [(3 * Math.log(1 + 0.5 * 10)) / 0.5, 0, 0], 0.01);
  });

  it('lets particles come to rest on a ground', () => {
    const modules = [
      { type: 'airResistance', coefficient: 1 },
      { type: 'collision', ground: -1, radiusScale: 0 },
    ];
    const scene = shoot([0, 0, 0], 1, { modules });
    play(scene, 5, 30);
    expectNear([positions(scene.emitter), velocities(scene.emitter)], [0, -1, 0, 0, 0, 0], 0.005);
  });
});
