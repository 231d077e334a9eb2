import { bindable, number } from '../checks/fields.js';
import { Circle } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packTriangles } from './pieces.js';
import { arc, checkRadii, LENGTH, radii } from './shared-fields.js';

export const cylinder = builtIn({
  type: 'cylinder',
  stage: 'shape',
  description: 'Births fill an upright cylinder or a tube evenly. In two dimensions, its cut through the axis.',
  fields: { ...radii, height: bindable(number(1, 'The full height, centred on the emitter.', LENGTH)), arc },
  check: checkRadii,
  compile(fields, { flat }) {
    const { radius, innerRadius, height } = fields;
    if (!flat)
      return {
        parameters: packed(Circle, {
          radius,
          innerRadius,
          arc: fields.arc / 360,
          height,
          evenlySpaced: false,
        }),
      };
    const corners = [1, -1].flatMap((side) =>
      [Math.min(innerRadius, radius), radius].flatMap((x) => [side * x, -height / 2, 0, side * x, height / 2, 0]),
    );
    return { parameters: packTriangles(corners, [0, 1, 2, 3, 2, 1, 4, 5, 6, 7, 6, 5]) };
  },
});
