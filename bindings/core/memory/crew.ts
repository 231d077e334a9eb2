import type { MotesError } from '../checks/errors.js';
import type { Kernels } from './generated/layout.js';

/** Work that can be cut into parts, each a range of something. */
export enum Job {
  /** Of one emitter's particles. `detail` is the stages. */
  stages,
  /** Of one emitter's particles, in order. */
  instances,
  /** Of one emitter's columns. `detail` is the number of moves. */
  moves,
  /** Of the roster's rows. For packing, `detail` is their number. */
  step,
  survey,
  pack,
}

export function doJob(kernels: Kernels, job: Job, emitter: number, detail: number, first: number, end: number): void {
  if (job === Job.step) kernels.stepRoster(first, end);
  else if (job === Job.survey) kernels.surveyRoster(first, end);
  else if (job === Job.pack) kernels.packRoster(first, end, detail);
  else if (job === Job.stages) kernels.runStages(emitter, detail, first, end);
  else if (job === Job.instances) kernels.writeInstances(emitter, first, end, first, 0);
  else kernels.moveColumns(emitter, first, end, detail);
}

/** Runs kernels on more than one thread. */
export interface Crew {
  /** Emitters with less room than this are not worth dividing. */
  readonly threshold: number;
  /** As `doJob`, and on other threads too where that pays. `weight` is about how many particles it touches. */
  run(kernels: Kernels, job: Job, emitter: number, detail: number, first: number, end: number, weight: number): void;
  /** What has gone wrong with its workers since this was last asked. */
  takeFault(): MotesError | undefined;
  dispose(): void;
}

/** The crew of a world that has one thread. */
export const ALONE: Crew = {
  threshold: Number.POSITIVE_INFINITY,
  run: doJob,
  takeFault: () => undefined,
  dispose() {},
};
