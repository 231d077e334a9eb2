import { boolean } from '../checks/fields.js';
import { Circle, Sphere } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { arc, checkRadii, radii } from './shared-fields.js';

export const sphere = builtIn({
  type: 'sphere',
  stage: 'shape',
  description: 'Births fill a ball or a shell evenly. In two dimensions, a disc.',
  fields: { ...radii, hemisphere: boolean(false, 'Use only the half towards +Y.'), arc },
  check: checkRadii,
  compile(fields, { flat }) {
    const { radius, innerRadius, hemisphere } = fields;
    return {
      parameters: flat
        ? packed(Circle, {
            radius,
            innerRadius,
            arc: Math.min(fields.arc / 360, hemisphere ? 0.5 : 1),
            height: 0,
            evenlySpaced: false,
          })
        : packed(Sphere, { radius, innerRadius, hemisphere, arc: fields.arc / 360 }),
    };
  },
});
