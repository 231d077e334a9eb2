import { sampleCurve, sidesOf } from '../checks/curves.js';
import { bindable, curve, number, value } from '../checks/fields.js';
import type { Curve } from '../checks/types.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, MoverKind, Path, TABLE_CELLS } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { packCurve, packValue, unit } from './parameters.js';
import { axis, LENGTH, SPEED } from './shared-fields.js';

export const path = builtIn({
  type: 'path',
  stage: 'force',
  description:
    'Sends each particle along a curve that is laid over its launch direction. It needs some starting speed.',
  fields: {
    speed: bindable(value(5, 'The speed along the launch direction, by age.', SPEED)),
    offset: bindable(
      curve(
        [
          [0, 0],
          [0.25, 1],
          [0.75, -1],
          [1, 0],
        ],
        'How far to the side, a quarter turn about the axis, from the start of the length to its end.',
        { unit: 'units', slider: [-5, 5] },
      ),
    ),
    length: bindable(
      number(5, 'The distance that the offset covers. Beyond it, particles go straight on.', {
        ...LENGTH,
        min: 1e-6,
      }),
    ),
    axis,
  },
  compile(fields) {
    const [min, max] = sidesOf(fields.speed).map(integral);
    return {
      parameters: packed(Path, {
        kind: MoverKind.path,
        speed: packValue(fields.speed),
        axis: unit(fields.axis),
        distance: packValue(max ? { min, max } : min),
        offset: packCurve(fields.offset, 1),
        perLength: 1 / fields.length,
      }),
      columns: [optionalColumn(Column.travelled)],
      moves: 'too',
    };
  },
});

function integral(speed: number | Curve): Curve {
  const keys: [number, number][] = [[0, 0]];
  for (let cell = 0; cell < TABLE_CELLS; cell++)
    keys.push([(cell + 1) / TABLE_CELLS, keys[cell][1] + sampleCurve(speed, (cell + 0.5) / TABLE_CELLS) / TABLE_CELLS]);
  return keys;
}
