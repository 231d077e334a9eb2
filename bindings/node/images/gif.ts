import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import type { Output } from '../files/output.js';
import type { PictureWriter } from './picture-writer.js';

/** Browsers play a shorter delay than this at a tenth of a second. */
const SHORTEST_GIF_INTERVAL = 0.02;
const CLEAR_BETWEEN_FRAMES = 2;

/** Each frame has its own 255 colours. A pixel is either opaque or clear. */
export function gifWriter(output: Output, interval: number, background: readonly number[]): PictureWriter {
  const gif = GIFEncoder({ auto: false });
  const send = async () => {
    await output.write(gif.bytesView());
    gif.reset();
  };
  // Delays are in whole hundredths, so the rounding is carried from frame to frame.
  const hundredthsAt = (frame: number) => Math.round(100 * frame * Math.max(interval, SHORTEST_GIF_INTERVAL));
  const transparent = background[3] < 0.5;
  const backdrop = background.slice(0, 3).map((channel) => Math.round(255 * channel));
  gif.writeHeader();
  return {
    async add({ width, height, data }, frame) {
      const palette = quantize(data, 255);
      const indices = applyPalette(data, palette);
      // The background has an entry of its own, or it would flicker as the palette changes.
      const spare = palette.push(backdrop) - 1;
      for (let pixel = 0, at = 0; pixel < indices.length; pixel++, at += 4) {
        const bare = transparent
          ? data[at + 3] < 128
          : data[at] === backdrop[0] && data[at + 1] === backdrop[1] && data[at + 2] === backdrop[2];
        if (bare) indices[pixel] = spare;
      }
      const delay = 10 * Math.min(hundredthsAt(frame + 1) - hundredthsAt(frame), 0xffff);
      gif.writeFrame(indices, width, height, {
        first: frame === 0,
        palette,
        delay,
        transparent,
        transparentIndex: spare,
        dispose: transparent ? CLEAR_BETWEEN_FRAMES : -1,
      });
      await send();
    },
    end() {
      gif.finish();
      return send();
    },
  };
}
