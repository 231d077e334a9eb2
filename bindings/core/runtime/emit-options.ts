// Checks the options of `emit`, and copies them, so that the caller may reuse its arrays while the births wait.
import { badArgument, checkLength, checkOptions, type Point, readPoint } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { MAX_MAGNITUDE } from '../checks/limits.js';
import { toRgba } from '../checks/samplers.js';
import type { Color } from '../checks/types.js';
import { Override } from '../memory/generated/layout.js';
import type { SourceColumn, SourceRow } from '../memory/sources.js';

/**
 * What `emit` may override. Vectors are in the emitter's space. An array has an entry for each birth, and may have
 * more. It is copied, so it can be reused at once.
 */
export interface EmitOptions {
  /** Replaces the emitter's own place. Shapes still add their offsets. */
  readonly position?: Point;
  /** Replaces the direction, and keeps the spread and the speed. */
  readonly direction?: Point;
  /** The exact velocity, in place of direction, spread, speed and any that is inherited. */
  readonly velocity?: Point;
  /** Replaces the starting colour. */
  readonly color?: Color;
  /** Replaces the starting size, which the effect's scale and `sizeScale` still multiply. */
  readonly size?: number;
  /** Replaces the lifetime, in seconds, which `lifetimeScale` still multiplies. `Infinity` is for ever. */
  readonly lifetime?: number;
  /** Your own number for these particles, from 0 to 2³² − 1. Events and children carry it. */
  readonly tag?: number;
  /** A `position` for each birth: x, y and z. */
  readonly positions?: ArrayLike<number>;
  /** A `velocity` for each birth: x, y and z. */
  readonly velocities?: ArrayLike<number>;
  /** A `color` for each birth: red, green, blue and alpha from 0 to 1 or, in an array of bytes, to 255. */
  readonly colors?: ArrayLike<number>;
  /** A `size` for each birth. */
  readonly sizes?: ArrayLike<number>;
  /** A `lifetime` for each birth. */
  readonly lifetimes?: ArrayLike<number>;
  /** A `tag` for each birth. */
  readonly tags?: ArrayLike<number>;
}

const TAG = 'a whole number from 0 to 4294967295';
const COORDINATE = { min: -MAX_MAGNITUDE, max: MAX_MAGNITUDE, what: 'a finite number within ±1e15' };
const SHARE = { min: 0, max: 1, what: 'a number from 0 to 1' };
const LENGTH = { min: 0, max: MAX_MAGNITUDE, what: 'a finite number of at least 0' };
const SECONDS = { min: 0, max: Number.POSITIVE_INFINITY, what: 'a number of at least 0' };

const ARRAYS = [
  { name: 'positions', single: 'position', override: Override.position, range: COORDINATE },
  { name: 'velocities', single: 'velocity', override: Override.velocity, range: COORDINATE },
  { name: 'colors', single: 'color', override: Override.color, range: SHARE },
  { name: 'sizes', single: 'size', override: Override.size, range: LENGTH },
  { name: 'lifetimes', single: 'lifetime', override: Override.lifetime, range: SECONDS },
  { name: 'tags', single: 'tag', override: Override.tag, range: undefined },
] as const;

const KEYS = /* @__PURE__ */ ARRAYS.flatMap(({ name, single }): string[] => [single, name]).concat('direction');

/** Colours that have been read from text, so that a steady stream of calls makes no garbage. */
const parsedColors = new Map<string, readonly number[]>();

/** Returns the `Override` bits. */
export function readEmitOptions(source: SourceRow, count: number, options: EmitOptions, flat: boolean): number {
  checkOptions(options, KEYS);
  const { position, direction, velocity, color, size, lifetime, tag = 0 } = options;
  let overrides = 0;
  if (position !== undefined) {
    readPoint(source.position, 0, position, 'position');
    overrides |= Override.position;
  }
  if (direction !== undefined) {
    readDirection(source.direction, direction, flat);
    overrides |= Override.direction;
  }
  if (velocity !== undefined) {
    readPoint(source.velocity, 0, velocity, 'velocity');
    overrides |= Override.velocity;
  }
  if (color !== undefined) {
    readColor(source.color, color);
    overrides |= Override.color;
  }
  if (size !== undefined) {
    checkLength(size, 'size');
    source.size[0] = size;
    overrides |= Override.size;
  }
  if (lifetime !== undefined) {
    if (!(typeof lifetime === 'number' && lifetime >= 0)) throw badArgument(SECONDS.what, lifetime, 'lifetime');
    source.lifetime[0] = lifetime;
    overrides |= Override.lifetime;
  }
  if (typeof tag !== 'number' || tag >>> 0 !== tag) throw badArgument(TAG, tag, 'tag');
  source.tag[0] = tag;

  const { positions, velocities, colors, sizes, lifetimes, tags } = options;
  if (positions !== undefined) overrides |= readArray(ARRAYS[0], positions, position, source.positions, count);
  if (velocities !== undefined) overrides |= readArray(ARRAYS[1], velocities, velocity, source.velocities, count);
  if (colors !== undefined) overrides |= readArray(ARRAYS[2], colors, color, source.colors, count);
  if (sizes !== undefined) overrides |= readArray(ARRAYS[3], sizes, options.size, source.sizes, count);
  if (lifetimes !== undefined) overrides |= readArray(ARRAYS[4], lifetimes, options.lifetime, source.lifetimes, count);
  if (tags !== undefined) overrides |= readArray(ARRAYS[5], tags, options.tag, source.tags, count);
  return overrides;
}

export function checkNumberArray(array: ArrayLike<number>, name: string): void {
  if (!(Array.isArray(array) || (ArrayBuffer.isView(array) && !(array instanceof DataView))))
    throw badArgument('an array of numbers', array, name);
}

export function wrongLength(what: string, length: number, path: string): MotesError {
  return new MotesError('invalid-argument', `expected ${what}, got ${length}.`, { path });
}

export function checkNumbers(array: ArrayLike<number>, length: number, name: string, range = COORDINATE): void {
  const { min, max } = range;
  for (let i = 0; i < length; i++) {
    const part = array[i];
    if (!(typeof part === 'number' && part >= min && part <= max))
      throw badArgument(range.what, array[i], `${name}[${i}]`);
  }
}

function readArray(
  { name, single, override, range }: (typeof ARRAYS)[number],
  array: ArrayLike<number>,
  singleValue: unknown,
  column: SourceColumn,
  count: number,
): number {
  if (singleValue !== undefined)
    throw new MotesError('invalid-argument', `give either ${single} or ${name}, not both.`, { path: name });
  checkNumberArray(array, name);
  const { width } = column;
  const length = count * width;
  if (array.length < length || array.length % width)
    throw wrongLength(`${length} numbers (${width} for each birth)`, array.length, name);
  column.open(count);
  const { words, floats } = column;
  if (!range) {
    for (let i = 0; i < length; i++) {
      if (typeof array[i] !== 'number' || array[i] >>> 0 !== array[i])
        throw badArgument(TAG, array[i], `${name}[${i}]`);
      words[i] = array[i];
    }
  } else if (range === SHARE && (array instanceof Uint8Array || array instanceof Uint8ClampedArray)) {
    for (let i = 0; i < length; i++) floats[i] = array[i] / 255;
  } else {
    checkNumbers(array, length, name, range);
    if (array.length === length) floats.set(array);
    else for (let i = 0; i < length; i++) floats[i] = array[i];
  }
  return override | Override.each;
}

function readDirection(parts: Float32Array, direction: Point, flat: boolean): void {
  readPoint(parts, 0, direction, 'direction');
  if (flat) parts[2] = 0;
  const longest = Math.max(Math.abs(parts[0]), Math.abs(parts[1]), Math.abs(parts[2]));
  if (longest === 0) throw badArgument(`a direction with some x${flat ? ' or y' : ', y or z'}`, direction, 'direction');
  // The kernels square it, which would take a tiny one to zero.
  for (let axis = 0; axis < 3; axis++) parts[axis] /= longest;
}

function readColor(parts: Float32Array, color: Color): void {
  parts[3] = 1;
  if (Array.isArray(color) && (color.length === 3 || color.length === 4)) {
    checkNumbers(color, color.length, 'color', SHARE);
    parts.set(color);
    return;
  }
  if (typeof color !== 'string') throw badArgument('a colour such as "#ff8800" or [1, 0.5, 0]', color, 'color');
  if (!parsedColors.has(color)) {
    if (parsedColors.size === 256) parsedColors.clear();
    parsedColors.set(color, toRgba(color));
  }
  parts.set(parsedColors.get(color) as number[]);
}
