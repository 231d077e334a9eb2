import * as P from './particles.js';

// V8 folds a module's own constants, but not imported ones.
const { hash, keyOf, moduleSalt, random, SEED_SALT, STRIDE, sinTurns } = P;
const [RADIUS, HEIGHT, FALLOFF, PLACE] = [0, 1, 2, 3].map((purpose) => moduleSalt('galaxy', purpose));

/** The `galaxy` module at its defaults. Each frame gives birth to every star afresh. */
export function createGalaxy({ count }: P.Scene, seed: number) {
  const state = new Float64Array(count * STRIDE);
  const ids = new Int32Array(count);
  const seeds = new Float32Array(count);
  const emitterSeed = P.emitterSeedOf(seed);

  function frame(): void {
    for (let i = 0, at = 0; i < count; i++, at += STRIDE) {
      const key = keyOf(emitterSeed, i);
      ids[i] = i;
      seeds[i] = random(key, SEED_SALT);
      const radius = 150 * random(key, RADIUS) * random(key, FALLOFF);
      const bits = hash((key + PLACE) | 0);
      const drawn = (bits >> 8) * (1 / 8388608);
      const derived = Math.sqrt(1 - drawn * drawn) * (1 - 2 * (bits & 1));
      // Arithmetic rather than a branch, which would be mispredicted half of the time.
      const swap = (drawn - derived) * ((bits >> 1) & 1);
      const x = (derived + swap) * 25 * radius;
      const y = (drawn - swap) * 15 * radius;
      const sin = sinTurns(radius * (4 / 360));
      const cos = sinTurns(radius * (4 / 360) + 0.25);
      state[at] = x * cos - y * sin;
      state[at + 1] = 140 * random(key, HEIGHT) - 70;
      state[at + 2] = x * sin + y * cos;
      state[at + 3] = 0;
      state[at + 4] = 0;
      state[at + 5] = 0;
      state[at + 6] = 0;
      state[at + 7] = 0;
    }
  }

  return { state, ids, seeds, frame, count: () => count };
}
