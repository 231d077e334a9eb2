// Counts, and times averaged over enough frames to be read.
import { signal } from '@preact/signals';
import { isSame } from '../model/json.js';
import { openings } from '../model/workspace.js';
import { played, world } from './player.js';

export interface Counts {
  readonly name: string;
  readonly alive: number;
  readonly capacity: number;
  readonly dropped: number;
}

type Times = Record<string, number>;

const PERIOD_MS = 250;

export const counts = signal<readonly Counts[]>([]);
export const bytes = signal(0);
/** Milliseconds a frame, as last measured. */
export const times = signal<{ readonly stages: Times; readonly plugins: Times }>({ stages: {}, plugins: {} });

let sums = { stages: {} as Times, plugins: {} as Times };
let frames = 0;
let publishedAt = 0;

openings.subscribe(() => {
  times.value = { stages: {}, plugins: {} };
});

/** Call it once a frame, after drawing, since filling the instances is a stage too. */
export function measure(now: number, hasStepped: boolean): void {
  if (hasStepped && world.profile) {
    const { stats } = world;
    for (const kind of ['stages', 'plugins'] as const) {
      for (const [name, ms] of Object.entries(stats[kind])) sums[kind][name] = (sums[kind][name] ?? 0) + ms;
    }
    frames++;
  }
  if (now - publishedAt < PERIOD_MS) return;
  publishedAt = now;
  const latest = played.emitters.map(({ name, count, capacity, dropped }) => ({
    name,
    alive: count,
    capacity,
    dropped,
  }));
  if (!isSame(latest, counts.value)) counts.value = latest;
  bytes.value = world.stats.bytes;
  if (frames === 0) return;
  const mean = (total: Times) => Object.fromEntries(Object.entries(total).map(([name, ms]) => [name, ms / frames]));
  times.value = { stages: mean(sums.stages), plugins: mean(sums.plugins) };
  sums = { stages: {}, plugins: {} };
  frames = 0;
}
