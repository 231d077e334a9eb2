import type { ContactContext } from '../runtime/providers.js';
import type { Emitter } from './emitter.js';

/** Finds where particles touch your world. It only reports contacts: the `collision` module responds to them. */
export interface CollisionProvider {
  /** For error messages. */
  readonly name?: string;
  /**
   * Says that `collide` has no use for the context's `previous`, `velocity` and `moveTime` arrays, which are then empty.
   * A large emitter's step is quicker when all providers say so.
   */
  readonly positionsOnly?: boolean;
  /** Called once a step for each emitter whose `collision` module has `providers` on. */
  collide(context: CollisionContext): void;
}

/**
 * One emitter's particles, in world space, after their move. The arrays are for reading, and only
 * during the call. Their first `count` entries are in use.
 *
 * Particles whose lifetimes end in the step are not shown. If a provider throws, its hits so far count.
 */
export interface CollisionContext extends ContactContext {
  /** The emitter that asks. */
  readonly emitter: Emitter;
}
