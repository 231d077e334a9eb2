import { boolean, choice, curve, gradient, number, optional, string } from '../checks/fields.js';
import { MOST_TRAIL_POINTS } from '../memory/generated/layout.js';
import { builtIn } from './descriptor.js';
import { FACTOR, LENGTH } from './shared-fields.js';

export const trail = builtIn({
  type: 'trail',
  stage: 'appearance',
  description: 'Draws a strip behind each particle. Of several, the last counts.',
  fields: {
    lifetime: number(0.5, 'How far back in time it reaches, and how long it takes to fade.', {
      unit: 's',
      min: 1e-3,
      max: 1e6,
      slider: [0, 5],
    }),
    points: number(16, 'The most points in one trail. They are spread over its lifetime.', {
      unit: 'points',
      min: 2,
      max: MOST_TRAIL_POINTS,
      integer: true,
      slider: [2, 64],
    }),
    minDistance: number(0, 'How far a particle must go before it leaves another point.', { ...LENGTH, slider: [0, 1] }),
    width: curve(1, "Multiplies the particle's size, from the head to the tail.", FACTOR),
    gradient: gradient(
      [
        [0, '#ffffff'],
        [1, '#ffffff'],
      ],
      "Multiplies the particle's colour, from the head to the tail.",
    ),
    texture: optional(string('', 'A URL or a name. Its left edge is at the head. Without one, a soft line.')),
    blend: optional(choice('alpha', ['alpha', 'additive', 'multiply', 'screen'], "By default, the emitter's.")),
    dieWithParticle: boolean(false, 'Vanish with the particle, rather than fade out after it.'),
    inheritSize: boolean(true, 'When off, the width is in units, whatever the size of the particle.'),
    inheritColor: boolean(true, 'When off, the gradient alone gives the colour.'),
    worldSpace: boolean(false, 'Stay behind in the world, though the particles are in local space.'),
  },
});
