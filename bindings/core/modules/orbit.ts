import { bindable, number, value } from '../checks/fields.js';
import { MoverKind, Orbit } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { constantOf, packValue, unit } from './parameters.js';
import { axis, position, SPIN } from './shared-fields.js';

export const orbit = builtIn({
  type: 'orbit',
  stage: 'force',
  description: 'Turns positions about an axis, like a turntable. Velocities stay as they are, so nothing flies off.',
  fields: {
    position,
    axis,
    speed: bindable(number(90, "Anticlockwise, seen from the axis's tip.", SPIN)),
    curve: bindable(value(1, 'Multiplies the speed, by age.', { unit: '×', min: -1e6, max: 1e6, slider: [-2, 2] })),
  },
  compile: (fields) => ({
    parameters: packed(Orbit, {
      kind: MoverKind.orbit,
      position: fields.position,
      axis: unit(fields.axis),
      speed: fields.speed / 360,
      curve: constantOf(fields.curve) === 1 ? undefined : packValue(fields.curve),
    }),
    moves: 'only',
  }),
});
