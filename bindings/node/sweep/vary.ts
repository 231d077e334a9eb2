// Reads `--vary 'emitters[0].drag=0,1,2'`.
import { MotesError } from '../../index.js';
import { readNumber } from '../../text/numbers.js';
import { MOST_RUNS } from './grid.js';

/** A setting's path and its values: a list with commas, whose items are JSON, bare words or `start:stop:step`. */
export function parseVary(text: string): [path: string, values: unknown[]] {
  const refuse = (reason: string) => new MotesError('invalid-argument', `in "${text}", ${reason}`, { path: 'vary' });
  const [, path, list] = text.match(/^([^=]+)=(.*)$/s) ?? [];
  if (!path) throw refuse('expected a setting and its values, such as emitters[0].drag=0,1,2.');
  return [path.trim(), splitList(list).flatMap((item) => readItem(item.trim(), refuse))];
}

/** Splits at the commas that are outside brackets and quotes. */
function splitList(list: string): string[] {
  const items = [''];
  let depth = 0;
  for (const token of list.match(/"(?:[^"\\]|\\.)*"|./gs) ?? []) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items;
}

function readItem(item: string, refuse: (reason: string) => MotesError): unknown[] {
  if (item === '') throw refuse('a value is missing.');
  if (/^[[{"]|^(true|false)$/.test(item)) {
    try {
      return [JSON.parse(item)];
    } catch {
      throw refuse(`${item} is not valid JSON.`);
    }
  }
  if (!/^[-+.\d]/.test(item)) return [item];
  const numbers = item.split(':').map(readNumber);
  if (numbers.length > 3 || numbers.includes(undefined))
    throw refuse(`expected a number, or a range as start:stop:step, got "${item}".`);
  if (numbers.length === 1) return numbers;

  const [start, stop, step = stop < start ? -1 : 1] = numbers as number[];
  // The allowance keeps the end of 0:0.3:0.1.
  const count = Math.floor((stop - start) / step + 1e-9) + 1;
  if (step === 0 || count < 1 || (count === 1 && start !== stop))
    throw refuse(`steps of ${step} do not lead from ${start} to ${stop}. A range is start:stop:step.`);
  if (count > MOST_RUNS) throw refuse(`${item} has over ${MOST_RUNS.toLocaleString('en-US')} values.`);
  // Rounding at the scale of the whole range makes the middle of -0.3:0.3:0.1 exactly 0.
  const places = Math.min(Math.max(13 - Math.ceil(Math.log10(Math.max(Math.abs(start), Math.abs(stop)))), 0), 100);
  return Array.from({ length: count }, (_, index) => Number((start + index * step).toFixed(places)) + 0);
}
