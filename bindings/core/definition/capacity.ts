// How many particles an emitter must hold so that its own schedule and its parents never drop a birth.
import { MotesError } from '../checks/errors.js';
import { MAX_CAPACITY, overLimit } from '../checks/limits.js';
import { longestLife, scheduledBirths } from './emission.js';
import { type CheckedEmitter, enabledModules } from './types.js';

/** For births that no definition can foresee: by `emit`, or by distance. */
const UNFORESEEN = 1024;

/** Age is float32, so a particle may outlive its lifetime a little. */
const AGE_SLACK = 1.01;

/** Within a step this long, even a particle that dies at once is born, so that its events happen. */
const LONGEST_FRAME = 1 / 15;

/** Children appear up to a step late, and `update` never takes more than this by default. */
const LATENESS = 0.25;

/** The bounces that are allowed for in a life, when nothing in the collision module bounds them. */
const USUAL_BOUNCES = 8;

export function deriveCapacities(emitters: readonly CheckedEmitter[], order: readonly number[]): number[] {
  const capacities: number[] = [];
  const known = new Map<string, number>();
  const parentsOf = emitters.map(({ name }) =>
    emitters.flatMap((parent, index) =>
      enabledModules(parent, 'subEmitter')
        .filter((link) => link.emitter === name)
        .map((link) => ({ index, each: link.count * (link.on === 'collision' ? hitsInLife(parent) : 1) })),
    ),
  );

  function births(index: number, seconds: number): number {
    const key = `${index} ${seconds}`;
    let total = known.get(key);
    if (total !== undefined) return total;
    const emitter = emitters[index];
    total = scheduledBirths(emitter, seconds);
    for (const parent of parentsOf[index]) {
      const window = (seconds + LATENESS) * paceOf(emitters[parent.index], emitter);
      if (parent.each > 0) total += parent.each * events(parent.index, window);
    }
    if (emitter.rateOverDistance > 0 || (total === 0 && parentsOf[index].length === 0))
      total += emitter.capacity ?? UNFORESEEN;
    known.set(key, total);
    return total;
  }

  /** Those alive at the start of the window, and those born in it. Rounding it up keeps `known` small. */
  function events(index: number, seconds: number): number {
    let window = LATENESS;
    while (window < seconds && Number.isFinite(seconds)) window *= 1.25;
    const total = births(index, Number.isFinite(seconds) ? window : seconds);
    return Math.min(capacities[index] + total, births(index, Number.POSITIVE_INFINITY));
  }

  for (const index of order) {
    const emitter = emitters[index];
    const capacity = emitter.capacity ?? Math.max(1, births(index, stayOf(emitter)));
    const path = `emitters[${index}].capacity`;
    if (!Number.isFinite(capacity)) {
      throw new MotesError('missing-value', 'required, since particles that live forever are born without end.', {
        path,
      });
    }
    if (capacity > MAX_CAPACITY)
      throw overLimit(
        MAX_CAPACITY,
        `particles in an emitter (its births need ${capacity}; set a capacity, or make fewer)`,
        path,
      );
    capacities[index] = capacity;
  }
  return capacities;
}

/** The longest that a particle takes up room. */
export function stayOf(emitter: CheckedEmitter): number {
  return Math.max(longestLife(emitter) * AGE_SLACK, LONGEST_FRAME);
}

/** Births longer than this before the end of a step are numbered and skipped. */
export function horizonOf(emitter: CheckedEmitter, capacity: number): number {
  const life = longestLife(emitter);
  return life < LONGEST_FRAME && scheduledBirths(emitter, LONGEST_FRAME) <= capacity ? LONGEST_FRAME : life;
}

/** The parent's seconds in one of the child's. Prewarming runs both at the same pace, and freezing asks for no room. */
function paceOf(parent: CheckedEmitter, child: CheckedEmitter): number {
  return child.timeScale > 0 ? Math.max(parent.timeScale / child.timeScale, 1) : 1;
}

function hitsInLife(emitter: CheckedEmitter): number {
  const bounds = enabledModules(emitter, 'collision').map(({ kill, lifetimeLoss }) => {
    if (kill) return 1;
    return lifetimeLoss > 0 ? Math.min(Math.ceil(1 / lifetimeLoss), 4 * USUAL_BOUNCES) : USUAL_BOUNCES;
  });
  return Math.max(1, ...bounds);
}
