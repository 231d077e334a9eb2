import { boolean } from '../checks/fields.js';
import { Circle } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { arc, checkRadii, radii } from './shared-fields.js';

export const circle = builtIn({
  type: 'circle',
  stage: 'shape',
  description: 'Births fill a disc or a ring evenly. It lies in XZ, or in XY in two dimensions.',
  fields: {
    ...radii,
    arc,
    evenlySpaced: boolean(false, 'A burst takes equal angles, like spokes. A stream steps round by the golden angle.'),
  },
  check: checkRadii,
  compile(fields) {
    const { radius, innerRadius, evenlySpaced } = fields;
    return {
      parameters: packed(Circle, { radius, innerRadius, arc: fields.arc / 360, height: 0, evenlySpaced }),
    };
  },
});
