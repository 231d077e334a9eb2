import { bindable, number } from '../checks/fields.js';
import { Cone } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { arc, checkRadii, LENGTH, radii } from './shared-fields.js';

export const cone = builtIn({
  type: 'cone',
  stage: 'shape',
  description:
    'Births fill the base of a cone that opens along +Y, and "outward" follows its sides. In two dimensions it is a fan, with no arc.',
  fields: {
    ...radii,
    angle: bindable(
      number(25, 'How far "outward" leans from +Y at the rim. At the centre it does not lean.', {
        unit: 'degrees',
        min: 0,
        max: 90,
      }),
    ),
    arc,
    length: bindable(number(0, 'Above 0, births fill the cone up to this far from its base.', LENGTH)),
  },
  check: checkRadii,
  compile: (fields) => ({ parameters: packed(Cone, fields), writes: 'normals' }),
});
