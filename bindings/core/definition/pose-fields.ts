// The settings that give particles a shape: their scale and orientation, and what is drawn at them.
import {
  bindable,
  boolean,
  choice,
  either,
  list,
  number,
  object,
  optional,
  required,
  string,
  value,
  vector,
} from '../checks/fields.js';
import { ANGLE, FACTOR, SPIN } from '../modules/shared-fields.js';

const AXES = { minItems: 2, maxItems: 3 };

export const poseFields = {
  scale: optional(
    list(
      bindable(value(1, '', FACTOR)),
      [1, 1, 1],
      'Multiplies the size along X, Y and Z, each by a value of its own.',
      AXES,
    ),
  ),
  rotation3d: optional(
    list(
      bindable(value(0, '', ANGLE)),
      [0, 0, 0],
      'The starting angles about X, Y and Z, applied as Rx · Ry · Rz.',
      AXES,
    ),
  ),
  angularVelocity3d: optional(
    list(bindable(value(0, '', SPIN)), [0, 0, 0], 'How fast each of those angles changes.', AXES),
  ),
};

/** The solids that `render.mesh` can name after `builtin:`. Each fits in a cube of side 1. */
export const SOLID_NAMES = [
  'cube',
  'sphere',
  'cylinder',
  'cone',
  'tetrahedron',
  'octahedron',
  'rock',
  'shard',
] as const;

const verticesFields = {
  positions: required(list(number(0, ''), [], 'x, y and z of each vertex in turn, for a particle of size 1.')),
  indices: optional(
    list(
      number(0, '', { min: 0, integer: true }),
      [],
      'Three vertex numbers for each triangle. Without it, every three vertices make one.',
    ),
  ),
  uvs: optional(list(number(0, ''), [], "u and v of each vertex in turn, from the texture's bottom left.")),
};

export const shapeRenderFields = {
  mesh: optional(
    either(
      string(
        '',
        'What mode "mesh" draws: a name in the view\'s meshes, a solid such as "builtin:rock", or vertices. By default, a cube.',
      ),
      object(verticesFields, ''),
    ),
  ),
  pivot: vector([0, 0, 0], 'The point that sits on the particle, from the centre. [0, -0.5] is the bottom edge.', {
    unit: 'sizes',
    min: -1e6,
    max: 1e6,
    slider: [-1, 1],
  }),
  stretchLength: number(1, "A stretched sprite's length at rest.", { ...FACTOR, unit: 'sizes', max: 1e6 }),
  stretchBySize: boolean(
    false,
    'Multiply the stretch by the size, so that a sprite keeps its proportions as it shrinks.',
  ),
  textureTurns: number(
    0,
    "Turns a sprite's picture anticlockwise within it. With 3, its top leads a stretched sprite.",
    {
      unit: 'quarter turns',
      min: 0,
      max: 3,
      integer: true,
    },
  ),
  flipY: boolean(false, "Draws a sprite's picture upside down, before any turn."),
  aspect: choice(
    'auto',
    ['auto', 'texture'],
    'With "texture", a sprite\'s height follows its image\'s shape. Otherwise it is square, except in PixiJS.',
  ),
};
