import { imageCompanions } from '../toolkit/images.js';
import type { Importer } from '../toolkit/importer.js';
import { type BabylonOptions, fromBabylon, isBabylon } from './from-babylon.js';

export const babylon: Importer<'babylon', BabylonOptions> = {
  format: 'babylon',
  tool: 'Babylon.js',
  title: 'a Babylon.js particle system or set',
  sign: 'with "emitRate" or "systems"',
  syntax: 'json',
  recognises: isBabylon,
  read: fromBabylon,
  options: {
    images: null,
    keepZ: { kind: 'flag', value: '', help: 'do not mirror Z. Use it to play the effect in a left-handed scene.' },
  },
  companions: imageCompanions,
};
