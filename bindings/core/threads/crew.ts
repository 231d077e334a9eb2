// Shares a kernel call out between the calling thread and its workers, and waits for them all.
import { MotesError } from '../checks/errors.js';
import { type Crew, doJob, Job } from '../memory/crew.js';
import { TILE_PARTICLES } from '../memory/generated/layout.js';
import type { Kernels } from '../memory/kernels.js';
import {
  BACK,
  claim,
  DETAIL,
  doPart,
  EMITTER,
  END,
  FAILED,
  FIRST,
  JOB,
  PART_SIZE,
  UNCLAIMED,
  UNFINISHED,
} from './board.js';

/** A started worker. */
export interface Member {
  stop(): void;
}

/** Below this, waking a worker costs about as much as it saves. */
const FEWEST_PARTICLES = 8192;

/** Small enough to even out slow threads, large enough to stream through memory. */
const PARTS_PER_THREAD = 16;
const SMALLEST_PART = 4 * TILE_PARTICLES;

/** About 0.1 ms, which is as long as a part usually takes. */
const SPINS_BEFORE_WAITING = 20_000;

/** A part takes milliseconds at most. Time is counted in naps, so a suspended process is not taken for a dead worker. */
const NAP_MS = 50;
const NAPS_BEFORE_GIVING_UP = 100;

export class WorkerCrew implements Crew {
  readonly threshold = 2 * FEWEST_PARTICLES;
  readonly #board: Int32Array;
  readonly #members: Member[];
  readonly #canSleep: boolean;
  #fault: MotesError | undefined;

  /** A page's main thread cannot sleep, and spins instead. */
  constructor(board: Int32Array, members: Member[], canSleep: boolean) {
    this.#board = board;
    this.#members = members;
    this.#canSleep = canSleep;
  }

  run(kernels: Kernels, job: Job, emitter: number, detail: number, first: number, end: number, weight: number): void {
    if (weight < FEWEST_PARTICLES || end - first < 2 || this.#members.length === 0) {
      doJob(kernels, job, emitter, detail, first, end);
      return;
    }
    const wanted = Math.min(PARTS_PER_THREAD * (this.#members.length + 1), weight / SMALLEST_PART);
    // Whole tiles, so that the tiles, and with them the bits, are the same as on one thread.
    const unit = job === Job.stages || job === Job.instances ? TILE_PARTICLES : 1;
    const size = unit * Math.ceil((end - first) / (unit * wanted));
    const board = this.#board;
    board[JOB] = job;
    board[EMITTER] = emitter;
    board[DETAIL] = detail;
    board[FIRST] = first;
    board[END] = end;
    board[PART_SIZE] = size;
    this.#share(kernels, Math.ceil((end - first) / size) | 0);
  }

  takeFault(): MotesError | undefined {
    const fault = this.#fault;
    this.#fault = undefined;
    return fault;
  }

  /** For a worker that ended between jobs, which loses nothing. */
  lose(cause: unknown): void {
    if (this.#members.length > 0) this.#disband('a worker thread has died.', cause);
  }

  dispose(): void {
    for (const member of this.#members.splice(0)) member.stop();
  }

  #share(kernels: Kernels, parts: number): void {
    const board = this.#board;
    board[BACK] = parts;
    board[UNFINISHED] = parts;
    Atomics.store(board, UNCLAIMED, parts);
    Atomics.notify(board, UNCLAIMED);
    for (let part = 0; claim(board); part++) {
      doPart(board, kernels, part);
      Atomics.sub(board, UNFINISHED, 1);
    }
    if (!this.#waitForWorkers() || board[FAILED] !== 0) {
      this.#disband(
        'a worker thread died in the middle of a step, and the particles that it held may be wrong. Restart or restore the effects.',
        undefined,
      );
    }
  }

  #waitForWorkers(): boolean {
    const board = this.#board;
    for (let spins = 0; spins < SPINS_BEFORE_WAITING; spins++) if (Atomics.load(board, UNFINISHED) === 0) return true;
    for (let naps = 0; naps < NAPS_BEFORE_GIVING_UP; naps++) {
      const left = Atomics.load(board, UNFINISHED);
      if (left === 0) return true;
      if (this.#canSleep) {
        Atomics.wait(board, UNFINISHED, left, NAP_MS);
      } else {
        const until = performance.now() + NAP_MS;
        while (Atomics.load(board, UNFINISHED) > 0 && performance.now() < until);
      }
    }
    return false;
  }

  #disband(what: string, cause: unknown): void {
    this.dispose();
    this.#fault ??= new MotesError('worker-failed', `${what} The world goes on with one thread.`, { cause });
  }
}
