import type { WorldState } from '../runtime/world-state.js';

/** How Motes' own entry points, such as the drawing layer, reach the inside of a `ParticleWorld`. */
export const worldStates = /* @__PURE__ */ new WeakMap<object, WorldState>();
