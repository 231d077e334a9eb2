import { value } from '../checks/fields.js';
import { RotationBySpeed } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue, RADIANS_PER_DEGREE } from './parameters.js';
import { ANGLE, checkSpeedRange, packSpeedRange, speedRange } from './shared-fields.js';

export const rotationBySpeed = builtIn({
  type: 'rotationBySpeed',
  stage: 'rotation',
  description: 'Sets the angle itself from the speed, like the needle of a dial.',
  fields: {
    curve: value(
      [
        [0, 0],
        [1, 90],
      ],
      'The angle, from minSpeed to maxSpeed.',
      ANGLE,
    ),
    ...speedRange,
  },
  check: checkSpeedRange,
  compile: (fields) => ({
    parameters: packed(RotationBySpeed, {
      ...packSpeedRange(fields),
      curve: packValue(fields.curve, RADIANS_PER_DEGREE),
    }),
    writes: 'rotation',
  }),
});
