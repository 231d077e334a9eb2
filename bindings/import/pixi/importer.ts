import type { Importer } from '../toolkit/importer.js';
import { companions } from './companions.js';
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
      kind: 'table',
      value: '[NAME=]PIXELS',
      help: "a texture's width, which its scales multiply. By default its image's, or else 64.",
      withoutCompanion:
        "Sizes are a guess, since they depend on the texture's. Open or drop its image together with the config.",
    },
    textures: {
      kind: 'names',
      flag: 'texture',
      value: 'URL',
      help: 'the texture to draw. Repeat it for several to pick from.',
    },
    images: null,
  },
  companions,
  example: 'emitter.json --texture spark.png --texture-size 32 --out sparks.json',
};
