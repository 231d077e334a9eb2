import { bindable, number, value } from '../checks/fields.js';
import { Attractor } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';
import { ACCELERATION, FALLOFFS, falloff, LENGTH, position } from './shared-fields.js';

export const attractor = builtIn({
  type: 'attractor',
  stage: 'force',
  description: 'Pulls particles towards a point. Add drag, or they swing past it for ever.',
  fields: {
    position,
    strength: bindable(value(10, 'The pull, by age. Below 0 it pushes away.', ACCELERATION)),
    killRadius: bindable(number(0, 'A particle that comes this near dies, however fast it is. 0 kills none.', LENGTH)),
    ...falloff,
  },
  compile: (fields) => ({
    parameters: packed(Attractor, {
      ...fields,
      strength: packValue(fields.strength),
      falloff: FALLOFFS.indexOf(fields.falloff),
    }),
  }),
});
