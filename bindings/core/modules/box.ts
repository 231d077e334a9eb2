import { bindable, boolean, uniformVector } from '../checks/fields.js';
import { Box } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { LENGTH } from './shared-fields.js';

export const box = builtIn({
  type: 'box',
  stage: 'shape',
  description: 'Births fill a box around the emitter evenly. In two dimensions, a rectangle.',
  fields: {
    size: bindable(
      uniformVector(
        [1, 1, 1],
        'The full width, height and depth. A 0 makes it flat, like a sheet for rain to fall from.',
        LENGTH,
      ),
    ),
    surface: boolean(false, 'Use only the faces or, in two dimensions, the outline.'),
  },
  compile({ size, surface }, { flat }) {
    const [x, y, z] = size;
    const [acrossX, acrossY, acrossZ] = flat ? [y, x, 0] : [y * z, x * z, x * y];
    const area = surface ? acrossX + acrossY + acrossZ : 0;
    const faceShares = area > 0 ? [0, acrossX / area, (acrossX + acrossY) / area, 1] : [0, 0, 0, 0];
    return { parameters: packed(Box, { size: Float32Array.from(size), faceShares: Float32Array.from(faceShares) }) };
  },
});
