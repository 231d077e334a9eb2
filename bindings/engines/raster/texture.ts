import type { Picture } from './picture.js';

/** What an emitter's sprites show. Where there is no texture, they are soft discs. */
export interface Sprites {
  readonly textures: readonly (Texture | undefined)[];
  /** The cells of each texture. */
  readonly columns: number;
  readonly rows: number;
  /** What its trails show. */
  readonly trail?: Sprites;
  /** How many of them all play. */
  readonly frames: number;
}

interface Level {
  readonly width: number;
  readonly height: number;
  /** Premultiplied, so that clear texels lend no colour to their neighbours. */
  readonly texels: Float32Array;
}

/** A picture with its mipmaps, sampled as a GPU would. */
export class Texture {
  readonly #levels: Level[];

  /** @param isGrayAlpha - Its brightness multiplies its alpha. */
  constructor({ width, height, data }: Picture, isGrayAlpha = false) {
    const alphaAt = (at: number) =>
      (data[at] / 255) * (isGrayAlpha ? (data[at - 3] + data[at - 2] + data[at - 1]) / 765 : 1);
    const texels = Float32Array.from(data, (byte, at) => (at % 4 === 3 ? 1 : byte / 255) * alphaAt(at | 3));
    let level: Level = { width, height, texels };
    this.#levels = [level];
    while (level.width > 1 || level.height > 1) {
      level = halved(level);
      this.#levels.push(level);
    }
  }

  /** Its height over its width. */
  get aspect(): number {
    return this.#levels[0].height / this.#levels[0].width;
  }

  /** The level that suits a texture drawn this many pixels across and down. */
  levelFor(across: number, down: number): Level {
    const { width, height } = this.#levels[0];
    const shrunk = Math.round(Math.log2(Math.max(width / across, height / down, 1)));
    return this.#levels[Math.min(shrunk, this.#levels.length - 1)];
  }
}

/** Blends the four texels around a place, with `u` from 0 at the left to 1, and `v` from 0 at the top. */
export function sampleLevel({ width, height, texels }: Level, u: number, v: number, out: Float32Array): void {
  const x = Math.min(Math.max(u * width - 0.5, 0), width - 1);
  const y = Math.min(Math.max(v * height - 0.5, 0), height - 1);
  const column = Math.floor(x);
  const row = Math.floor(y);
  const right = x > column ? 4 : 0;
  const below = y > row ? 4 * width : 0;
  for (let channel = 0, at = 4 * (row * width + column); channel < 4; channel++, at++) {
    const upper = texels[at] + (texels[at + right] - texels[at]) * (x - column);
    const lower = texels[at + below] + (texels[at + below + right] - texels[at + below]) * (x - column);
    out[channel] = upper + (lower - upper) * (y - row);
  }
}

function halved(level: Level): Level {
  const [width, height] = [Math.ceil(level.width / 2), Math.ceil(level.height / 2)];
  const texels = new Float32Array(4 * width * height);
  const texel = new Float32Array(4);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      sampleLevel(level, (column + 0.5) / width, (row + 0.5) / height, texel);
      texels.set(texel, 4 * (row * width + column));
    }
  }
  return { width, height, texels };
}
