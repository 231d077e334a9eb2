// The shading that the engines' fragment shaders give, for the software rasteriser.
import type { Camera } from '../../framing/camera.js';
import type { RenderSettings } from '../../index.js';
import { alphaSourceOf, EROSION_EDGE, gainInSrgb } from '../../render/shading.js';
import { BLENDS, type Blend } from './canvas.js';

export interface Finish {
  readonly erosion: number;
  readonly nearFade: number;
  readonly alphaFrom: RenderSettings['alphaFrom'];
}

/** Nothing is near a camera with no perspective. */
export function finishOf(render: RenderSettings, { flatness }: Camera): Finish {
  const { erosion, nearFade } = render;
  return {
    erosion: Number(erosion),
    nearFade: flatness ? 0 : nearFade,
    alphaFrom: alphaSourceOf(render),
  };
}

/** Applies `intensity` too. As on a canvas, no channel gets brighter than white. */
export function blendOf({ blend, intensity }: Pick<RenderSettings, 'blend' | 'intensity'>): Blend {
  const plain = BLENDS[blend];
  if (intensity === 1) return plain;
  const gain = gainInSrgb(intensity);
  return (pixels, at, r, g, b, a) => {
    if (!(a > 0)) return;
    plain(pixels, at, Math.min(r * gain, 1 / a), Math.min(g * gain, 1 / a), Math.min(b * gain, 1 / a), a);
    for (let i = at; i < at + 3; i++) pixels[i] = Math.min(pixels[i], 1);
  };
}

/** The opacity of a texel of this `cover`, on a particle of this `alpha`. */
export function eroded(cover: number, alpha: number, erosion: number): number {
  const plain = cover * alpha;
  if (erosion === 0) return plain;
  return plain + (Math.max(cover + alpha - 1, 0) / Math.max(alpha, EROSION_EDGE) - plain) * erosion;
}

/** The opacity of a texel, before the particle's own. `red` has been tinted. */
export function coverOf(alphaFrom: Finish['alphaFrom'], alpha: number, red: number): number {
  return alphaFrom === 'red' ? red : alphaFrom === 'none' ? 1 : alpha;
}

/** What `nearFade` leaves of something at this depth. */
export function leftNearCamera(depth: number, nearFade: number): number {
  if (!(depth < nearFade)) return 1;
  const share = Math.max(depth, 0) / nearFade;
  return share * share * (3 - 2 * share);
}
