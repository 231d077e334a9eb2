import { builtInSprite } from '../../render/sprites/built-in.js';

export function canvasOf(name: string): HTMLCanvasElement {
  const { width, height, data } = builtInSprite(name);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas
    .getContext('2d', { willReadFrequently: true })
    ?.putImageData(new ImageData(Uint8ClampedArray.from(data), width, height), 0, 0);
  return canvas;
}
