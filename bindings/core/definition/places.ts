import { type Param, termsIn } from './params.js';
import type { ModuleSettings } from './types.js';

/** The parameter, if any, that gives a module its place in the world. */
export function placeParams(module: ModuleSettings): Param[] {
  const { type, target, position, axes } = module as Record<string, unknown>;
  const place = type === 'homing' ? target : type === 'killZone' && axes === 'world' ? position : undefined;
  return termsIn({ place }).map(({ param }) => param);
}
