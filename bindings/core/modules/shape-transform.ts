import { bindable, uniformVector } from '../checks/fields.js';
import { Turn } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packTurn, unit } from './parameters.js';
import { turn } from './shared-fields.js';

export const shapeTransform = builtIn({
  type: 'shapeTransform',
  stage: 'shape',
  description:
    'Stretches and then turns the shapes above it: an ellipsoid, a tilted box or, with a range of angles, a line swept round.',
  fields: {
    scale: bindable(
      uniformVector([1, 1, 1], 'Multiplies the width, height and depth.', { unit: '×', min: 0, slider: [0, 4] }),
    ),
    ...turn,
  },
  compile(fields, { flat }) {
    const [x, y, z] = fields.scale;
    return {
      parameters: packed(Turn, {
        ...packTurn(fields, flat),
        offsetScale: fields.scale,
        // A normal leans the other way from its surface.
        directionScale: unit([y * z, x * z, x * y]),
        turnsOffsets: true,
      }),
    };
  },
});
