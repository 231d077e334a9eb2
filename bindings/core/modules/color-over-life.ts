import { gradient, optional } from '../checks/fields.js';
import { ColorOverLife } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packTint } from './parameters.js';
import { period, tint } from './shared-fields.js';

export const colorOverLife = builtIn({
  type: 'colorOverLife',
  stage: 'appearance',
  description: 'Tints and fades a particle as it ages.',
  fields: {
    ...tint,
    otherGradient: optional(
      gradient(
        [
          [0, '#ffffff'],
          [1, '#ffffff'],
        ],
        'Each particle keeps one random blend of the gradient and this.',
      ),
    ),
    period,
  },
  compile(fields) {
    const { gradient, alpha } = packTint(fields.gradient, fields.alpha);
    const otherGradient = fields.otherGradient && packTint(fields.otherGradient, fields.alpha).gradient;
    return {
      parameters: packed(ColorOverLife, { gradient, otherGradient, alpha, period: fields.period }),
      writes: 'color',
      gradientByAge: alpha || otherGradient || fields.period ? undefined : gradient,
    };
  },
});
