import { bindable, number, value } from '../checks/fields.js';
import { Vortex } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue, unit } from './parameters.js';
import { ACCELERATION, axis, FALLOFFS, falloff, position } from './shared-fields.js';

export const vortex = builtIn({
  type: 'vortex',
  stage: 'force',
  description: 'Pushes particles round an axis, as a whirlwind does. They spiral outward unless pulled in.',
  fields: {
    position,
    axis,
    strength: bindable(
      value(10, "The push round the axis, by age: anticlockwise, seen from the axis's tip.", ACCELERATION),
    ),
    pull: bindable(number(0, 'The pull towards the axis.', ACCELERATION)),
    ...falloff,
  },
  compile: (fields) => ({
    parameters: packed(Vortex, {
      ...fields,
      strength: packValue(fields.strength),
      axis: unit(fields.axis),
      falloff: FALLOFFS.indexOf(fields.falloff),
    }),
  }),
});
