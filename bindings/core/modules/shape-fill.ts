import { bindable, curve } from '../checks/fields.js';
import { ShapeFill } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packCurve } from './parameters.js';
import { FACTOR } from './shared-fields.js';

export const shapeFill = builtIn({
  type: 'shapeFill',
  stage: 'shape',
  description:
    'Draws each birth of the shapes above it towards the centre by a random share. It fills an outline, most densely in the middle.',
  fields: {
    distance: bindable(
      curve(
        [
          [0, 0],
          [1, 1],
        ],
        'Multiplies the distance from the centre, at a random t.',
        { ...FACTOR, max: 1e6, slider: [0, 1] },
      ),
    ),
  },
  compile: ({ distance }) => ({ parameters: packed(ShapeFill, { distance: packCurve(distance, 1) }) }),
});
