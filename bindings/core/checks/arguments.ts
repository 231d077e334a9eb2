// Checks on the arguments of public calls. None allocates unless it throws, or says so.
import { expected, MotesError } from './errors.js';
import { isObject } from './json.js';
import { MAX_MAGNITUDE } from './limits.js';
import { suggest } from './nearest.js';

/** A point or vector: `[x, y, z]`, `[x, y]`, a typed array, or an engine's `{ x, y, z }`. */
export type Point = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** Any array-like of 16 numbers, column-major. */
export type Matrix = ArrayLike<number>;

export function badArgument(what: string, got: unknown, name: string): MotesError {
  return expected(what, got, name, 'invalid-argument');
}

export function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}

export function checkNonNegative(value: number, name: string): void {
  if (!(Number.isFinite(value) && value >= 0)) throw badArgument('a finite number of at least 0', value, name);
}

export function checkPositive(value: number, name: string): void {
  if (!(Number.isFinite(value) && value > 0)) throw badArgument('a finite number above 0', value, name);
}

/** At least 0, and no more than a coordinate may be. */
export function checkLength(value: number, name: string): void {
  if (!(typeof value === 'number' && value >= 0 && value <= MAX_MAGNITUDE))
    throw badArgument('a finite number of at least 0', value, name);
}

export function checkWhole(value: number, name: string, least: number, most = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const [from, to] = [least, most].map((limit) => limit.toLocaleString('en-US'));
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${from}` : `from ${from} to ${to}`;
  throw badArgument(`a whole number ${range}`, value, name);
}

export function checkCount(value: number, name: string, most?: number): void {
  checkWhole(value, name, 1, most);
}

export function checkSeed(seed: number | undefined): void {
  if (seed !== undefined && !Number.isFinite(seed)) throw badArgument('a finite number', seed, 'seed');
}

export function checkFlag(value: boolean, name: string): void {
  if (typeof value !== 'boolean') throw badArgument('true or false', value, name);
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw badArgument('a function', value, name);
}

/** Refuses anything but an object with these keys, or undefined. */
export function checkOptions(options: unknown, keys: readonly string[], name = 'options'): void {
  if (options === undefined) return;
  if (!isObject(options)) throw badArgument('an object', options, name);
  for (const key in options) {
    if (Object.hasOwn(options, key) && !keys.includes(key)) throw unknownOption(key, keys, name);
  }
}

export function unknownOption(key: string, keys: readonly string[], name = 'options'): MotesError {
  return new MotesError('unknown-key', `unknown key. ${suggest(key, keys)}`, { path: `${name}.${key}` });
}

/** An engine's vector has a `length` too, but as a method. */
export function isList(point: Point): point is ArrayLike<number> {
  return 'length' in point && typeof point.length === 'number';
}

/** Writes three numbers to `out` at `at`. On a refusal it may have written some. */
export function readPoint(out: { [index: number]: number }, at: number, point: Point, name: string): void {
  if (typeof point !== 'object' || point === null) throw badArgument('[x, y, z] or [x, y]', point, name);
  if (isList(point)) {
    const { length } = point;
    if (length !== 2 && length !== 3) throw badArgument('[x, y, z] or [x, y]', point, name);
    out[at + 2] = 0;
    copyCoordinates(out, at, point, length, name);
    return;
  }
  const { x, y, z = 0 } = point;
  // Spelt out, since passing a fraction to a function may put it on the heap.
  const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
  if (!(areNumbers && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_MAGNITUDE))
    throw badArgument('finite x, y and z', point, name);
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

const A_COLOR = 'a colour such as "#ff8800" or [1, 0.5, 0]';

/** Writes red, green, blue and alpha, and allocates nothing. On a refusal it may have written some. */
export function readColor(out: Float64Array, color: string | ArrayLike<number>, name: string): void {
  const length = color?.length;
  out[3] = 1;
  if (typeof color === 'string') {
    const digits = length > 5 ? 2 : 1;
    if (color[0] !== '#' || !(length === 1 + 3 * digits || length === 1 + 4 * digits))
      throw badArgument(A_COLOR, color, name);
    for (let at = 1, channel = 0; at < length; at += digits) {
      const byte = (hexDigit(color.charCodeAt(at)) << 4) | hexDigit(color.charCodeAt(at + digits - 1));
      if (byte < 0) throw badArgument(A_COLOR, color, name);
      out[channel++] = byte / 255;
    }
    return;
  }
  if (length !== 3 && length !== 4) throw badArgument(A_COLOR, color, name);
  for (let channel = 0; channel < length; channel++) {
    const part = color[channel];
    if (!(typeof part === 'number' && part >= 0 && part <= 1))
      throw badArgument('a number from 0 to 1', color[channel], `${name}[${channel}]`);
    out[channel] = part;
  }
}

function hexDigit(code: number): number {
  if (code >= 48 && code <= 57) return code - 48;
  return (code | 32) >= 97 && (code | 32) <= 102 ? (code | 32) - 87 : -1;
}

/** Allocates the result. */
export function toVector(point: Point, name: string): [number, number, number] {
  const vector: [number, number, number] = [0, 0, 0];
  readPoint(vector, 0, point, name);
  return vector;
}

export function readMatrix(out: Float64Array, matrix: Matrix, name: string): void {
  if (typeof matrix !== 'object' || matrix?.length !== 16) throw badArgument('16 numbers, column-major', matrix, name);
  copyCoordinates(out, 0, matrix, 16, name);
}

function copyCoordinates(
  out: { [index: number]: number },
  at: number,
  from: ArrayLike<number>,
  count: number,
  name: string,
): void {
  for (let i = 0; i < count; i++) {
    const part = from[i];
    if (!(typeof part === 'number' && Math.abs(part) <= MAX_MAGNITUDE))
      throw badArgument('a finite number within ±1e15', from[i], `${name}[${i}]`);
    out[at + i] = part;
  }
}
