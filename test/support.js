import { MotesError, ParticleWorld } from 'motes';
import { expect } from 'vitest';

/** A world with one effect of one emitter. Its warnings are collected, not printed. */
export function single(settings, { world: worldOptions, dimensions, ...addOptions } = {}) {
  const warnings = [];
  const world = new ParticleWorld({ onWarning: (warning) => warnings.push(warning), ...worldOptions });
  const effect = world.add({ dimensions, emitters: [settings] }, { seed: 1, ...addOptions });
  return { world, effect, emitter: effect.emitters[0], warnings };
}

export function run(world, steps, dt = 1 / 60) {
  for (let step = 0; step < steps; step++) world.step(dt);
}

/** The living particles' values of one attribute, as a plain array. */
export function column(emitter, attribute) {
  return Array.from(emitter.particles[attribute].subarray(0, emitter.count));
}

/** The `MotesError` that a call throws. */
export function refusal(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(MotesError);
    return error;
  }
  return expect.fail('expected a MotesError, but nothing was thrown');
}
