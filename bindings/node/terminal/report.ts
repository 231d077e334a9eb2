// What commands say. Data and summaries go to standard output; all else goes to standard error.
import type { MotesError } from '../../index.js';
import { writeOutput } from '../files/output.js';

/** Rejects when standard output is closed or full. */
export function print(text: string): Promise<void> {
  return writeOutput('-', text);
}

export function printError(message: string): void {
  // A progress bar may be on the line.
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}motes: ${message}\n`);
}

export function printWarning(warning: MotesError): void {
  printError(`warning: ${warning.message}`);
}

/** Prints what a command did, and keeps out of the way of data on standard output. */
export async function printSummary(
  options: {
    readonly json?: boolean;
    readonly quiet?: boolean;
    readonly out?: string;
    readonly events?: string;
    readonly report?: string;
  },
  summary: object,
  sentence: string,
): Promise<void> {
  const piped = options.out === '-' || options.events === '-' || options.report === '-';
  if (!options.json && (options.quiet || piped)) return;
  const line = `${options.json ? JSON.stringify(summary) : sentence}\n`;
  if (piped) process.stderr.write(line);
  else await print(line);
}

/** As in "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
