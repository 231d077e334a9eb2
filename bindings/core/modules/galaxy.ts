import { bindable, number, value, vector } from '../checks/fields.js';
import { Galaxy } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';

const AXIS = { unit: '×', min: 0, max: 1e6, slider: [0, 50] } as const;

export const galaxy = builtIn({
  type: 'galaxy',
  stage: 'shape',
  description:
    'Stars lie on nested ellipses, each turned a little further than the one inside it, which makes spiral arms.',
  fields: {
    radius: bindable(
      value({ min: 0, max: 150 }, 'Picks the ellipse. With no falloff, a raised min leaves only the fringe.', {
        unit: 'units',
        slider: [0, 300],
      }),
    ),
    discHeight: bindable(
      value({ min: -70, max: 70 }, 'How far above or below the disc a star lies.', {
        unit: 'units',
        slider: [-200, 200],
      }),
    ),
    ellipseA: bindable(number(25, 'The long semi-axis, per unit of radius.', AXIS)),
    ellipseB: bindable(
      number(15, 'The short semi-axis, per unit of radius. The nearer to ellipseA, the fainter the arms.', AXIS),
    ),
    deltaAngle: bindable(
      number(4, 'How much further each ellipse is turned. More winds the arms tighter.', {
        unit: 'degrees/unit',
        min: -1e6,
        max: 1e6,
        slider: [-10, 10],
      }),
    ),
    falloff: bindable(
      number(1, 'Each radius shrinks by a random share of up to this, which crowds the core.', {
        unit: 'share',
        min: 0,
        max: 1e3,
        slider: [0, 1],
      }),
    ),
    center: bindable(vector([0, 0, 0], "The galaxy's centre, from the emitter.", { unit: 'units' })),
  },
  compile: ({ radius, discHeight, deltaAngle, ...rest }) => ({
    parameters: packed(Galaxy, {
      ...rest,
      radius: packValue(radius),
      discHeight: packValue(discHeight),
      twist: deltaAngle / 360,
    }),
  }),
});
