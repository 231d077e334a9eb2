import { bindable, value } from '../checks/fields.js';
import { AirResistance } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';

export const airResistance = builtIn({
  type: 'airResistance',
  stage: 'force',
  description:
    'Slows particles by the square of their speed through the air, which moves with any wind that they follow.',
  fields: {
    coefficient: bindable(
      value(
        0.1,
        'Times the speed squared, it is the deceleration, by age. The terminal speed is √(acceleration / coefficient).',
        { unit: '1/unit', min: 0, max: 1e6, slider: [0, 2] },
      ),
    ),
  },
  compile: ({ coefficient }) => ({
    parameters: packed(AirResistance, { coefficient: packValue(coefficient) }),
    afterMove: 'steers',
  }),
});
