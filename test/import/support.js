import { ParticleWorld } from 'motes';

/** The three columns of an attribute, as one triple for each particle. */
export function triples({ count, particles }, name) {
  return Array.from({ length: count }, (_, i) => [...'XYZ'].map((axis) => particles[name + axis][i]));
}

/** Plays one emitter of an effect on its own, with `count` particles born at once. */
export function emitted(effect, count, { index = 0, ...addOptions } = {}) {
  const world = new ParticleWorld();
  const playing = world.add({ emitters: [{ ...effect.emitters[index], rate: 0, capacity: count }] }, addOptions);
  const [emitter] = playing.emitters;
  emitter.emit(count);
  return { world, effect: playing, emitter };
}
