import { DECIMAL } from '../core/checks/spelling.js';

/** Reads a finite decimal, or a fraction such as `1/60`. */
export function readNumber(text: string): number | undefined {
  const parts = text.split('/').map((part) => part.trim());
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part))) return undefined;
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  return Number.isFinite(value) ? value : undefined;
}

/** Drops the last digits' rounding noise, so that three steps of 0.1 read as 0.3. */
export function tidyNumber(value: number): number {
  return Number(value.toPrecision(15));
}
