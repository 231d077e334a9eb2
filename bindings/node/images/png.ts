import { PNG } from 'pngjs';
import type { Picture } from '../../engines/raster/picture.js';
import { frameName } from '../files/names.js';
import type { OpenOutput, Output } from '../files/output.js';
import { breakable } from '../process/interruption.js';
import type { PictureWriter } from './picture-writer.js';

export function encodePng({ width, height, data }: Picture): Buffer {
  return breakable(() => PNG.sync.write({ width, height, data: Buffer.from(data.buffer) } as PNG));
}

/** A file for each frame, numbered from 1. */
export function sequenceWriter(pattern: string, open: OpenOutput): PictureWriter {
  return {
    async add(picture, frame) {
      const output = await open(frameName(pattern, frame + 1));
      await output.write(encodePng(picture));
      await output.close();
    },
    end: async () => {},
  };
}

/** Frames side by side, row by row. A still picture is a sheet of one. */
export function sheetWriter(
  output: Output,
  [columns, rows]: readonly number[],
  cell: Omit<Picture, 'data'>,
): PictureWriter {
  const [width, height] = [columns * cell.width, rows * cell.height];
  const data = new Uint8Array(4 * width * height);
  return {
    async add(picture, frame) {
      const [left, top] = [(frame % columns) * cell.width, Math.floor(frame / columns) * cell.height];
      for (let y = 0; y < cell.height; y++)
        data.set(picture.data.subarray(4 * y * cell.width, 4 * (y + 1) * cell.width), 4 * ((top + y) * width + left));
    },
    end: () => output.write(encodePng({ width, height, data })),
  };
}
