// What run, sweep and render share.

import { readNumber } from '../../text/numbers.js';
import type { BatchOptions } from '../scene/batch-options.js';
import { usageError } from './command.js';
import * as option from './options.js';
import { printWarning } from './report.js';

export const ONE_EFFECT = { name: "an effect: a file, a preset's name or -", min: 1, max: 1 };

export const BATCH_OPTIONS = {
  dt: option.number('S', 'The length of a step. 1/60 by default.'),
  seed: option.number('N', "The effect's seed. 0 by default."),
  wind: option.numbers('X,Y,Z', 'The wind, which emitters with followWind feel.', [2, 3]),
  param: {
    value: 'NAME=VALUE',
    help: "One of the effect's parameters: a number, a colour or X,Y,Z. May be repeated.",
    read: readParams,
  },
  scene: option.text('FILE', 'A level to hit: JSON that lists colliders.'),
  plugin: option.plugin,
  json: option.json,
  quiet: option.quiet,
};

interface Flags {
  readonly plugin: readonly string[];
  readonly param: BatchOptions['params'];
  readonly json: boolean;
  readonly quiet: boolean;
  readonly out?: string;
}

/** Turns a command's options into a batch function's, and shows its progress if standard error is a terminal. */
export async function runBatch<Given extends Flags, Summary>(
  { plugin, param, json: _, quiet, ...rest }: Given,
  signal: AbortSignal,
  work: (options: Omit<Given, 'plugin' | 'param' | 'json' | 'quiet'> & BatchOptions) => Promise<Summary>,
): Promise<Summary> {
  const sharesScreen = process.stdout.isTTY && Object.values(rest).includes('-');
  const bar = process.stderr.isTTY && !quiet && !sharesScreen ? await progressBar() : undefined;
  const onProgress = (done: number, total: number) => (bar?.isActive ? bar.update(done) : bar?.start(total, done));
  try {
    return await work({ ...rest, plugins: plugin, params: param, signal, onWarning: printWarning, onProgress });
  } finally {
    bar?.stop();
  }
}

function readParams(typed: readonly string[], flag: string): BatchOptions['params'] {
  const entries = typed.map((text) => {
    const [, name, value] = text.match(/^\s*([^=]+?)\s*=\s*(.+?)\s*$/s) ?? [];
    if (!name) throw usageError(`expected NAME=VALUE, such as throttle=0.8, got "${text}".`, flag);
    const parts = value
      .replace(/^\[(.*)\]$/s, '$1')
      .split(',')
      .map(readNumber);
    return [name, parts.includes(undefined) ? value : parts.length > 1 ? parts : parts[0]] as const;
  });
  const repeated = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
  if (repeated) throw usageError(`${repeated[0]} is given twice.`, flag);
  return Object.fromEntries(entries) as BatchOptions['params'];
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
