import type { Importer } from '../toolkit/importer.js';
import { fromPixi, type PixiOptions } from './from-pixi.js';

const KEYS = 'behaviors frequency emitterLifetime maxParticles particlesPerWave spawnType startRotation'.split(' ');

export const pixi: Importer<'pixi', PixiOptions> = {
  format: 'pixi',
  tool: 'Pixi',
  title: 'a Pixi config',
  sign: 'with "behaviors" or "frequency"',
  syntax: 'json',
  recognises: (json) => KEYS.some((key) => json.has(key)),
  read: fromPixi,
  options: {
    textureSize: {
      kind: 'number',
      value: 'PIXELS',
      help: "the texture's width, which its scales multiply. 64 by default.",
      withoutCompanion:
        "Sizes are a guess, since they depend on the texture's. Open or drop its image together with the config.",
    },
    textures: {
      kind: 'names',
      flag: 'texture',
      value: 'URL',
      help: 'the texture to draw. Repeat it for several to pick from.',
    },
  },
  // A config holds no pictures, and its sizes are multiples of theirs.
  companions: {
    names: /\.(a?png|jpe?g|jfif|webp|gif|avif|bmp|ico|svg)$/i,
    search: 'nowhere',
    async toOptions(images) {
      const { width } = await images[0].imageSize();
      return { textureSize: width, textures: await Promise.all(images.map((image) => image.url())) };
    },
  },
  example: 'emitter.json --texture spark.png --texture-size 32 --out sparks.json',
};
