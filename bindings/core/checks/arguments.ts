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
export function isIndexed(point: Point): point is ArrayLike<number> {
  return 'length' in point && typeof point.length === 'number';
}

/** Writes three numbers to `out` at `at`. */
export function readPoint(out: { [index: number]: number }, at: number, point: Point, name: string): void {
  if (typeof point !== 'object' || point === null) throw badArgument('[x, y, z] or [x, y]', point, name);
  if (isIndexed(point)) {
    const { length } = point;
    if (length !== 2 && length !== 3) throw badArgument('[x, y, z] or [x, y]', point, name);
    const x = point[0];
    const y = point[1];
    const z = length === 3 ? point[2] : 0;
    // Spelt out, since passing a fraction to a function may put it on the heap.
    const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
    if (!(areNumbers && Math.abs(x) + Math.abs(y) + Math.abs(z) <= MAX_MAGNITUDE)) checkCoordinates(point, name);
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = z;
    return;
  }
  const { x, y, z = 0 } = point;
  const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
  if (!(areNumbers && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_MAGNITUDE))
    throw badArgument('finite x, y and z', point, name);
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

const A_COLOR = 'a colour such as "#ff8800" or [1, 0.5, 0]';

/** By character code. Any that is no digit has 255. */
const HEX_DIGITS = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(code).toLowerCase()),
);

/** The latest colour that was given as text, and its four bytes, since many effects are given one colour in turn. */
let lastText = '#0000';
const lastWord = /* @__PURE__ */ new Int32Array(1);

/** Writes red, green, blue and alpha, and allocates nothing. */
export function readColor(out: Float64Array, color: string | ArrayLike<number>, name: string): void {
  if (typeof color === 'string') {
    if (color !== lastText) readHex(color, name);
    const word = lastWord[0];
    out[0] = ((word >> 24) & 255) / 255;
    out[1] = ((word >> 16) & 255) / 255;
    out[2] = ((word >> 8) & 255) / 255;
    out[3] = (word & 255) / 255;
    return;
  }
  const length = color?.length;
  if (length !== 3 && length !== 4) throw badArgument(A_COLOR, color, name);
  const red = color[0];
  const green = color[1];
  const blue = color[2];
  const alpha = length === 4 ? color[3] : 1;
  const areNumbers =
    typeof red === 'number' && typeof green === 'number' && typeof blue === 'number' && typeof alpha === 'number';
  const areAtLeastZero = areNumbers && red >= 0 && green >= 0 && blue >= 0 && alpha >= 0;
  if (!(areAtLeastZero && red <= 1 && green <= 1 && blue <= 1 && alpha <= 1)) checkChannels(color, name);
  out[0] = red;
  out[1] = green;
  out[2] = blue;
  out[3] = alpha;
}

/** Names the first that is at fault. */
function checkChannels(color: ArrayLike<number>, name: string): void {
  for (let channel = 0; channel < color.length; channel++) {
    const part = color[channel];
    if (!(typeof part === 'number' && part >= 0 && part <= 1))
      throw badArgument('a number from 0 to 1', part, `${name}[${channel}]`);
  }
}

function readHex(text: string, name: string): void {
  const { length } = text;
  const isShort = length === 4 || length === 5;
  if (!(isShort || length === 7 || length === 9) || text.charCodeAt(0) !== 0x23) throw badArgument(A_COLOR, text, name);
  const digits = HEX_DIGITS;
  let word = 0;
  let faults = 0;
  for (let at = 1; at < length; at++) {
    const code = text.charCodeAt(at);
    const digit = digits[code & 127];
    faults |= (code >> 7) | (digit >> 4);
    word = isShort ? (word << 8) | (17 * digit) : (word << 4) | digit;
  }
  if (faults !== 0) throw badArgument(A_COLOR, text, name);
  lastWord[0] = length === 4 || length === 7 ? (word << 8) | 255 : word;
  lastText = text;
}

/** Allocates the result. */
export function toVector(point: Point, name: string): [number, number, number] {
  const vector: [number, number, number] = [0, 0, 0];
  readPoint(vector, 0, point, name);
  return vector;
}

export function readMatrix(out: Float64Array, matrix: Matrix, name: string): void {
  if (typeof matrix !== 'object' || matrix?.length !== 16) throw badArgument('16 numbers, column-major', matrix, name);
  for (let i = 0; i < 16; i++) {
    const part = matrix[i];
    if (!(typeof part === 'number' && Math.abs(part) <= MAX_MAGNITUDE)) checkCoordinates(matrix, name);
    out[i] = part;
  }
}

/** Names the first that is at fault. */
function checkCoordinates(list: ArrayLike<number>, name: string): void {
  for (let i = 0; i < list.length; i++)
    if (!isCoordinate(list[i])) throw badArgument('a finite number within ±1e15', list[i], `${name}[${i}]`);
}
