import type { Field } from '../../index.js';
import { readDecimal } from '../../text/numbers.js';
import { shown } from '../model/document.js';

/** Sliders are sized for metres. Two-dimensional effects are in pixels. */
const PIXELS_PER_UNIT = 20;

const SHORT_UNITS: Readonly<Record<string, string>> = {
  share: '',
  seed: '',
  direction: '',
  particles: '',
  degrees: '°',
  'quarter turns': '× 90°',
};

export const isFlat = () => shown.value.dimensions === 2;

/** Why a typed text is no number for this field, if it is not. */
export function faultIn(text: string, { min = -Infinity, max = Infinity, integer }: Field): string | undefined {
  const number = readDecimal(text);
  if (number === undefined)
    return `“${text}” is not a number.${text.includes(',') ? ' Write one with a decimal point and no comma.' : ''}`;
  if (number < min) return `It must be at least ${min}.`;
  if (number > max) return `It must be at most ${max}.`;
  return integer && !Number.isInteger(number) ? 'It must be a whole number.' : undefined;
}

/** The span that a slider offers. A plugin need not give one, so it may come from the default. */
export function spanOf({ slider, min, max, unit, default: fallback }: Field): [number, number] {
  if (slider) {
    const scale = isFlat() && unit?.startsWith('units') ? PIXELS_PER_UNIT : 1;
    return [Math.max(slider[0] * scale, min ?? -Infinity), Math.min(slider[1] * scale, max ?? Infinity)];
  }
  const typical = typeof fallback === 'number' ? fallback : 0;
  const reach = roundUp(Math.abs(typical) * 2 || 1);
  const low = min ?? Math.min(typical < 0 ? -reach : 0, (max ?? Infinity) - reach);
  return [low, max ?? Math.max(low, 0) + reach];
}

/** A round step that crosses the span in some hundreds. */
export function stepOf([low, high]: readonly [number, number], integer = false): number {
  const step = 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  return integer ? Math.max(1, step) : step;
}

export function snap(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}

/** The next of 1, 2, 5, 10 and so on, away from zero. */
export function roundUp(value: number): number {
  if (value === 0) return 0;
  const power = 10 ** Math.floor(Math.log10(Math.abs(value)));
  const multiple = [1, 2, 5, 10].find((each) => each * power >= Math.abs(value) * (1 - 1e-9)) ?? 10;
  return Number((Math.sign(value) * multiple * power).toPrecision(1));
}

/** Short enough to sit in the box beside its number. */
export function shortUnit(unit = ''): string {
  return (
    SHORT_UNITS[unit] ??
    unit
      .replace('degrees', '°')
      .replace(/^(particles|1)\//, '/')
      .replace(/units?/, isFlat() ? 'px' : 'u')
  );
}
