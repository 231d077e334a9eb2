// Loaded before an example. Prints a last line of JSON: what `console.log` printed, by the line that called it.
import { format } from 'node:util';

const printed = {};

console.log = (...values) => {
  const line = new Error().stack.match(/example\.mjs:(\d+)/)?.[1];
  printed[line] ??= [];
  printed[line].push(format(...values));
};

process.on('exit', () => process.stdout.write(`\n${JSON.stringify(printed)}`));
