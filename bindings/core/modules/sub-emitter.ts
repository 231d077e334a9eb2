import { boolean, choice, number, required, string } from '../checks/fields.js';
import { MAX_CAPACITY } from '../checks/limits.js';
import { builtIn } from './descriptor.js';

export const subEmitter = builtIn({
  type: 'subEmitter',
  stage: 'children',
  description:
    "Gives birth in another emitter wherever a particle is born, dies or hits. Children take their parent's tag.",
  fields: {
    on: choice('death', ['birth', 'death', 'collision'], 'The event that makes children.'),
    emitter: required(
      string('', 'The name of an emitter in this effect. Its shape, speed and looks apply; it needs no rate.'),
    ),
    count: number(1, 'Children for each event.', {
      unit: 'particles',
      min: 0,
      max: MAX_CAPACITY,
      integer: true,
      slider: [0, 200],
    }),
    inheritVelocity: number(0, "The share of the parent's velocity that children add to their own.", {
      unit: 'share',
      min: -1e3,
      max: 1e3,
      slider: [0, 1],
    }),
    inheritColor: boolean(false, "Multiply each child's colour by its parent's starting colour."),
    alignToNormal: boolean(
      false,
      "On a collision, aim the children, and their shape's +Y, out of the surface. Oriented ones lie on it.",
    ),
  },
});
