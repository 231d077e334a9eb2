import { extentOf } from '../checks/curves.js';
import { bindable, choice, value, vector } from '../checks/fields.js';
import { Force } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';
import { ACCELERATION } from './shared-fields.js';

export const force = builtIn({
  type: 'force',
  stage: 'force',
  description: "A push that changes with age. For a steady one, the emitter's acceleration is faster and exact.",
  fields: {
    force: bindable(vector([0, 0, 0], 'The push at full strength.', ACCELERATION)),
    curve: bindable(value(1, 'Multiplies the push, by age.', { unit: '×', min: -1e6, max: 1e6, slider: [-2, 2] })),
    axes: choice(
      'world',
      ['world', 'effect'],
      "Whether the push keeps to the world's axes, or turns and scales with the effect.",
    ),
  },
  compile: (fields, { local }) => ({
    parameters: packed(Force, {
      force: fields.force,
      curve: packValue(fields.curve),
      leastFactor: local ? extentOf(fields.curve)[0] : 0,
      mostFactor: local ? extentOf(fields.curve)[1] : 0,
      inWorldAxes: fields.axes === 'world',
    }),
  }),
});
