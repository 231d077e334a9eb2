// Checks on what callers pass. None allocates unless it throws.
import { type Matrix, MotesError, type Point } from '../index.js';

/** The world's own limit on a coordinate. */
const LARGEST = 1e15;

export function refuse(what: string, got: unknown, path: string): MotesError {
  const shown = typeof got === 'string' ? `"${got}"` : Array.isArray(got) ? `[${got.slice(0, 4)}]` : got;
  const description = typeof shown === 'object' && shown ? 'an object' : String(shown);
  return new MotesError('invalid-argument', `expected ${what}, got ${description}.`, { path });
}

export function checkKeys(options: unknown, keys: readonly string[]): void {
  if (typeof options !== 'object' || !options || Array.isArray(options)) throw refuse('an object', options, 'options');
  const stray = Object.keys(options).find((key) => !keys.includes(key));
  if (stray !== undefined)
    throw new MotesError('unknown-key', `unknown key. Expected one of ${keys.join(', ')}.`, {
      path: `options.${stray}`,
    });
}

export function checkWhole(value: number, min: number, max: number, name: string): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw refuse(`a whole number from ${min} to ${max}`, value, name);
}

export function checkLength(value: number, name: string): void {
  if (!(typeof value === 'number' && value >= 0 && value <= LARGEST))
    throw refuse('a finite number of at least 0', value, name);
}

export function checkMatrix(matrix: Matrix, name: string): void {
  if (typeof matrix !== 'object' || matrix?.length !== 16) throw refuse('16 numbers, column-major', matrix, name);
  checkEntries(matrix, name);
}

/** Writes x, y and z to `out`. Returns whether z was given, rather than taken as 0. */
export function readPoint(out: Float64Array, point: Point, name: string): boolean {
  if (typeof point !== 'object' || !point) throw refuse('[x, y, z] or [x, y]', point, name);
  if ('length' in point) {
    if (point.length !== 2 && point.length !== 3) throw refuse('[x, y, z] or [x, y]', point, name);
    checkEntries(point, name);
    out[2] = 0;
    for (let axis = 0; axis < point.length; axis++) out[axis] = point[axis];
    return point.length === 3;
  }
  const { x, y, z = 0 } = point;
  const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
  if (!(areNumbers && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= LARGEST))
    throw refuse('finite x, y and z', point, name);
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return point.z !== undefined;
}

/** A size along each axis. Without a third number, there is no end to its depth. */
export function readSize(size: number | Point, name: string): Float64Array {
  const sizes = new Float64Array(3);
  const hasDepth = readPoint(sizes, typeof size === 'number' ? [size, size, size] : size, name);
  for (const length of sizes) checkLength(length, name);
  if (!hasDepth) sizes[2] = Number.POSITIVE_INFINITY;
  return sizes;
}

function checkEntries(list: ArrayLike<number>, name: string): void {
  for (let i = 0; i < list.length; i++) {
    if (!(typeof list[i] === 'number' && Math.abs(list[i]) <= LARGEST))
      throw refuse('a finite number within ±1e15', list[i], `${name}[${i}]`);
  }
}
