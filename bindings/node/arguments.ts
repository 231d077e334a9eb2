// Checks on the options of the batch functions.
import { badArgument } from '../core/checks/arguments.js';

export {
  badArgument,
  checkFunction,
  checkNonNegative,
  checkOptions,
  checkSeed,
  toVector,
} from '../core/checks/arguments.js';

export function checkPositive(value: number, name: string): void {
  if (!(Number.isFinite(value) && value > 0)) throw badArgument('a finite number above 0', value, name);
}

export function checkCount(value: number, name: string, most = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  const range = most === Number.MAX_SAFE_INTEGER ? 'of at least 1' : `from 1 to ${most.toLocaleString('en-US')}`;
  throw badArgument(`a whole number ${range}`, value, name);
}

export function checkFileName(value: string, name: string): void {
  if (typeof value !== 'string' || value === '') throw badArgument("a file's name", value, name);
}
