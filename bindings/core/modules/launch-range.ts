import { bindable, boolean, vector } from '../checks/fields.js';
import { LaunchRange } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';

const CORNER = { unit: '×', min: -1e7, max: 1e7, slider: [-2, 2] } as const;

export const launchRange = builtIn({
  type: 'launchRange',
  stage: 'shape',
  description:
    'Launches along a random vector between two corners, in place of the direction. Its length multiplies the speed.',
  fields: {
    min: bindable(vector([-1, 1, -1], "One corner, in the effect's frame.", CORNER)),
    max: bindable(vector([1, 1, 1], 'The opposite corner.', CORNER)),
    round: boolean(false, 'Use only the ellipsoid that fits between them.'),
    deflect: boolean(false, 'Add the vector to the unit direction instead, and keep the speed.'),
  },
  compile: ({ min, max, round, deflect }, { flat }) => ({
    parameters: packed(LaunchRange, {
      min: [min[0], min[1], flat ? 0 : min[2]],
      max: [max[0], max[1], flat ? 0 : max[2]],
      round,
      deflect,
    }),
    aims: true,
    writes: deflect ? undefined : 'speed',
  }),
});
