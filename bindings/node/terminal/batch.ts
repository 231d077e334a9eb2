// What run, sweep and render share.
import type { BatchOptions } from '../scene/batch-options.js';
import * as option from './options.js';
import { printWarning } from './report.js';

export const ONE_EFFECT = { name: "an effect: a file, a preset's name or -", min: 1, max: 1 };

export const BATCH_OPTIONS = {
  dt: option.number('S', 'The length of a step. 1/60 by default.'),
  seed: option.number('N', "The effect's seed. 0 by default."),
  plugin: option.plugin,
  json: option.json,
  quiet: option.quiet,
};

interface Flags {
  readonly plugin: readonly string[];
  readonly json: boolean;
  readonly quiet: boolean;
  readonly out?: string;
}

/** Turns a command's options into a batch function's, and shows its progress if standard error is a terminal. */
export async function runBatch<Given extends Flags, Summary>(
  { plugin, json: _, quiet, ...rest }: Given,
  signal: AbortSignal,
  work: (options: Omit<Given, 'plugin' | 'json' | 'quiet'> & BatchOptions) => Promise<Summary>,
): Promise<Summary> {
  const sharesScreen = process.stdout.isTTY && Object.values(rest).includes('-');
  const bar = process.stderr.isTTY && !quiet && !sharesScreen ? await progressBar() : undefined;
  const onProgress = (done: number, total: number) => (bar?.isActive ? bar.update(done) : bar?.start(total, done));
  try {
    return await work({ ...rest, plugins: plugin, signal, onWarning: printWarning, onProgress });
  } finally {
    bar?.stop();
  }
}

async function progressBar() {
  const { SingleBar } = (await import('cli-progress')).default;
  // It leaves the cursor and line wrapping alone, so that no way of ending can leave the terminal changed.
  return new SingleBar({
    format: '{bar} {percentage}%  {eta_formatted} left',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    etaBuffer: 200,
    clearOnComplete: true,
    linewrap: true,
  });
}
