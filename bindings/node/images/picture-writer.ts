import type { Picture } from '../../engines/raster/picture.js';

/** Takes frames one at a time, so that a long animation is never all in memory. */
export interface PictureWriter {
  add(picture: Picture, frame: number): Promise<void>;
  end(): Promise<void>;
}
