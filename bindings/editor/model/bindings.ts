// Parameters, and the `{ "param" }` bindings that name them.
import type { ParamDefinition } from '../../index.js';

/** What a parameter holds until it is set. */
export function defaultOf({ type, default: given, min = -Infinity, max = Infinity }: ParamDefinition): unknown {
  return given ?? { number: Math.min(Math.max(0, min), max), vector: [0, 0, 0], color: '#ffffff' }[type];
}
