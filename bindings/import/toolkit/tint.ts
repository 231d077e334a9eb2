import type { EmitterDefinition, Value } from '../../index.js';
import { isLevel, type Key } from './keys.js';
import { hexOf } from './numbers.js';

/** The power that takes an sRGB channel to its light, near enough. */
export const GAMMA = 2.2;

/** What never changes goes in the starting colour, and the rest in a module. */
export function tint(colors: readonly Key[], alpha: Value): Required<Pick<EmitterDefinition, 'color' | 'modules'>> {
  const gradient = isLevel(colors) ? undefined : colors.map(([t, channels]) => [t, hexOf(channels)] as const);
  const fades = typeof alpha !== 'number';
  const rgb = gradient ? [1, 1, 1] : colors[0][1];
  return {
    color: hexOf(fades || alpha === 1 ? rgb : [...rgb, alpha]),
    modules: gradient || fades ? [{ type: 'colorOverLife', gradient, alpha: fades ? alpha : undefined }] : [],
  };
}
