import fc from 'fast-check';
import { ParticleWorld, parseEffect } from 'motes';
import { expect, it } from 'vitest';
import { definition, dt, matrix, mostly, plugin } from './arbitraries.js';
import { runs, timeout } from './settings.js';

const FLOATS =
  'positionX positionY positionZ velocityX velocityY velocityZ age ageRate size colorR colorG colorB colorA rotation angularVelocity seed'.split(
    ' ',
  );

const frames = fc.array(fc.tuple(dt, mostly(fc.constant(undefined), matrix, 3)), { minLength: 4, maxLength: 12 });

function added(source) {
  const world = new ParticleWorld({ modules: [plugin], maxBytes: 8 << 20, onWarning() {} });
  try {
    return world.add(source);
  } catch (error) {
    fc.pre(error.code !== 'limit');
    throw error;
  }
}

function play(effect, [seconds, transform]) {
  if (transform) effect.setTransform(transform);
  effect.world.step(seconds);
}

function faultsOf(emitter) {
  const { count, capacity, particles } = emitter;
  const { positionSize, rotation, frame } = emitter.instances();
  const arrays = {
    ...Object.fromEntries(FLOATS.map((name) => [name, particles[name].subarray(0, count)])),
    positionSize: positionSize.subarray(0, 4 * count),
    instanceRotation: rotation.subarray(0, count),
    frame: frame.subarray(0, count),
  };
  const faults = Object.keys(arrays).filter((name) => !arrays[name].every(Number.isFinite));
  if (!(count >= 0 && count <= capacity)) faults.push('count');
  if (new Set(particles.id.subarray(0, count)).size < count && emitter.dropped < 2 ** 31) faults.push('id');
  return faults;
}

it('a valid effect stays finite and within its capacity', { timeout }, () => {
  let particles = 0;
  fc.assert(
    fc.property(definition, frames, (source, steps) => {
      const effect = added(source);
      for (const step of steps) {
        play(effect, step);
        expect(effect.emitters.flatMap(faultsOf)).toEqual([]);
      }
      particles += effect.world.particleCount;
    }),
    runs(300),
  );
  expect(particles).toBeGreaterThan(10_000);
});

it('a valid effect comes back from toJSON and its text as it was, and plays the same', { timeout }, () => {
  fc.assert(
    fc.property(definition, frames, (source, steps) => {
      const effect = added(source);
      const saved = parseEffect(JSON.stringify(effect), { modules: [plugin] });
      expect(saved).toEqual(source);
      const again = added(saved);
      for (const step of steps) for (const each of [effect, again]) play(each, step);
      expect(again.world.hash()).toBe(effect.world.hash());
    }),
    runs(100),
  );
});
