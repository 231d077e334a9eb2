// CSV and JSON Lines.
import type { Column, Encoder } from './columns.js';

const BATCH_ROWS = 1024;

interface Syntax {
  readonly header: string;
  /** What comes before a column's value. */
  before(name: string, index: number): string;
  readonly lineEnd: string;
  readonly missing: string;
  quote(text: string): string;
  nonFinite(value: number): string;
}

export function csvEncoder(columns: readonly Column[]): Encoder {
  return textEncoder(columns, {
    header: `${columns.map(({ name }) => csvText(name)).join(',')}\n`,
    before: (_, index) => (index === 0 ? '' : ','),
    lineEnd: '\n',
    missing: '',
    quote: csvText,
    nonFinite: String,
  });
}

export function jsonLinesEncoder(columns: readonly Column[]): Encoder {
  return textEncoder(columns, {
    header: '',
    before: (name, index) => `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`,
    lineEnd: '}\n',
    missing: 'null',
    quote: JSON.stringify,
    nonFinite: () => 'null',
  });
}

/** A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first. */
function csvText(text: string): string {
  const safe = /^(\s*[=+\-@]|[\t\r])/.test(text) ? `'${text}` : text;
  // Where lists are separated by semicolons, a bare one would start a new cell.
  return /[",;\t\r\n]|^\s|\s$/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function textEncoder(columns: readonly Column[], syntax: Syntax): Encoder {
  const before = columns.map(({ name }, index) => syntax.before(name, index));
  const spellers = columns.map((column) => spellerFor(column, syntax));
  return {
    batchRows: BATCH_ROWS,
    start: () => [syntax.header],
    rows(count, stored) {
      let text = '';
      for (let row = 0; row < count; row++) {
        for (let index = 0; index < stored.length; index++) {
          const { values, present } = stored[index];
          text += before[index] + (present[row] ? spellers[index](values[row] as never) : syntax.missing);
        }
        text += syntax.lineEnd;
      }
      return [text];
    },
    end: () => [],
  };
}

function spellerFor({ type, labels = [] }: Column, { quote, nonFinite }: Syntax): (value: never) => string {
  if (type === 'text') return (value: string) => quote(value);
  const quoted = labels.map((label) => quote(label));
  if (type === 'label') return (value: number) => quoted[value];
  if (type === 'float32') return (value: number) => (Number.isFinite(value) ? `${shortest(value)}` : nonFinite(value));
  return (value: number) => (Number.isFinite(value) ? `${value}` : nonFinite(value));
}

/** The powers of ten that a float64 holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** A decimal of few digits that reads back as the same float32: 0.1, not 0.10000000149011612. */
function shortest(value: number): number {
  if (value === 0) return 0;
  const leading = Math.floor(Math.log10(Math.abs(value))) + 1;
  for (let digits = 6; digits <= 9; digits++) {
    const power = POWERS[digits - leading];
    // Dividing is several times as fast as toPrecision, and as exact while the power is.
    const rounded = power ? Math.round(value * power) / power : Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
