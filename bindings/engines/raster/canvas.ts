import type { RenderSettings, Rgba } from '../../index.js';
import type { Picture } from './picture.js';

/** Blends a colour, with straight alpha, into the pixel that starts at `at`. */
export type Blend = (pixels: Float32Array, at: number, r: number, g: number, b: number, a: number) => void;

/** The blend equations of a GPU, which work on sRGB values as they are stored. */
export const BLENDS: Readonly<Record<RenderSettings['blend'], Blend>> = {
  alpha(pixels, at, r, g, b, a) {
    pixels[at] += (r - pixels[at]) * a;
    pixels[at + 1] += (g - pixels[at + 1]) * a;
    pixels[at + 2] += (b - pixels[at + 2]) * a;
    pixels[at + 3] += (1 - pixels[at + 3]) * a;
  },
  additive(pixels, at, r, g, b, a) {
    pixels[at] = Math.min(pixels[at] + r * a, 1);
    pixels[at + 1] = Math.min(pixels[at + 1] + g * a, 1);
    pixels[at + 2] = Math.min(pixels[at + 2] + b * a, 1);
  },
  screen(pixels, at, r, g, b, a) {
    pixels[at] += (1 - pixels[at]) * r * a;
    pixels[at + 1] += (1 - pixels[at + 1]) * g * a;
    pixels[at + 2] += (1 - pixels[at + 2]) * b * a;
  },
  multiply(pixels, at, r, g, b, a) {
    // Where the canvas is clear, leave the least cover that tints a white page by the same amount.
    const least = Math.min(r, g, b);
    const clear = (1 - pixels[at + 3]) * a;
    pixels[at] += pixels[at] * (r - 1) * a + clear * (r - least);
    pixels[at + 1] += pixels[at + 1] * (g - 1) * a + clear * (g - least);
    pixels[at + 2] += pixels[at + 2] * (b - 1) * a + clear * (b - least);
    pixels[at + 3] += clear * (1 - least);
  },
};

/** Premultiplied floats, so that a million faint stars add up rather than round away. */
export class Canvas {
  readonly pixels: Float32Array;
  /** Of a level's solids at each pixel, along the line of sight. They hide what is behind them. */
  depths: Float32Array | undefined;
  /** Likewise, of the solid mesh particles that have been drawn so far. */
  bodyDepths: Float32Array | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Float32Array(4 * width * height);
  }

  clear([r, g, b, a]: Readonly<Rgba>): void {
    const { pixels } = this;
    pixels.set([r * a, g * a, b * a, a]);
    for (let filled = 4; filled < pixels.length; filled *= 2) pixels.copyWithin(filled, 0, filled);
  }

  toPicture(): Picture {
    const { pixels, width, height } = this;
    const data = new Uint8Array(pixels.length);
    for (let at = 0; at < pixels.length; at += 4) {
      // Added light covers nothing, but straight alpha can only carry it with as much cover as it is bright.
      const alpha = Math.max(pixels[at], pixels[at + 1], pixels[at + 2], pixels[at + 3]);
      if (alpha < 0.5 / 255) continue;
      for (let channel = 0; channel < 3; channel++) data[at + channel] = (255 * pixels[at + channel]) / alpha + 0.5;
      data[at + 3] = 255 * alpha + 0.5;
    }
    return { width, height, data };
  }
}
