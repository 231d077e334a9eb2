import { useEffect, useRef } from 'preact/hooks';
import { builtInSprite } from '../../render/sprites/built-in.js';
import { canvasOf } from '../ui/sprite-canvas.js';

const SIZE = 88;

/** Painting all the sprites at once would hold up the page, so they take turns. */
let turn: Promise<void> = Promise.resolve();

/** Of a flipbook, it shows a frame from when it is in full swing. */
export function SpritePicture({ name }: { name: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    turn = turn.then(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      const context = canvas.current?.getContext('2d', { willReadFrequently: true });
      if (!context) return;
      const { width, columns } = builtInSprite(name);
      const cell = width / columns;
      const corner = columns > 1 ? [2 * cell, 0] : [0, 0];
      context.clearRect(0, 0, SIZE, SIZE);
      context.imageSmoothingQuality = 'high';
      context.drawImage(canvasOf(name), corner[0], corner[1], cell, cell, 0, 0, SIZE, SIZE);
    });
  }, [name]);
  return <canvas ref={canvas} class="picture" width={SIZE} height={SIZE} />;
}
