// A y-down view is a mirror image, which turns particles the right way but stands their pictures on their heads.
// So it draws with copies whose cells are flipped.
import { CanvasTexture, ImageLoader, SRGBColorSpace, type Texture } from 'three';
import type { EmitterSettings } from '../../index.js';
import { sheetOf } from '../../render/sheet.js';
import { BUILT_IN_SPRITES, builtInSprite } from '../../render/sprites/built-in.js';
import { canvasOf } from '../ui/sprite-canvas.js';

export class FlatTextures {
  readonly #textures = new Map<string, Texture>();
  readonly #onFailure: (url: string) => void;

  constructor(onFailure: (url: string) => void) {
    this.#onFailure = onFailure;
  }

  get(url: string, emitters: readonly EmitterSettings[]): Texture {
    const users = emitters.filter(({ render }) => [render.texture].flat().includes(url));
    const own = BUILT_IN_SPRITES.includes(url) ? builtInSprite(url).rows : 1;
    const rows = Math.max(own, ...users.map((emitter) => sheetOf(emitter).rows));
    const key = `${rows} ${url}`;
    const texture = this.#textures.get(key) ?? this.#load(url, rows);
    this.#textures.set(key, texture);
    return texture;
  }

  dispose(): void {
    for (const texture of this.#textures.values()) texture.dispose();
  }

  #load(url: string, rows: number): Texture {
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
    const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    // A disc stands in until the picture comes, or for good if it never does.
    context.fillStyle = 'white';
    context.arc(16, 16, 15, 0, 2 * Math.PI);
    context.fill();
    const texture = new CanvasTexture(canvas);
    texture.colorSpace = SRGBColorSpace;

    function flip(image: HTMLImageElement | HTMLCanvasElement) {
      const { width, height } = image;
      const cell = height / rows;
      Object.assign(canvas, { width, height });
      context.scale(1, -1);
      for (let row = 0; row < rows; row++)
        context.drawImage(image, 0, row * cell, width, cell, 0, -(row + 1) * cell, width, cell);
      texture.dispose();
      texture.needsUpdate = true;
    }
    if (BUILT_IN_SPRITES.includes(url)) flip(canvasOf(url));
    else new ImageLoader().setCrossOrigin('anonymous').load(url, flip, undefined, () => this.#onFailure(url));
    return texture;
  }
}
