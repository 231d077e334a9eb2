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
  /** By default, one is derived from the world's, different for each effect. */
  readonly seed?: number;
  /** Where it starts. */
  readonly transform?: Matrix;
  /** Where it starts, unturned and unscaled: in place of `transform`. */
  readonly position?: Point;
  /** A point in the transform's own frame, such as the muzzle of a weapon. */
  readonly offset?: Point;
  /** Whether the transform's scale multiplies positions, shapes, speeds and sizes. True by default. */
  readonly inheritScale?: boolean;
  /** Dispose of the effect once it has finished. */
  readonly autoDispose?: boolean;
  /**
   * What it does while no view sees it. `"simulate"`, the default, goes on. `"pause"` sleeps. `"catchUp"` sleeps, and on
   * waking looks as if it had played on. A one-shot finishes on time in any case.
   */
  readonly offscreen?: 'simulate' | 'pause' | 'catchUp';
  /** A camera that is further than this from all of it does not see it. No limit by default. */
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
  return { autoDispose, offscreen, maxDistance: Number.isFinite(maxDistance) ? maxDistance : undefined, priority };
}
