// The page of commands and flags, which is what the built command prints as its help.
import { execFileSync } from 'node:child_process';
import { page } from './markdown.js';

/** @param {string[]} command */
function helpOf(...command) {
  const help = execFileSync(process.execPath, ['dist/cli.js', ...command, '--help'], { encoding: 'utf8' });
  return `\`\`\`text\n${help}\`\`\``;
}

export function commandsPage() {
  const general = helpOf();
  const names = [...general.matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => name);
  return page('the tables in bindings/node/commands/', [
    '# Commands and flags',
    'This is what `--help` prints. [The command line](command-line.md) shows the commands in use.',
    general,
    ...names.flatMap((name) => [`## ${name}`, helpOf(name)]),
  ]);
}
