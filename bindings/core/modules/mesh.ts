import { expected } from '../checks/errors.js';
import { list, number, optional } from '../checks/fields.js';
import { builtIn } from './descriptor.js';
import { packTriangles } from './pieces.js';

export const mesh = builtIn({
  type: 'mesh',
  stage: 'shape',
  description:
    'Births cover triangles evenly, by area. "outward" is the side from which a triangle winds anticlockwise.',
  fields: {
    positions: list(
      number(0, ''),
      [-1, 0, 1, 1, 0, 1, 0, 0, -1],
      "x, y and z of each vertex in turn, as in an engine's position buffer.",
      {
        unit: 'units',
      },
    ),
    indices: optional(
      list(
        number(0, '', { min: 0, integer: true }),
        [],
        'Three vertex numbers for each triangle. Without it, every three vertices make one.',
        {
          unit: 'vertex numbers',
        },
      ),
    ),
  },
  check({ positions, indices }, path) {
    const group = indices ? 3 : 9;
    if (positions.length === 0 || positions.length % group)
      return expected(`a multiple of ${group} numbers`, positions, `${path}.positions`);
    if (!indices) return undefined;
    if (indices.length === 0 || indices.length % 3)
      return expected('a multiple of 3 numbers', indices, `${path}.indices`);
    const stray = indices.findIndex((index) => index >= positions.length / 3);
    return stray < 0
      ? undefined
      : expected(`a vertex number below ${positions.length / 3}`, indices[stray], `${path}.indices[${stray}]`);
  },
  compile: ({ positions, indices }, { flat, earlier }) => ({
    parameters: packTriangles(positions, indices, earlier === 0),
    writes: flat ? undefined : 'normals',
  }),
});
