import { number, value } from '../checks/fields.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, SpinOverLife } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue, RADIANS_PER_DEGREE } from './parameters.js';
import { SPIN } from './shared-fields.js';

export const spinOverLife = builtIn({
  type: 'spinOverLife',
  stage: 'rotation',
  description: "Spins each sprite at a rate that changes with age, on top of the emitter's angularVelocity.",
  fields: {
    curve: value(
      [
        [0, 180],
        [1, 0],
      ],
      'The rate of spin, by age, from +X towards +Y.',
      SPIN,
    ),
    acceleration: number(0, 'Added to the rate for each second that a particle has lived.', {
      ...SPIN,
      unit: 'degrees/s²',
    }),
  },
  compile: ({ curve, acceleration }) => ({
    parameters: packed(SpinOverLife, {
      curve: packValue(curve, RADIANS_PER_DEGREE),
      acceleration: acceleration * RADIANS_PER_DEGREE,
    }),
    columns: acceleration === 0 ? [] : [optionalColumn(Column.birthTime)],
    writes: 'rotation',
  }),
});
