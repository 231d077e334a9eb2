import { ColorOverLife } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packTint } from './parameters.js';
import { period, tint } from './shared-fields.js';

export const colorOverLife = builtIn({
  type: 'colorOverLife',
  stage: 'appearance',
  description: 'Tints and fades a particle as it ages.',
  fields: { ...tint, period },
  compile(fields) {
    const { gradient, alpha } = packTint(fields.gradient, fields.alpha);
    return {
      parameters: packed(ColorOverLife, { gradient, alpha, period: fields.period }),
      writes: 'color',
      gradientByAge: alpha || fields.period ? undefined : gradient,
    };
  },
});
