import type { Command } from '../cli/command.js';

interface Row {
  readonly summary: string;
  /** Only the command that is asked for is loaded. */
  load(): Promise<{ command: Command }>;
}

/** A subcommand is a file in this folder and a row here. */
export const COMMANDS: Readonly<Record<string, Row>> = {
  render: {
    summary: 'Draw an effect: a picture, frames, a sprite sheet or an animation',
    load: () => import('./render.js'),
  },
};
