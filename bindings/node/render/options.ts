import { badArgument, checkCount, checkNonNegative, checkPositive, toVector } from '../../core/checks/arguments.js';
import type { View } from '../../framing/frame-camera.js';
import { MotesError, type Point, type Rgba, toRgba } from '../../index.js';
import { chooseFormat, hasFrameNumber } from '../files/names.js';
import { checkBatchOptions, type SimulationOptions } from '../scene/batch-options.js';

/**
 * A still PNG, an animated one in full colour with transparency, or a GIF of 256 colours a frame, which plays at up to
 * 50 frames a second.
 */
export type ImageFormat = 'png' | 'apng' | 'gif';

/** Options for {@link renderEffect}. */
export interface RenderOptions extends SimulationOptions {
  /** The file, or `-` for standard output. `####` or `%04d` in a PNG's name asks for a file for each frame. */
  readonly out: string;
  /** By default the extension's, or PNG on standard output. */
  readonly format?: ImageFormat;
  /**
   * The moment of the picture, or of the last frame. By default, a picture shows a loop in its steady state or a
   * one-shot at its fullest, and frames cover one loop or the whole life, of at most 30 seconds.
   */
  readonly seconds?: number;
  /** When a series of frames starts. The first frame is one frame after this. */
  readonly from?: number;
  /** Frames to a second. 30 by default. */
  readonly fps?: number;
  /** How many frames. Without `fps`, they are spread over the time. */
  readonly frames?: number;
  /** Lay the frames out in one PNG, row by row, as the `textureSheet` module reads them. */
  readonly sheet?: readonly [columns: number, rows: number];
  /**
   * Of each frame, in pixels. By default 1280×720, 640×360 in an animation, and 256×256 in a sheet. A file holds at
   * most 8192×8192.
   */
  readonly size?: readonly [width: number, height: number];
  /**
   * A hex colour, or `"transparent"`. Nearly black by default, and transparent in a sheet.
   *
   * On a transparent background, added light becomes as opaque as it is bright, and `multiply` becomes a tint that is
   * right over white.
   */
  readonly background?: string;
  /** Where the fitted camera looks from, in degrees: round from +Z towards +X, and up from the horizon. */
  readonly view?: readonly [azimuth: number, elevation: number];
  /** Put the camera here, rather than fit it. With no perspective, the scale is still fitted. */
  readonly camera?: Point;
  /** The point in the middle of the picture. */
  readonly target?: Point;
  /** The vertical field of view in degrees, or 0 for no perspective. 40 by default, and 0 in two dimensions. */
  readonly fov?: number;
  /** Magnifies the picture. 1 by default. */
  readonly zoom?: number;
}

/** The options, checked and with their defaults. */
export interface Shoot {
  readonly kind: 'still' | 'sequence' | 'sheet' | 'apng' | 'gif';
  readonly frames: number | undefined;
  readonly background: Rgba;
  readonly view: Omit<View, 'dimensions'>;
}

export const MOST_FRAMES = 1_000_000;
const MOST_SIDE = 16_384;
const MOST_PIXELS = 8192 * 8192;
const SIZES = { still: [1280, 720], sequence: [1280, 720], sheet: [256, 256], apng: [640, 360], gif: [640, 360] };
const BACKGROUNDS = new Map([
  ['transparent', '#0000'],
  ['black', '#000'],
  ['white', '#fff'],
]);
const KEYS = [
  'out',
  'format',
  'seconds',
  'from',
  'fps',
  'frames',
  'sheet',
  'size',
  'background',
  'view',
  'camera',
  'target',
  'fov',
  'zoom',
  'modules',
  'providers',
];

export function readRenderOptions(options: RenderOptions): Shoot {
  checkBatchOptions(options, KEYS);
  const kind = kindOf(options);
  const { sheet, size = SIZES[kind], background = kind === 'sheet' ? 'transparent' : '#05060a' } = options;
  const [columns, rows] =
    sheet === undefined ? [1, 1] : readPair(sheet, 'sheet', (side, name) => checkCount(side, name, 256));
  const [width, height] = readPair(size, 'size', (side, name) => checkCount(side, name, MOST_SIDE));
  if (width * columns * height * rows > MOST_PIXELS)
    throw badArgument('at most 8192×8192 pixels in all', `${width * columns}x${height * rows}`, 'size');
  const frames = options.frames ?? (sheet && columns * rows);
  if (frames !== undefined) checkCount(frames, 'frames', sheet ? columns * rows : MOST_FRAMES);
  checkTimes(options, kind, frames);
  return { kind, frames, background: readBackground(background), view: { width, height, ...readCamera(options) } };
}

function kindOf({ out, format: asked, sheet }: RenderOptions): Shoot['kind'] {
  const format = chooseFormat<ImageFormat>(out, asked, ['png', 'apng', 'gif']);
  const numbered = hasFrameNumber(out);
  if (numbered && format !== 'png')
    throw conflict('out', 'an animation is one file, so its name takes no frame number.');
  if (sheet !== undefined && (numbered || format !== 'png')) throw conflict('sheet', 'a sheet is one PNG.');
  if (format !== 'png') return format;
  return sheet !== undefined ? 'sheet' : numbered ? 'sequence' : 'still';
}

function checkTimes(options: RenderOptions, kind: Shoot['kind'], frames: number | undefined): void {
  const { seconds, from, fps } = options;
  const forSeries = (['from', 'fps', 'frames'] as const).find((name) => options[name] !== undefined);
  if (kind === 'still' && forSeries)
    throw conflict(
      forSeries,
      'one picture has no frames. Ask for a sheet, a .gif, an .apng or a name such as frame-####.png.',
    );
  if (seconds !== undefined) checkNonNegative(seconds, 'seconds');
  if (from !== undefined) checkNonNegative(from, 'from');
  if (fps !== undefined) checkPositive(fps, 'fps');
  if (kind !== 'still' && seconds !== undefined && seconds <= (from ?? 0))
    throw badArgument(`a time after ${from ?? 0}`, seconds, 'seconds');
  if (seconds !== undefined && fps !== undefined && frames !== undefined)
    throw conflict('fps', 'the time and the number of frames already decide this. Leave out one of the three.');
}

function readCamera({ view, camera, target, fov, zoom = 1 }: RenderOptions): Omit<Shoot['view'], 'width' | 'height'> {
  checkPositive(zoom, 'zoom');
  if (fov !== undefined && !(Number.isFinite(fov) && (fov === 0 || (fov >= 0.1 && fov <= 170))))
    throw badArgument('0, or an angle from 0.1 to 170', fov, 'fov');
  if (view !== undefined && camera !== undefined) throw conflict('view', 'a camera position already decides this.');
  if (view !== undefined) readPair(view, 'view', (angle) => toVector([angle, 0], 'view'));
  const point = (given: Point | undefined, name: string) => (given === undefined ? undefined : toVector(given, name));
  return { view, camera: point(camera, 'camera'), target: point(target, 'target'), fov, zoom };
}

function readBackground(text: string): Rgba {
  const name = String(text).trim().toLowerCase();
  // A shell takes a bare # for a comment, so it may be left out.
  const [, digits] = (BACKGROUNDS.get(name) ?? name).match(/^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/) ?? [];
  if (!digits) throw badArgument('a hex colour such as 203040, black, white or transparent', text, 'background');
  return toRgba(`#${digits}`);
}

function readPair(
  pair: readonly number[],
  name: string,
  check: (part: number, name: string) => void,
): readonly number[] {
  if (!Array.isArray(pair) || pair.length !== 2) throw badArgument('two numbers', pair, name);
  for (const part of pair) check(part, name);
  return pair;
}

function conflict(path: string, reason: string): MotesError {
  return new MotesError('invalid-argument', reason, { path });
}
