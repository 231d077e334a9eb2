import { optional, value } from '../checks/fields.js';
import { SizeOverLife } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue, peakOf } from './parameters.js';
import { FACTOR, period } from './shared-fields.js';

export const sizeOverLife = builtIn({
  type: 'sizeOverLife',
  stage: 'appearance',
  description: 'Grows or shrinks what is drawn as a particle ages. Its collision radius stays the same.',
  fields: {
    curve: value(
      [
        [0, 1],
        [1, 0],
      ],
      'Multiplies the starting size, by age.',
      FACTOR,
    ),
    x: optional(value(1, 'Also multiplies the size along X alone.', FACTOR)),
    y: optional(value(1, 'Also multiplies the size along Y alone.', FACTOR)),
    z: optional(value(1, 'Also multiplies the size along Z alone.', FACTOR)),
    period,
  },
  compile: (fields) => ({
    parameters: packed(SizeOverLife, { curve: packValue(fields.curve), period: fields.period }),
    growth: peakOf(fields.curve),
  }),
});
