import { bindable, boolean, number, value } from '../checks/fields.js';
import { log2OfShare } from '../math/portable.js';
import { SpeedLimit } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';
import { SHARE, SPEED } from './shared-fields.js';

export const speedLimit = builtIn({
  type: 'speedLimit',
  stage: 'force',
  description:
    "Slows particles that are too fast, keeping their direction. By default, the step's acceleration comes after it.",
  fields: {
    limit: bindable(value(10, 'The top speed, by age.', SPEED)),
    damping: bindable(number(1, 'The share of the excess that is lost in each 1/60 s. 1 is a hard limit.', SHARE)),
    countsAcceleration: boolean(
      false,
      "Allow for the step's acceleration, so that no step covers more than the limit does.",
    ),
  },
  compile: ({ limit, damping, countsAcceleration }) => ({
    parameters: packed(SpeedLimit, {
      limit: packValue(limit),
      exponent: 60 * log2OfShare(1 - damping),
      countsAcceleration,
    }),
  }),
});
