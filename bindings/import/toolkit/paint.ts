import type { EmitterDefinition, Gradient, ModuleDefinition } from '../../index.js';
import { isLevel, type Key } from './keys.js';
import { hexOf, round } from './numbers.js';
import type { Source } from './source.js';
import { GAMMA } from './tint.js';

/** Two gradients of r, g, b and a, of which each particle keeps one blend. */
export type Paint = readonly [readonly Key[], readonly Key[]];

export function plainPaint(color: readonly number[], other = color): Paint {
  const level = (channels: readonly number[]): Key[] => [
    [0, channels],
    [1, channels],
  ];
  return [level(color), level(other)];
}

export const WHITE = /* @__PURE__ */ plainPaint([1, 1, 1, 1]);

export const isSteady = (paint: Paint): boolean => paint.every(isLevel);

export const isSingle = ([one, other]: Paint): boolean => JSON.stringify(one) === JSON.stringify(other);

export function gradientOf(keys: readonly Key[]): Gradient {
  return keys.map(([t, channels]) => [t, colorOf(channels)]);
}

function colorOf(channels: readonly number[]): string {
  return hexOf(channels).replace(/ff$/, '');
}

/** The colours at t = 0. */
export function startOf(paint: Paint): string | { min: string; max: string } {
  const [min, max] = paint.map((keys) => colorOf(keys[0][1]));
  return min === max ? min : { min, max };
}

export function overLife(paint: Paint): ModuleDefinition {
  const [gradient, other] = paint.map(gradientOf);
  return { type: 'colorOverLife', gradient, otherGradient: isSingle(paint) ? undefined : other };
}

/** Brings colours that are brighter than white down to it, and gives the `render.intensity` that makes up for that. */
export function dimmed(paint: Paint, source: Source): { paint: Paint; intensity: number } {
  const channels = paint.flat().map((key) => key[1]);
  const peak = Math.max(1, ...channels.flatMap((color) => color.slice(0, 3)));
  if (channels.some((color) => color[3] > 1.01 || Math.min(...color) < -0.01))
    source.approximate('an alpha above 1 is taken as 1, and a channel below 0 as 0.');
  if (peak <= 1.01) return { paint, intensity: 1 };
  source.approximate('it is brighter than white, so the excess becomes render.intensity.');
  const dim = (keys: readonly Key[]) => keys.map(([t, [r, g, b, a]]): Key => [t, [r / peak, g / peak, b / peak, a]]);
  return { paint: [dim(paint[0]), dim(paint[1])], intensity: round(Math.min(peak ** GAMMA, 100)) };
}

/** For a material that takes no notice of its particles' alpha, which in Motes always counts. */
export function withoutAlpha<Part extends EmitterDefinition>(emitter: Part): Part {
  const solid = <Colors>(colors: Colors): Colors =>
    colors && JSON.parse(JSON.stringify(colors).replace(/(#[\da-f]{6})[\da-f]{2}/g, '$1'));
  const modules = emitter.modules?.map((module) =>
    module.type === 'colorOverLife' || module.type === 'colorBySpeed' ? { ...solid(module), alpha: undefined } : module,
  );
  return { ...emitter, color: solid(emitter.color), modules };
}
