import { Turn } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packTurn } from './parameters.js';
import { turn } from './shared-fields.js';

export const launchAngle = builtIn({
  type: 'launchAngle',
  stage: 'shape',
  description:
    'Turns the launch direction about an axis, before spread: a flat fan, spokes, a pinwheel or, with two, a spread on two axes.',
  fields: turn,
  compile: (fields, { flat }) => ({
    parameters: packed(Turn, {
      ...packTurn(fields, flat),
      offsetScale: [1, 1, 1],
      directionScale: [1, 1, 1],
      turnsOffsets: false,
    }),
    aims: true,
  }),
});
