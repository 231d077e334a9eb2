import type { WorldState } from '../runtime/world-state.js';

/** How Motes' own entry points, such as the drawing layer, reach the inside of a `ParticleWorld`. */
export const worldStates = /* @__PURE__ */ new WeakMap<object, WorldState>();

export const JOIN_LEVEL = /* @__PURE__ */ Symbol();

/** A provider that stands on the world's colliders, and so is never called in a step. */
export interface LevelMember {
  /** Returns a function with which it leaves, or nothing if it must be called like any other after all. */
  [JOIN_LEVEL]?(world: WorldState): (() => void) | undefined;
}
