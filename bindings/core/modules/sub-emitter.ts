import { bindable, boolean, choice, number, optional, required, string } from '../checks/fields.js';
import { MAX_CAPACITY } from '../checks/limits.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, Trace } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { SHARE } from './shared-fields.js';

export interface LifeRates {
  readonly rate: number | undefined;
  readonly rateOverDistance: number | undefined;
}

export function lifeRates({ rate, rateOverDistance }: LifeRates) {
  return { rate: rate ?? (rateOverDistance === undefined ? 10 : 0), rateOverDistance: rateOverDistance ?? 0 };
}

export const subEmitter = builtIn({
  type: 'subEmitter',
  stage: 'children',
  description:
    "Gives birth in another emitter wherever a particle is born, dies or hits, or along its path. Children take their parent's tag.",
  fields: {
    on: choice(
      'death',
      ['birth', 'death', 'collision', 'life'],
      'The event that makes children. "life" leaves them along the path, by the rates.',
    ),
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
    rate: bindable(
      optional(
        number(10, 'With "life", events in each second of a parent. By default 10, or 0 with a rateOverDistance.', {
          unit: '1/s',
          min: 0,
          slider: [0, 200],
        }),
      ),
    ),
    rateOverDistance: bindable(
      optional(
        number(0, 'With "life", events for each unit that a parent moves in the world.', {
          unit: '1/unit',
          min: 0,
          slider: [0, 50],
        }),
      ),
    ),
    probability: number(1, 'The chance that an event makes children. With "life", that a parent makes any.', SHARE),
    inheritVelocity: number(0, "The share of the parent's velocity that children add to their own.", {
      unit: 'share',
      min: -1e3,
      max: 1e3,
      slider: [0, 1],
    }),
    inheritColor: boolean(false, "Multiply each child's colour by its parent's starting colour."),
    inheritSize: boolean(false, "Multiply each child's size by its parent's starting size."),
    alignToNormal: boolean(
      false,
      "On a collision, aim the children, and their shape's +Y, out of the surface. Oriented ones lie on it.",
    ),
  },
  compile: (fields, { earlier }) =>
    fields.on !== 'life'
      ? undefined
      : {
          parameters: packed(Trace, { ...lifeRates(fields), part: earlier }),
          columns: [optionalColumn(Column.stepStart), optionalColumn(Column.childrenOwed, earlier + 1)],
          afterMove: 'traces',
        },
});
