import type { EmitterSettings, RenderSettings } from '../index.js';

/** How a look's fragments are coloured, beyond tint and texture. The fields are those of `render`. */
export interface Shading {
  readonly intensity: number;
  readonly softness: number;
  readonly nearFade: number;
  readonly lit: boolean;
  readonly erosion: number;
  readonly alphaFrom: RenderSettings['alphaFrom'];
  /** When frames cross-fade, how many the flipbook has. Otherwise 0. */
  readonly blendedFrames: number;
  readonly material: string | undefined;
  /** The plane to fade against without the scene's depth: n · p + d is the height above it, in units of `softness`. */
  readonly ground: readonly number[] | undefined;
}

/** @param frames - How many the flipbook has, or 0 with none. */
export function shadingOf({ render, modules }: EmitterSettings, frames: number): Shading {
  const { intensity, softness, nearFade, lit, erosion, frameBlend, material } = render;
  let ground: number[] | undefined;
  for (const module of modules) {
    if (module.type !== 'collision' || !module.enabled || module.ground === undefined || softness === 0) continue;
    const [x, y, z] = typeof module.ground === 'object' ? module.ground : [0, module.ground, 0];
    const normal = module.groundNormal.map((part) => part / (Math.hypot(...module.groundNormal) * softness));
    ground ??= [...normal, -(normal[0] * x + normal[1] * y + normal[2] * z)];
  }
  const blendedFrames = frameBlend ? frames : 0;
  return {
    intensity,
    softness,
    nearFade,
    lit,
    erosion: Number(erosion),
    alphaFrom: alphaSourceOf(render),
    blendedFrames,
    material: material || undefined,
    ground,
  };
}

/** The soft disc is nothing but its alpha. */
export function alphaSourceOf({ texture, alphaFrom }: RenderSettings): RenderSettings['alphaFrom'] {
  return texture?.length ? alphaFrom : 'alpha';
}

export function ignoresAlpha(alphaFrom: RenderSettings['alphaFrom']): boolean {
  return alphaFrom === 'red' || alphaFrom === 'none';
}

/** Colours that are held in sRGB are multiplied by this, for the same light as `intensity` gives in linear. */
export function gainInSrgb(intensity: number): number {
  return intensity ** (1 / 2.2);
}

/** Once a particle's alpha is below this, what erosion has left of it fades too. */
export const EROSION_EDGE = 0.25;
