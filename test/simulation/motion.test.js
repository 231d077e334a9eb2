import { describe, expect, test } from 'vitest';
import { column, run, single } from '../support.js';
import { expectNear, fly, living, stepMotion } from './reference.js';

const FOREVER = { lifetime: 'forever' };
const SPRAY = { ...FOREVER, speed: { min: 1, max: 20 }, spread: 180, modules: [{ type: 'sphere', radius: 5 }] };

describe('the motion step', () => {
  test.each([1, 2, 3, 5, 511, 513, 1027])('gives the worked case for each of %i particles', (count) => {
    const { world, emitter } = single({ ...FOREVER, capacity: count, acceleration: [0, -9.81, 0], drag: 1.5 });
    emitter.emit(count, { velocity: [10, 20, 0] });
    run(world, 120);
    expect(emitter.count).toBe(count);
    for (const { position, velocity } of living(emitter)) {
      expectNear([position, velocity], [8.48885, 6.047, 0, 1.25, -5.6845, 0], 2e-5);
    }
  });

  test.each([
    { acceleration: [1, -9.81, 3] },
    { drag: 3 },
    { drag: 1e-6, acceleration: [0, -1, 0] },
    { drag: -1.5, acceleration: [2, 0, -1] },
    { drag: 500, acceleration: [0, -9.81, 0], wind: [1, 0, 0] },
    { drag: 2, acceleration: [0, -9.81, 0], wind: [6, 0, -2] },
  ])('follows float64 over uneven steps with %j', (forces) => {
    const { wind, ...settings } = forces;
    const { world, emitter } = single({ ...SPRAY, ...settings, followWind: wind !== undefined });
    world.wind = wind ?? [50, 50, 50];
    emitter.emit(517);
    let expected = living(emitter);
    for (let step = 0; step < 60; step++) {
      const dt = 0.001 + (step % 7) / 200;
      world.step(dt);
      expected = expected.map((state) => stepMotion(state, forces, dt));
    }
    const motionOf = ({ position, velocity }) => [position, velocity];
    expectNear(living(emitter).map(motionOf), expected.map(motionOf), 1e-4);
  });

  test('moves a newborn for the rest of its step only', () => {
    const forces = { acceleration: [0, -10, 0], drag: 2, wind: [3, 0, 0] };
    const { wind, ...settings } = forces;
    const { world, emitter } = single({ ...settings, rate: 70, speed: 4, followWind: true, angularVelocity: 90 });
    world.wind = wind;
    world.step(0.11);
    expect(emitter.count).toBe(7);
    for (const { id, position, velocity, seconds, rotation } of living(emitter)) {
      const left = 0.11 - (id + 1) / 70;
      const expected = fly({ position: [0, 0, 0], velocity: [0, 4, 0] }, forces, 1, left);
      expectNear([position, velocity], [expected.position, expected.velocity]);
      expectNear([seconds, rotation], [left, (left * Math.PI) / 2]);
    }
  });

  test.each([[Array(30).fill(1 / 30)], [Array(60).fill(1 / 60)], [Array(144).fill(1 / 144)], [[0.3, 0.001, 0.699]]])(
    'leaves the same velocity after a second of drag, however it is cut (%#)',
    (steps) => {
      const { world, emitter } = single({ ...FOREVER, drag: 2 });
      emitter.emit(1, { velocity: [40, 0, 0] });
      for (const dt of steps) world.step(dt);
      expectNear(emitter.particles.velocityX[0], 10, 2e-5);
    },
  );

  test.each([1 / 60, 10, 1e6, 1e300])('saturates under negative drag, with steps of %f', (dt) => {
    const { world, emitter } = single({ ...FOREVER, drag: -200, acceleration: [0, -1, 0], followWind: true });
    emitter.emit(3, { velocity: [1, 0, 0] });
    run(world, 200, dt);
    for (const { position, velocity } of living(emitter)) {
      expect([...position, ...velocity].every(Number.isFinite)).toBe(true);
      expect(velocity[0]).toBeGreaterThan(1e15);
      expect(velocity[1]).toBeLessThan(-1e15);
      expect(velocity[2]).toBe(0);
    }
  });

  test('takes a decaying velocity to exactly 0, never through a subnormal', () => {
    const { world, emitter } = single({ ...FOREVER, drag: 30 });
    emitter.emit(1, { velocity: [-1, 0, 0] });
    for (let step = 0; step < 400; step++) {
      world.step(1 / 60);
      const speed = Math.abs(emitter.particles.velocityX[0]);
      expect(speed === 0 || speed >= 2 ** -126).toBe(true);
    }
    expect(emitter.particles.velocityX[0]).toBe(0);
  });

  test.each([1000, -1000])('wraps a spin of %i degrees a second by whole turns', (angularVelocity) => {
    const { world, emitter } = single({ ...FOREVER, rotation: 30, angularVelocity });
    emitter.emit(1);
    run(world, 600);
    const [angle] = column(emitter, 'rotation');
    const unwrapped = ((30 + 10 * angularVelocity) * Math.PI) / 180;
    expect(Math.abs(angle)).toBeLessThanOrEqual(2 * Math.PI);
    expectNear([Math.cos(angle), Math.sin(angle)], [Math.cos(unwrapped), Math.sin(unwrapped)], 1e-3);
  });
});

describe('death', () => {
  test('comes within a step of each lifetime, and the others keep their own values', () => {
    const { world, emitter } = single({
      lifetime: { min: 0.1, max: 1 },
      size: { min: 1, max: 2 },
      color: { min: '#000', max: '#fff' },
    });
    emitter.emit(1001);
    const born = living(emitter);
    for (let step = 1; step <= 62; step++) {
      world.step(1 / 60);
      const now = new Map(living(emitter).map((particle) => [particle.id, particle]));
      const wrong = born.filter(({ id, lifetime, size, seed, color }) => {
        const it = now.get(id);
        if (!it) return lifetime > step / 60 + 1e-4;
        return lifetime < step / 60 - 1e-4 || it.size !== size || it.seed !== seed || it.color[1] !== color[1];
      });
      expect(wrong).toEqual([]);
    }
    expect(emitter.count).toBe(0);
  });

  test('by kill() waits for the end of the step, also for the immortal', () => {
    const { world, emitter } = single(FOREVER);
    emitter.emit(6);
    for (const i of [0, 5, 2, 2]) emitter.particles.kill(i);
    expect(emitter.count).toBe(6);
    world.step(1 / 60);
    expect(living(emitter).map(({ id }) => id)).toEqual([1, 3, 4]);
  });

  test.each(['positionX', 'velocityY', 'age', 'ageRate', 'size', 'colorA', 'rotation', 'angularVelocity', 'seed'])(
    'a NaN written to %s reaches no other particle',
    (attribute) => {
      const [clean, dirty] = [false, true].map((spoil) => {
        const { world, emitter } = single({
          ...SPRAY,
          lifetime: 5,
          drag: 1,
          modules: [{ type: 'noise' }, { type: 'collision', ground: -1 }, { type: 'sizeOverLife' }],
        });
        emitter.emit(11);
        if (spoil) emitter.particles[attribute][5] = Number.NaN;
        run(world, 30);
        emitter.instances({ sortFrom: [0, 0, 9] });
        return living(emitter).filter(({ id }) => id !== 5);
      });
      expect(dirty).toHaveLength(10);
      expect(dirty).toEqual(clean);
    },
  );
});
