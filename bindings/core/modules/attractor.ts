import { bindable, number } from '../checks/fields.js';
import { Attractor } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { ACCELERATION, FALLOFFS, falloff, LENGTH, position } from './shared-fields.js';

export const attractor = builtIn({
  type: 'attractor',
  stage: 'force',
  description: 'Pulls particles towards a point. Add drag, or they swing past it for ever.',
  fields: {
    position,
    strength: bindable(number(10, 'The pull. Below 0 it pushes away.', ACCELERATION)),
    killRadius: bindable(number(0, 'A particle that comes this near dies, however fast it is. 0 kills none.', LENGTH)),
    ...falloff,
  },
  compile: (fields) => ({ parameters: packed(Attractor, { ...fields, falloff: FALLOFFS.indexOf(fields.falloff) }) }),
});
