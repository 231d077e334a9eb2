import type { Curve, Value } from '../../index.js';

export type Range = readonly [min: number, max: number];

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** A speed too slow to see, which gives a still particle a direction for its sprite to take. */
export const CREEP = 0.001;

/** `faceVelocity` needs far less than a shader does. */
export const CRAWL = CREEP / 1000;

/** For a computed number: it reads well, and sheds the last bits, in which engines' `Math` functions differ. */
export function round(number: number): number {
  return Number(Number(number.toFixed(9)).toPrecision(7)) + 0;
}

export function ordered(a: number, b: number): Range {
  return a <= b ? [a, b] : [b, a];
}

export function scaled([min, max]: Range, factor: number): Range {
  return ordered(round(min * factor), round(max * factor));
}

export function negated([min, max]: Range): Range {
  return [0 - max, 0 - min];
}

/** A uniform choice between the two or, when they are alike, just the one. */
export function between([min, max]: readonly [number | Curve, number | Curve]): Value {
  return JSON.stringify(min) === JSON.stringify(max) ? min : { min, max };
}

export function clamp(number: number, min: number, max: number): number {
  return Math.min(Math.max(number, min), max);
}

/** From channels of 0 to 1. */
export function hexOf(channels: readonly number[]): string {
  const bytes = channels.map((channel) => Math.round(255 * clamp(channel, 0, 1)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function channelsOfHex(digits: string): number[] {
  return [0, 2, 4].map((at) => Number.parseInt(digits.slice(at, at + 2), 16) / 255);
}
