import { DECIMAL } from '../core/checks/spelling.js';

/** Reads a finite decimal. */
export function readDecimal(text: string): number | undefined {
  const value = Number(text);
  return DECIMAL.test(text.trim()) && Number.isFinite(value) ? value : undefined;
}

/** Reads a finite decimal, or a fraction such as `1/60`. */
export function readNumber(text: string): number | undefined {
  const [above, below = '1', ...more] = text.split('/');
  const value = (readDecimal(above) ?? Number.NaN) / (readDecimal(below) ?? Number.NaN);
  return more.length === 0 && Number.isFinite(value) ? value : undefined;
}

/** Drops the last digits' rounding noise, so that three steps of 0.1 read as 0.3. */
export function tidyNumber(value: number): number {
  return Number(value.toPrecision(15));
}
