import type { ContactContext } from '../runtime/providers.js';
import type { Emitter } from './emitter.js';

/** Finds where particles touch your world. It only reports contacts: the `collision` module responds to them. */
export interface CollisionProvider {
  /** For error messages. */
  readonly name?: string;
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
