import type { Vector3 } from '../../index.js';

/** All that a report shows. */
export interface Findings {
  readonly title: string;
  readonly dimensions: number;
  /** The paths of the varied settings, and the names of the measures. */
  readonly settings: readonly string[];
  readonly measures: readonly string[];
  readonly runs: readonly Finding[];
}

/** One run, with a value for each of the settings and of the measures. */
export interface Finding {
  readonly seed: number;
  readonly settings: readonly (number | string)[];
  readonly measures: readonly (number | null)[];
  readonly landings: readonly Vector3[];
}

/** Enough to show a pattern, and few enough for a light page. */
export const MOST_MAPPED = 5000;

export const MOST_REPORTED_RUNS = 100_000;
