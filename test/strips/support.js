import { ParticleWorld } from 'motes';

export function play(emitter, options, worldOptions) {
  const world = new ParticleWorld({ seed: 1, ...worldOptions });
  const effect = world.add({ emitters: [emitter] }, options);
  const run = (seconds, rate = 60, each = () => {}) => {
    for (let step = 1; step <= Math.round(seconds * rate); step++) {
      each(step / rate);
      world.update(1 / rate);
    }
  };
  return { world, effect, emitter: effect.emitters[0], run };
}

/** Each strip as a list of points. */
export function stripsOf(emitter) {
  const { count, starts, positionWidth, color, u, across } = emitter.strips();
  return Array.from({ length: count }, (_, strip) =>
    Array.from({ length: starts[strip + 1] - starts[strip] }, (_, i) => {
      const at = 4 * (starts[strip] + i);
      const [x, y, z, width] = positionWidth.subarray(at, at + 4);
      return { x, y, z, width, u: u[at / 4], color: [...color.subarray(at, at + 4)], across: across.slice(at, at + 3) };
    }),
  );
}

export const longestLink = (strips) =>
  Math.max(...strips.flatMap((p) => p.slice(1).map((b, i) => Math.hypot(b.x - p[i].x, b.y - p[i].y, b.z - p[i].z))));

/** Turned about Z, and moved along X. */
export function pose(angle, x = 0, scale = 1) {
  const [c, s] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return [c, s, 0, 0, -s, c, 0, 0, 0, 0, scale, 0, x, 0, 0, 1];
}
