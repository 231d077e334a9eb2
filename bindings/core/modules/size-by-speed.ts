import { value } from '../checks/fields.js';
import { SizeBySpeed } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue, peakOf } from './parameters.js';
import { checkSpeedRange, FACTOR, packSpeedRange, speedRange } from './shared-fields.js';

export const sizeBySpeed = builtIn({
  type: 'sizeBySpeed',
  stage: 'appearance',
  description: 'Draws a particle larger or smaller by how fast it is going.',
  fields: {
    curve: value(
      [
        [0, 0.5],
        [1, 1],
      ],
      'Multiplies the starting size, from minSpeed to maxSpeed.',
      FACTOR,
    ),
    ...speedRange,
  },
  check: checkSpeedRange,
  compile: (fields) => ({
    parameters: packed(SizeBySpeed, { ...packSpeedRange(fields), curve: packValue(fields.curve) }),
    growth: peakOf(fields.curve),
  }),
});
