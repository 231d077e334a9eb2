// The few shared words through which the calling thread posts a job, and all threads take parts of it.
import { doJob } from '../memory/crew.js';
import type { Kernels } from '../memory/kernels.js';

export const BOARD_WORDS = 64;

// Words that different threads write are a cache line apart.
/** Parts that nobody has taken. Workers sleep on this. */
export const UNCLAIMED = 0;
/** One past the next part for a worker. The caller works from the front, so each keeps to its own memory. */
export const BACK = 1;
export const UNFINISHED = 16;
export const FAILED = 17;
/** The arguments of `doJob`. */
export const JOB = 32;
export const EMITTER = 33;
export const DETAIL = 34;
export const FIRST = 35;
export const END = 36;
export const PART_SIZE = 37;

/** What a worker is sent when it starts. */
export interface Briefing {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: Int32Array;
  readonly scratch: number;
}

/** The job cannot change until a claimed part is finished, so it is safe to read after this. */
export function claim(board: Int32Array): boolean {
  for (let left = Atomics.load(board, UNCLAIMED); left > 0; left = Atomics.load(board, UNCLAIMED)) {
    if (Atomics.compareExchange(board, UNCLAIMED, left, left - 1) === left) return true;
  }
  return false;
}

export function doPart(board: Int32Array, kernels: Kernels, part: number): void {
  const first = board[FIRST] + part * board[PART_SIZE];
  doJob(kernels, board[JOB], board[EMITTER], board[DETAIL], first, Math.min(first + board[PART_SIZE], board[END]));
}
