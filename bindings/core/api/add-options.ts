import {
  badArgument,
  checkFlag,
  checkOptions,
  checkSeed,
  type Matrix,
  type Point,
  toVector,
} from '../checks/arguments.js';
import type { Terms } from '../runtime/effect-state.js';
import { Placement } from '../runtime/placement.js';
import { OFFSCREEN } from '../runtime/sleep.js';
import { STEERING_KEYS, type SteeringOptions } from '../runtime/steering.js';

/** Options for `world.add`. */
export interface AddOptions extends SteeringOptions {
  /** Any finite number. By default, one is derived from the world's, different for each effect. */
  readonly seed?: number;
  /** Where it starts. */
  readonly transform?: Matrix;
  /** Where it starts, unturned and unscaled: in place of `transform`. */
  readonly position?: Point;
  /** A point in the transform's own frame, such as the muzzle of a weapon. */
  readonly offset?: Point;
  /**
   * Whether the transform's scale multiplies positions, shapes, speeds and sizes. True by default.
   *
   * Without it, the offset is still scaled. An uneven scale stretches shapes and directions axis by axis, and
   * multiplies speeds and sizes by its geometric mean.
   *
   * Local-space particles grow and shrink with their effect, but the distance that acceleration, wind and `force` have
   * carried them along the world's axes stays in the world's units. An effect can therefore grow from nothing.
   */
  readonly inheritScale?: boolean;
  /** Dispose of the effect once it has finished, unless a listener has started it again. False by default. */
  readonly autoDispose?: boolean;
  /**
   * What it does while no view sees it. `"simulate"`, the default, goes on. `"pause"` sleeps. `"catchUp"` sleeps, and on
   * waking looks as if it had played on. A one-shot finishes on time in any case.
   *
   * A camera sees an effect when its position or anything that it draws is in view, it is `visible`, and it is within
   * `maxDistance`. In a world with no view, nothing sleeps.
   *
   * A sleeper wakes in the frame that sees it, or when you control it, edit it or call `emit`. Steering does not wake
   * it, and it catches up with the latest values. Catching up costs at most the steps of its longest lifetime, and
   * particles that live forever make up only the last second. Collision and death listeners hear nothing of the time
   * that is made up.
   */
  readonly offscreen?: 'simulate' | 'pause' | 'catchUp';
  /** A camera that is further than this from all of it does not see it or draw it. No limit by default. */
  readonly maxDistance?: number;
  /** Past the world's `particleBudget`, births are thinned in the effects of lowest priority first. 0 by default. */
  readonly priority?: number;
}

const KEYS = [
  'seed',
  'transform',
  'position',
  'offset',
  'inheritScale',
  'autoDispose',
  'offscreen',
  'maxDistance',
  'priority',
  ...STEERING_KEYS,
];

const USUAL_TERMS: Terms = { autoDispose: false, offscreen: 'simulate', maxDistance: undefined, priority: 0 };

export function readAddOptions(options: AddOptions | undefined) {
  checkOptions(options, KEYS);
  const { seed, transform, position, offset, inheritScale = true } = options ?? {};
  checkSeed(seed);
  checkFlag(inheritScale, 'inheritScale');
  if (transform !== undefined && position !== undefined)
    throw badArgument('nothing, since transform is given', position, 'position');
  const placement = new Placement(inheritScale);
  const matrix =
    position === undefined ? transform : [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...toVector(position, 'position'), 1];
  placement.set(matrix, offset, 'transform');
  return { seed, placement, terms: readTerms(options ?? {}) };
}

function readTerms({ autoDispose = false, offscreen = 'simulate', maxDistance, priority = 0 }: AddOptions): Terms {
  checkFlag(autoDispose, 'autoDispose');
  if (!OFFSCREEN.includes(offscreen)) throw badArgument('"simulate", "pause" or "catchUp"', offscreen, 'offscreen');
  if (maxDistance !== undefined && !(typeof maxDistance === 'number' && maxDistance >= 0))
    throw badArgument('a number of at least 0', maxDistance, 'maxDistance');
  if (!Number.isFinite(priority)) throw badArgument('a finite number', priority, 'priority');
  if (!autoDispose && offscreen === 'simulate' && maxDistance === undefined && priority === 0) return USUAL_TERMS;
  return { autoDispose, offscreen, maxDistance: Number.isFinite(maxDistance) ? maxDistance : undefined, priority };
}
