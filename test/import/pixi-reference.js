// Runs a config in the real @pixi/particle-emitter, headless, and its import in Motes.
import { createRequire } from 'node:module';
import { ParticleWorld } from 'motes';
import { fromPixi } from 'motes/import';

// The emitter's entry point is CommonJS, and must get the same copy of Pixi as we do.
const require = createRequire(import.meta.url);
const { BaseTexture, Texture } = require('@pixi/core');
const { Emitter, LinkedListContainer, upgradeConfig } = require('@pixi/particle-emitter');

const DT = 1 / 60;
export const TEXTURE_WIDTH = 40;
const TEXTURES = ['0', '1', '2', '3', '4', '5'];

/** Textures are named by number, so that the one on show can be averaged like any other measure. */
function texture(name) {
  const made = new Texture(new BaseTexture(null, { width: TEXTURE_WIDTH, height: TEXTURE_WIDTH }));
  made.textureCacheIds.push(name);
  return made;
}

for (const name of TEXTURES) Texture.addToCache(texture(name), name);

/** Running sums of all that is compared, at one moment, over any number of runs. */
class Tally {
  count = 0;
  #sums = new Float64Array(2 * MEASURES.length);

  add(x, y, size, rotation, red, green, blue, alpha, frame) {
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    // The last two, the position along and across the sprite, show whether its angle goes with its direction.
    const values = [
      x,
      y,
      Math.hypot(x, y),
      size,
      cos,
      sin,
      red,
      green,
      blue,
      alpha,
      frame,
      x * cos + y * sin,
      y * cos - x * sin,
    ];
    for (let i = 0; i < values.length; i++) {
      this.#sums[2 * i] += values[i];
      this.#sums[2 * i + 1] += values[i] * values[i];
    }
    this.count++;
  }

  measure(index) {
    const mean = this.#sums[2 * index] / this.count;
    return { mean, spread: Math.sqrt(Math.max(this.#sums[2 * index + 1] / this.count - mean * mean, 0)) };
  }
}

/** Each with the difference that rounding alone can make: a hundredth of a pixel or a radian, or a step of colour. */
const MEASURES = Object.entries({
  x: 0.01,
  y: 0.01,
  distance: 0.01,
  size: 0.01,
  cos: 0.01,
  sin: 0.01,
  red: 1,
  green: 1,
  blue: 1,
  alpha: 1,
  frame: 0.01,
  along: 0.01,
  across: 0.01,
});

function runPixi(emitter, config, steps, tallies) {
  const container = emitter.parent;
  emitter.init(config);
  for (let step = 1; step <= steps.at(-1); step++) {
    emitter.update(DT);
    const tally = tallies[steps.indexOf(step)];
    for (let sprite = tally && container.firstChild; sprite; sprite = sprite.nextChild) {
      const { x, y, scale, rotation, tint, alpha } = sprite;
      const frame = Number(sprite.texture.textureCacheIds[0] ?? 0);
      tally.add(x, y, scale.x * TEXTURE_WIDTH, rotation, tint >> 16, (tint >> 8) & 255, tint & 255, 255 * alpha, frame);
    }
  }
}

function runMotes(world, definition, steps, tallies) {
  const effect = world.add(definition);
  for (let step = 1; step <= steps.at(-1); step++) {
    world.step(DT);
    const tally = tallies[steps.indexOf(step)];
    for (const emitter of tally ? effect.emitters : []) {
      const { count, positionSize: at, color, rotation, frame } = emitter.instances();
      const names = [emitter.settings.render.texture ?? '0'].flat();
      for (let i = 0; i < count; i++)
        tally.add(
          at[4 * i],
          at[4 * i + 1],
          at[4 * i + 3],
          rotation[i],
          ...color.subarray(4 * i, 4 * i + 4),
          Number(names[frame[i]]),
        );
    }
  }
  effect.dispose();
}

function withSeededRandom(work) {
  const original = Math.random;
  let state = 0x2545f491;
  Math.random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  try {
    work();
  } finally {
    Math.random = original;
  }
}

/**
 * The live counts, means and spreads that differ by over 5% after each of `steps` frames. A mean is measured against
 * its own size or its spread, whichever is larger. Runs are pooled until chance is well below that.
 */
export function differences(config, { steps = [11, 29, 53], textures = '0', effect, sample = 12000 } = {}) {
  const imported =
    effect ??
    fromPixi(config, { textureSize: TEXTURE_WIDTH, textures: config.behaviors ? undefined : textures }).effect;
  const [theirs, ours] = [0, 1].map(() => steps.map(() => new Tally()));
  const world = new ParticleWorld({ onWarning() {} });
  withSeededRandom(() => {
    const upgraded = upgradeConfig(config, structuredClone(textures));
    const emitter = new Emitter(new LinkedListContainer());
    for (let wanted = steps; wanted.length > 0; ) {
      const pick = (tallies) => wanted.map((step) => tallies[steps.indexOf(step)]);
      runPixi(emitter, upgraded, wanted, pick(theirs));
      runMotes(world, imported, wanted, pick(ours));
      wanted = steps.filter((_, at) => theirs[at].count > 0 && theirs[at].count < sample);
    }
  });
  world.dispose();
  if (theirs.every(({ count }) => count === 0)) throw new Error('Pixi made no particles to compare with.');

  const faults = [];
  const compare = (what, pixi, motes, allowed) => {
    if (!(Math.abs(pixi - motes) <= allowed)) faults.push(`${what}: ${pixi} in Pixi, ${motes} in Motes`);
  };
  for (const [at, step] of steps.entries()) {
    compare(`frame ${step}, count`, theirs[at].count, ours[at].count, 0.05 * theirs[at].count);
    for (const [index, [name, rounding]] of theirs[at].count > 0 ? MEASURES.entries() : []) {
      const [pixi, motes] = [theirs[at].measure(index), ours[at].measure(index)];
      compare(
        `frame ${step}, mean ${name}`,
        pixi.mean,
        motes.mean,
        Math.max(0.05 * Math.abs(pixi.mean), 0.05 * pixi.spread, rounding),
      );
      compare(`frame ${step}, spread of ${name}`, pixi.spread, motes.spread, Math.max(0.05 * pixi.spread, rounding));
    }
  }
  return faults;
}
