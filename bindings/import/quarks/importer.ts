import { imageCompanions } from '../toolkit/images.js';
import type { Importer } from '../toolkit/importer.js';
import { fromQuarks, isBareSystem, type QuarksOptions } from './from-quarks.js';

export const quarks: Importer<'quarks', QuarksOptions> = {
  format: 'quarks',
  tool: 'three.quarks',
  title: 'a three.quarks effect',
  sign: 'with "object"',
  syntax: 'json',
  recognises: (json) => json.has('object') || isBareSystem(json),
  read: fromQuarks,
  options: {
    images: null,
    asSaved: { kind: 'flag', value: '', help: 'play an older file as the release that saved it did.' },
  },
  companions: imageCompanions,
};
