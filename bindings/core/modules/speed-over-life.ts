import { bindable, value } from '../checks/fields.js';
import { SpeedOverLife } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';
import { SPEED } from './shared-fields.js';

export const speedOverLife = builtIn({
  type: 'speedOverLife',
  stage: 'force',
  description: 'Sets the speed by age, keeping the direction. A particle needs some starting speed to have one.',
  fields: {
    curve: bindable(
      value(
        [
          [0, 5],
          [1, 0],
        ],
        'The speed, by age.',
        SPEED,
      ),
    ),
  },
  compile: ({ curve }) => ({ parameters: packed(SpeedOverLife, { curve: packValue(curve) }) }),
});
