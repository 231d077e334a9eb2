import { bindable, uniformVector } from '../checks/fields.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, Wrap } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { LENGTH, position } from './shared-fields.js';

export const wrap = builtIn({
  type: 'wrap',
  stage: 'collision',
  description:
    'Particles that leave a box round the effect come in at the other side, for weather that follows a camera.',
  fields: {
    size: bindable(
      uniformVector([10, 10, 10], "The box's sides, in the effect's frame. An axis of 0 does not wrap.", LENGTH),
    ),
    position,
  },
  compile: (fields) => ({
    parameters: packed(Wrap, fields),
    columns: [optionalColumn(Column.wrapped)],
    afterMove: 'wraps',
  }),
});
