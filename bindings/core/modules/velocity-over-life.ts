import { extentOf } from '../checks/curves.js';
import { bindable, choice, value } from '../checks/fields.js';
import type { Value } from '../checks/types.js';
import { MoverKind, VelocityOverLife } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { constantOf, packValue } from './parameters.js';
import { FACTOR, position } from './shared-fields.js';

const VELOCITY = { unit: 'units/s', slider: [-20, 20] } as const;

const packUnless = (neutral: number, part: Value) => (constantOf(part) === neutral ? undefined : packValue(part));

export const velocityOverLife = builtIn({
  type: 'velocityOverLife',
  stage: 'force',
  description:
    "Adds to each step's movement and then multiplies it, by age. Nothing builds up in the velocity, so it stops when the curve does.",
  fields: {
    x: bindable(value(0, 'Added along X, by age.', VELOCITY)),
    y: bindable(value(0, 'Added along Y, by age.', VELOCITY)),
    z: bindable(value(0, 'Added along Z, by age.', VELOCITY)),
    radial: bindable(value(0, 'Added away from the position, by age. Below 0, it draws particles in.', VELOCITY)),
    position,
    multiplier: bindable(value(1, 'Multiplies the whole movement, by age.', { ...FACTOR, max: 1e6 })),
    axes: choice(
      'effect',
      ['effect', 'world'],
      "Whether x, y and z turn and scale with the effect, or keep to the world's axes.",
    ),
  },
  compile: ({ x, y, z, radial, position, multiplier, axes }, { local }) => ({
    parameters: packed(VelocityOverLife, {
      kind: MoverKind.velocityOverLife,
      position,
      least: [x, y, z].map((part) => (local && axes === 'world' ? extentOf(part)[0] : 0)),
      most: [x, y, z].map((part) => (local && axes === 'world' ? extentOf(part)[1] : 0)),
      topPace: local ? extentOf(multiplier)[1] : 0,
      x: packUnless(0, x),
      y: packUnless(0, y),
      z: packUnless(0, z),
      radial: packUnless(0, radial),
      multiplier: packUnless(1, multiplier),
      inWorldAxes: axes === 'world',
    }),
    moves: 'only',
  }),
});
