import { bindable, boolean, choice, number, uniformVector, vector } from '../checks/fields.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, KillZone } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { LENGTH } from './shared-fields.js';

/** In the order of the kernels' `ZoneShape`. */
const SHAPES = ['box', 'sphere', 'plane'] as const;

export const killZone = builtIn({
  type: 'killZone',
  stage: 'collision',
  description: 'Kills particles as they enter a region, or as they leave it, however fast they are.',
  fields: {
    shape: choice('box', SHAPES, "The region. A plane's inside is all that lies behind it."),
    inside: boolean(true, 'Kill what is inside. If false, kill what is outside.'),
    position: bindable(vector([0, 0, 0], 'The centre, or a point on the plane.', { unit: 'units' })),
    size: bindable(uniformVector([1, 1, 1], "A box's sides.", LENGTH)),
    radius: bindable(number(1, "A sphere's radius.", LENGTH)),
    normal: bindable(vector([0, 1, 0], 'The way that a plane faces.', { unit: 'direction', nonZero: true })),
    axes: choice('effect', ['effect', 'world'], 'Whether it moves, turns and scales with the effect, or stays put.'),
  },
  compile: (fields, { isPlaced = false }) => ({
    parameters: packed(KillZone, {
      ...fields,
      shape: SHAPES.indexOf(fields.shape),
      isPlaced,
      inWorld: fields.axes === 'world',
    }),
    columns: [optionalColumn(Column.stepStart)],
    afterMove: 'kills',
  }),
});
