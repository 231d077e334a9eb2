import { expected } from '../checks/errors.js';
import { bindable, number, vector } from '../checks/fields.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, Homing } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { LENGTH } from './shared-fields.js';

const SECONDS = { unit: 's', min: 0, slider: [0, 5] } as const;

export const homing = builtIn({
  type: 'homing',
  stage: 'force',
  description: 'Steers particles to a point in the world, like missiles, or coins that fly to the player.',
  fields: {
    target: bindable(vector([0, 0, 0], 'Where they go, in the world.', { unit: 'units' })),
    delay: bindable(number(0, 'How long after its birth a particle starts to steer.', SECONDS)),
    turnRate: bindable(
      number(
        360,
        'How fast it turns, keeping its speed. Where that would only circle the target, it turns as tightly as it must.',
        { unit: 'degrees/s', min: 0, slider: [0, 1080] },
      ),
    ),
    arriveIn: bindable(
      number(
        0,
        'Above 0, it takes any speed and turn that bring it to the target this long after its birth, and stays there.',
        SECONDS,
      ),
    ),
    killRadius: bindable(number(0, 'A particle that comes this near, after the delay, dies. 0 kills none.', LENGTH)),
  },
  check: ({ arriveIn, delay }, path) =>
    arriveIn > 0 && arriveIn <= delay
      ? expected(`more than the delay, which is ${delay}`, arriveIn, `${path}.arriveIn`)
      : undefined,
  compile: (fields, { earlier, isPlaced = false }) => ({
    parameters: packed(Homing, { ...fields, part: earlier, isPlaced }),
    columns: [optionalColumn(Column.homingClock, earlier + 1)],
    afterMove: 'steers',
  }),
});
