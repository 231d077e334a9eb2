import { MotesError } from './errors.js';

export const MAX_CAPACITY = 16_777_216;
export const MAX_EMITTERS = 256;
export const MAX_MODULES = 64;
export const MAX_BURSTS = 256;
export const MAX_PARAMS = 256;
export const MAX_KEYS = 256;
export const MAX_JSON_BYTES = 16 * 1024 * 1024;
export const MAX_JSON_DEPTH = 64;
export const MAX_STEPS = 1_000_000;

/** Kernels compute in float32, where the square of anything up to this is finite. */
export const MAX_MAGNITUDE = 1e15;

export function overLimit(limit: number, what: string, path: string): MotesError {
  return new MotesError('limit', `over the limit of ${String(limit).replace(/\B(?=(\d{3})+$)/g, ',')} ${what}.`, {
    path,
  });
}
