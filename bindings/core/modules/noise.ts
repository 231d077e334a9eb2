import { bindable, choice, number, uniformVector, value } from '../checks/fields.js';
import { Noise } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packValue } from './parameters.js';
import { ACCELERATION } from './shared-fields.js';
import { waveTable } from './waves.js';

export const noise = builtIn({
  type: 'noise',
  stage: 'force',
  description: 'Curl noise: a swirling push, like turbulent air, that has no points where particles gather.',
  fields: {
    strength: bindable(value(1, "The first octave's typical push (its root mean square), by age.", ACCELERATION)),
    frequency: bindable(
      number(1, 'Swirls per unit of distance, roughly. Lower is broader and calmer.', {
        unit: '1/unit',
        min: 0,
        max: 1e6,
        slider: [0, 4],
      }),
    ),
    octaves: number(1, 'Layers of detail, each twice as fine, half as strong and as costly as the first.', {
      unit: 'layers',
      min: 1,
      max: 8,
      integer: true,
    }),
    scroll: bindable(
      uniformVector([0, 0, 0], 'How fast the pattern drifts, so that the flow at one place keeps changing.', {
        unit: 'units/s',
        slider: [-5, 5],
      }),
    ),
    quality: choice(
      'standard',
      ['standard', 'fast'],
      '"fast" sums a few waves, for a like look at under half the cost.',
    ),
  },
  compile: ({ scroll: [scrollX, scrollY, scrollZ], ...rest }, { flat }) => ({
    parameters: packed(Noise, {
      ...rest,
      strength: packValue(rest.strength),
      waves: rest.quality === 'fast' ? waveTable(rest.octaves, flat) : undefined,
      scrollX,
      scrollY,
      scrollZ,
    }),
  }),
});
