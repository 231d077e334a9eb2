import { boolean, choice, number } from '../checks/fields.js';
import { Column, FaceVelocity } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { ANGLE } from './shared-fields.js';

export const faceVelocity = builtIn({
  type: 'faceVelocity',
  stage: 'rotation',
  description:
    "Turns each particle's +X the way it is moving, like an arrow: in 3D, if it has an orientation. One that is still stays as it is.",
  fields: {
    plane: choice('xy', ['xy', 'xz'], 'Where the heading is measured: "xy" for a screen or a wall, "xz" for a floor.'),
    angle: number(0, 'Added to the heading. Use -90 for artwork that points along +Y.', ANGLE),
    atBirth: boolean(false, 'Turn it once, at launch, and then leave it free to spin.'),
  },
  compile: ({ plane, angle, atBirth }) => ({
    parameters: packed(FaceVelocity, {
      angle: (angle % 360) / 360,
      secondAxis: plane === 'xy' ? Column.velocityY : Column.velocityZ,
    }),
    writes: 'rotation',
    atBirth,
  }),
});
