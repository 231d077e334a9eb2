import { bindable, number, uniformVector } from '../checks/fields.js';
import { Grid } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { LENGTH } from './shared-fields.js';

const POINTS = { unit: 'points', min: 1, max: 65536, integer: true, slider: [1, 32] } as const;

export const grid = builtIn({
  type: 'grid',
  stage: 'shape',
  description: 'Each birth falls on a random point of a lattice around the emitter.',
  fields: {
    columns: bindable(number(4, 'Points along X.', POINTS)),
    rows: bindable(number(4, 'Points along Y.', POINTS)),
    layers: bindable(number(1, 'Points along Z.', POINTS)),
    spacing: bindable(uniformVector([1, 1, 1], 'From one point to the next.', LENGTH)),
  },
  compile: ({ columns, rows, layers, spacing }) => ({
    parameters: packed(Grid, { counts: Float32Array.of(columns, rows, layers), spacing: Float32Array.from(spacing) }),
  }),
});
