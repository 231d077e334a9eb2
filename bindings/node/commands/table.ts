import type { Command } from '../terminal/command.js';

interface Row {
  readonly summary: string;
  /** Only the command that is asked for is loaded. */
  load(): Promise<{ command: Command }>;
}

/** A subcommand is a file in this folder and a row here. */
export const COMMANDS: Readonly<Record<string, Row>> = {
  run: { summary: 'Simulate an effect, and write its particles and events', load: () => import('./run.js') },
  sweep: {
    summary: 'Run every combination of some settings, and write a row for each',
    load: () => import('./sweep.js'),
  },
  check: { summary: 'Report every fault in effect files', load: () => import('./check.js') },
  render: {
    summary: 'Draw an effect: a picture, frames, a sprite sheet or an animation',
    load: () => import('./render.js'),
  },
  import: {
    summary: 'Convert an effect from another tool',
    load: () => import('./import.js'),
  },
  edit: { summary: 'Open the editor in a browser', load: () => import('./edit.js') },
};
