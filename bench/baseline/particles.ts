import { hashSeed, hashText, mix } from '../../bindings/core/math/hash.js';
import type { sceneOf } from '../scenes.js';

/** x, y, z, velocity x, y and z, age, and 1 / lifetime. */
export const STRIDE = 8;

const GOLDEN = 0x9e3779b9 | 0;

export const salt = (purpose: number): number => Math.imul(purpose, GOLDEN);
export const moduleSalt = (type: string, purpose: number): number => (mix(hashText(type), 0) + salt(purpose)) | 0;

export type Scene = ReturnType<typeof sceneOf>;

export const SEED_SALT = salt(7);

export function emitterSeedOf(effectSeed: number): number {
  return hashSeed(mix(hashSeed(effectSeed), 0) >>> 0);
}

/** The key to all of one particle's random numbers. */
export function keyOf(emitterSeed: number, id: number): number {
  return (Math.imul(emitterSeed, GOLDEN) + Math.imul(id, emitterSeed | 1)) | 0;
}

function scramble(bits: number): number {
  const x = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  return Math.imul(x ^ (x >>> 15), 0x846ca68b);
}

export function hash(bits: number): number {
  const x = scramble(bits);
  return x ^ (x >>> 16);
}

export function random(key: number, purpose: number): number {
  return (scramble((key + purpose) | 0) >>> 8) * (1 / 16777216);
}

/** sin(2π·turns), for turns above −1000, from a table with linear blending. Several times quicker than Math.sin. */
export function sinTurns(turns: number): number {
  const place = (turns + 1000) * SINE_CELLS;
  const whole = place | 0;
  const cell = whole & (SINE_CELLS - 1);
  return SINES[cell] + (SINES[cell + 1] - SINES[cell]) * (place - whole);
}

const SINE_CELLS = 4096;
const SINES = Float64Array.from({ length: SINE_CELLS + 1 }, (_, cell) => Math.sin((2 * Math.PI * cell) / SINE_CELLS));
