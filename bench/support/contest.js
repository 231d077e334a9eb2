import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from './timing.js';

/** @param {string} path */
const inBench = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * @template {Record<string, string | number | unknown[]>} Options
 * @param {Options} defaults
 * @returns {Options}
 */
export function readOptions(defaults) {
  /** @type {Record<string, { type: 'string', default: string }>} */
  const options = Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: String(value) }]),
  );
  const { values } = parseArgs({ options });
  const parsed = Object.entries(values).map(([name, text]) => [name, parseLike(defaults[name], `${text}`, name)]);
  return Object.fromEntries(parsed);
}

/** @type {(example: unknown, text: string, name: string) => unknown} */
function parseLike(example, text, name) {
  if (Array.isArray(example)) return text.split(',').filter(Boolean);
  if (typeof example === 'string') return text;
  if (!(Number(text) > 0)) throw new Error(`--${name}: expected a number above 0, got "${text}".`);
  return Number(text);
}

/**
 * Runs each contender in a fresh process, in turn, `runs` times over.
 * A contender is a file, or a file and the folder of the build that it should import.
 * Returns each one's nanoseconds per live particle per frame, run by run.
 *
 * @type {(files: (string | string[])[], scene: string, count: number, runs: number) => Promise<number[][]>}
 */
export async function contest(files, scene, count, runs) {
  /** @type {number[][]} */
  const times = files.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, file] of files.entries()) times[index].push(await measure(file, scene, count));
  }
  return times;
}

/** @type {(contender: string | string[], scene: string, count: number) => Promise<number>} */
async function measure(contender, scene, count) {
  const [file, build = ''] = [contender].flat();
  const child = fork(inBench('support/measure.js'), [inBench(file), scene, `${count}`, build], {
    stdio: ['ignore', 'ignore', 2, 'ipc'],
  });
  /** @type {any} */
  let result;
  child.on('message', (message) => {
    result = message;
  });
  await once(child, 'close');
  if (!result) throw new Error(`${file} crashed on ${scene}.`);
  if (result.failed.length > 0)
    throw new Error(`${file} did not do the work of ${scene}. Expected: ${result.failed.join(', ')}.`);
  return result.ns;
}

/** @param {number} value */
export const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 10 ? 3 : 2));

/** @param {number[]} values - Shown as their median, with the least and the most. */
export function withSpread(values, unit = '') {
  const spread = values.length > 1 ? ` (${figure(Math.min(...values))}–${figure(Math.max(...values))})` : '';
  return `${figure(median(values))}${unit}${spread}`;
}

/**
 * Ratios are taken within each run, since the machine's speed drifts between them.
 *
 * @type {(numerators: number[], denominators: number[]) => string}
 */
export function ratios(numerators, denominators) {
  return withSpread(
    numerators.map((value, run) => value / denominators[run]),
    '×',
  );
}

/** @type {(title: string, columns: string[]) => void} */
export function printHeading(title, columns) {
  console.log(`\n${title}. ${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}.\n`);
  printRow(columns);
  printRow(columns.map(() => '---'));
}

/** @param {string[]} cells */
export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}
