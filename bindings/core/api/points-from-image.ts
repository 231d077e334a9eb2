import { badArgument, checkCount, checkOptions, checkPositive, type Point, toVector } from '../checks/arguments.js';

/** Pixels as a canvas's `getImageData` gives them: four bytes each, in rows from the top. */
export interface ImagePixels {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** r, g, b and a for each pixel. */
  readonly data: ArrayLike<number>;
}

/** For {@link pointsFromImage}. */
export interface ImagePointOptions {
  /** The width of the whole image, in units. By default, a pixel is one unit. */
  readonly width?: number;
  /** Where the image's centre goes. The default is the origin. */
  readonly position?: Point;
  /** Takes every so many pixels, across and down. The default is 1. */
  readonly step?: number;
  /** The least opacity that makes a point, from 0 to 1. The default is 0.5. */
  readonly threshold?: number;
  /** Rows run towards +Y, as on a 2D screen. By default the image's top is towards +Y. */
  readonly yDown?: boolean;
}

/** It can be given to `emit` as it is, or spread among other options. */
export interface ImagePoints {
  /** Not enumerable, since it is no option of `emit`. */
  readonly count: number;
  /** x, y and z for each point. */
  readonly positions: Float32Array;
  /** r, g, b and a for each point, from 0 to 1. */
  readonly colors: Float32Array;
}

/** A point in the XY plane, with its colour, for each opaque pixel of an image: `emitter.emit(points.count, points)`. */
export function pointsFromImage(image: ImagePixels, options: ImagePointOptions = {}): ImagePoints {
  if (typeof image?.data?.length !== 'number') throw badArgument('{ width, height, data }', image, 'image');
  const { width: columns, height: rows, data } = image;
  checkCount(columns, 'image.width');
  checkCount(rows, 'image.height');
  if (data.length !== 4 * columns * rows) throw badArgument(`${4 * columns * rows}`, data.length, 'image.data.length');
  checkOptions(options, ['width', 'position', 'step', 'threshold', 'yDown']);
  const { width = columns, position = [0, 0, 0], step = 1, threshold = 0.5, yDown = false } = options;
  checkPositive(width, 'width');
  checkCount(step, 'step');
  if (typeof yDown !== 'boolean') throw badArgument('true or false', yDown, 'yDown');
  if (!(typeof threshold === 'number' && threshold >= 0 && threshold <= 1))
    throw badArgument('a number from 0 to 1', threshold, 'threshold');
  const [x, y, z] = toVector(position, 'position');

  const pixels: number[] = [];
  for (let row = 0; row < rows; row += step) {
    for (let pixel = row * columns; pixel < (row + 1) * columns; pixel += step)
      if (data[4 * pixel + 3] >= Math.max(255 * threshold, 1)) pixels.push(pixel);
  }
  const positions = new Float32Array(3 * pixels.length);
  const colors = new Float32Array(4 * pixels.length);
  const scale = width / columns;
  for (const [i, pixel] of pixels.entries()) {
    positions[3 * i] = x + ((pixel % columns) + 0.5 - columns / 2) * scale;
    positions[3 * i + 1] = y + (Math.floor(pixel / columns) + 0.5 - rows / 2) * (yDown ? scale : -scale);
    positions[3 * i + 2] = z;
    for (let channel = 0; channel < 4; channel++) colors[4 * i + channel] = data[4 * pixel + channel] / 255;
  }
  return Object.defineProperty({ count: pixels.length, positions, colors }, 'count', { enumerable: false });
}
