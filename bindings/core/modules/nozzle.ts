import { bindable, curve, number, vector } from '../checks/fields.js';
import { Nozzle } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packCurve, unit } from './parameters.js';
import { ANGLE, FACTOR, LENGTH } from './shared-fields.js';

export const nozzle = builtIn({
  type: 'nozzle',
  stage: 'shape',
  description:
    'Aims each birth by its distance from an axis, in place of the direction: a jet that is fast in the middle, or flares at the rim.',
  fields: {
    axis: bindable(
      vector([0, 1, 0], "The way that it points, in the effect's frame.", { unit: 'direction', nonZero: true }),
    ),
    radius: bindable(number(1, 'The distance from the axis at which t reaches 1.', LENGTH)),
    angle: bindable(
      curve(
        [
          [0, 0],
          [1, 25],
        ],
        'How far it leans away from the axis. Below 0, it leans in.',
        ANGLE,
      ),
    ),
    speed: bindable(curve(1, 'Multiplies the speed.', { ...FACTOR, max: 1e6 })),
  },
  compile: ({ axis, radius, angle, speed }, { flat }) => ({
    parameters: packed(Nozzle, {
      axis: unit([axis[0], axis[1], flat ? 0 : axis[2]]),
      radius,
      angle: packCurve(angle, 1 / 360),
      speed: packCurve(speed, 1),
    }),
    aims: true,
    writes: 'speed',
  }),
});
