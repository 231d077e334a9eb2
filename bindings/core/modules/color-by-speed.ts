import { ColorBySpeed } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packTint } from './parameters.js';
import { checkSpeedRange, packSpeedRange, speedRange, tint } from './shared-fields.js';

export const colorBySpeed = builtIn({
  type: 'colorBySpeed',
  stage: 'appearance',
  description: 'Tints and fades a particle by how fast it is going, as sparks cool when they slow.',
  fields: { ...tint, ...speedRange },
  check: checkSpeedRange,
  compile: (fields) => ({
    parameters: packed(ColorBySpeed, { ...packSpeedRange(fields), ...packTint(fields.gradient, fields.alpha) }),
    writes: 'color',
  }),
});
