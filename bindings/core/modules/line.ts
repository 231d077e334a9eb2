import { expected } from '../checks/errors.js';
import { bindable, boolean, list, vector } from '../checks/fields.js';
import { builtIn } from './descriptor.js';
import { packSegments } from './pieces.js';

export const line = builtIn({
  type: 'line',
  stage: 'shape',
  description: 'Births fall evenly along a chain of straight segments.',
  fields: {
    points: list(
      bindable(vector([0, 0, 0], '')),
      [
        [-1, 0, 0],
        [1, 0, 0],
      ],
      'Two or more points, joined in order.',
      { unit: 'units' },
    ),
    closed: boolean(false, 'Also join the last point to the first.'),
  },
  check: ({ points }, path) =>
    points.length < 2 ? expected('at least two points', points, `${path}.points`) : undefined,
  compile({ points, closed }, { flat }) {
    const chain = closed ? [...points, points[0]] : points;
    return { parameters: packSegments(flat ? chain.map(([x, y]) => [x, y, 0]) : chain) };
  },
});
