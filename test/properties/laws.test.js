// Two laws that every built-in module keeps. The modules come from their descriptors, so a new one is covered too.
import fc from 'fast-check';
import { builtInModules, ParticleWorld } from 'motes';
import { expect, it } from 'vitest';
import { EXAMPLES } from '../../tools/module-examples.js';
import { play, scaled } from '../motion/support.js';

const TYPES = builtInModules.map(({ type }) => type);

const scenes = fc.record({
  seed: fc.integer({ min: 0, max: 1000 }),
  dimensions: fc.constantFrom(2, 3),
  space: fc.constantFrom('world', 'local'),
  axis: fc.constantFrom(0, 1, 2),
  scale: fc.constantFrom(1, 0.5, 2),
});

/** Where each living particle is drawn in the world, and how large, by emitter and birth number. */
function outcome(type, fields, { seed, dimensions, space }, scales, hz) {
  const { before = [] } = EXAMPLES[type];
  const spray = { rate: 41, lifetime: 2, position: [0.7, 0.4, 0.2], direction: [2, 3, 1], speed: 2, spread: 30, space };
  const module = { type, ...EXAMPLES[type].fields, ...fields };
  const children = module.emitter ? [{ name: module.emitter, lifetime: 2 }] : [];
  const parent = { ...spray, lifetime: module.emitter ? 0.3 : 2, modules: [...before, module] };
  const world = new ParticleWorld();
  // Two copies, so that their births are spawned together.
  const [effect] = [0, 1].map(() =>
    world.add({ dimensions, emitters: [parent, ...children] }, { seed, transform: scaled(...scales) }),
  );
  play(world, hz / 2, hz);
  const found = new Map();
  const emitter = effect.emitters.at(-1);
  const { count, positionSize } = emitter.instances();
  for (let i = 0; i < count; i++) {
    const row = [...positionSize.subarray(4 * i, 4 * i + 4)];
    const isLocal = emitter.settings.space === 'local';
    found.set(
      emitter.particles.id[i],
      row.map((part, at) => (isLocal && at < 3 ? part * scales[at] : part)),
    );
  }
  world.dispose();
  return found;
}

/** How far apart the particles are, sorted. One that is alive in only one run is infinitely far. */
function gaps(first, second, signs = [1, 1, 1]) {
  return [...new Set([...first.keys(), ...second.keys()])]
    .map((id) => {
      const [a, b] = [first.get(id), second.get(id)];
      return a && b ? Math.hypot(...a.map((part, at) => part - b[at] * (signs[at] ?? 1))) : Number.POSITIVE_INFINITY;
    })
    .sort((a, b) => a - b);
}

/** What belongs to the world is not mirrored, so the mirrored run is given its image. */
function worldFields(type, signs) {
  const image = (vector) => vector.map((part, axis) => part * signs[axis]);
  if (type === 'homing') return { target: image([2, 1, -1]) };
  if (type === 'collision') return { ground: image([0, 1, 0]), groundNormal: image([0.1, -1, 0]), radiusScale: 0 };
  return builtInModules.find((module) => module.type === type).fields.axes ? { axes: 'effect' } : {};
}

it.each(TYPES)('a mirrored %s is the mirror image, to 0.001 units', (type) => {
  fc.assert(
    fc.property(scenes, (scene) => {
      // In world space, the noise field is the world's own.
      const options = type === 'noise' ? { ...scene, space: 'local' } : scene;
      const signs = [0, 1, 2].map((axis) => (axis === scene.axis % scene.dimensions ? -1 : 1));
      const [plain, mirrored] = [[1, 1, 1], signs].map((each) =>
        outcome(
          type,
          worldFields(type, each),
          options,
          each.map((sign) => sign * scene.scale),
          60,
        ),
      );
      expect(gaps(plain, mirrored, signs).at(-1) ?? 0).toBeLessThan(1e-3);
    }),
    { numRuns: 12, seed: 1 },
  );
});

// A force is applied once a step, so a path is off by up to half a step of the speed that it has gained.
it.each(TYPES)('%s at 30 Hz is within 0.2 units of 240 Hz after half a second, for nine particles in ten', (type) => {
  fc.assert(
    fc.property(scenes, (scene) => {
      const [slow, fast] = [30, 240].map((hz) => outcome(type, worldFields(type, [1, 1, 1]), scene, [1, 1, 1], hz));
      const all = gaps(slow, fast);
      expect(all[Math.floor(0.9 * (all.length - 1))] ?? 0).toBeLessThan(0.2);
    }),
    { numRuns: 6, seed: 1 },
  );
});
