import { COMMANDS } from '../commands/table.js';
import { type Command, flagOf } from '../terminal/command.js';

const WIDTH = 100;

export function generalHelp(): string {
  return sections(
    'Usage: motes <command> [options]',
    "Simulates, draws and checks particle effects. An effect is a JSON file, a preset's name, or - for\nstandard input.",
    `Commands:\n${table(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))}`,
    `Options:\n${table([
      ['-h, --help', 'Show this help or, after a command, its options and examples'],
      ['-v, --version', 'Show the version'],
    ])}`,
    'Examples:\n  motes render galaxy --out galaxy.png\n  motes run fountain --seconds 5 --every 6 --out fountain.arrow\n  motes check effects/*.json\n  motes sweep --help',
    'Exit codes: 0 success, 1 a failed run or a faulty file, 2 bad usage, 130 interrupted.',
  );
}

export function commandHelp(name: string, { usage, description, options, examples }: Command): string {
  const rows = Object.entries(options).map(([key, { short, value, help }]) => [
    `${short ? `-${short}, ` : '    '}${flagOf(key)}${value ? ` ${value}` : ''}`,
    help,
  ]);
  return sections(
    `Usage: motes ${name} ${usage}`,
    wrap(description, 0),
    `Options:\n${table([...rows, ['-h, --help', 'Show this help.']])}`,
    `Examples:\n${examples.map((example) => `  ${example}`).join('\n')}`,
  );
}

function sections(...parts: string[]): string {
  return `${parts.join('\n\n')}\n`;
}

function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${wrap(meaning, width + 4)}`).join('\n');
}

function wrap(text: string, indent: number): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  return lines.join(`\n${' '.repeat(indent)}`);
}
