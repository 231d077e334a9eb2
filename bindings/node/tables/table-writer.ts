import type { Output } from '../files/output.js';
import { breathe } from '../process/interruption.js';
import { type Cells, type Column, type Encoder, type NumberArray, type Stored, storageFor } from './columns.js';
import { csvEncoder, jsonLinesEncoder } from './text.js';

/**
 * Arrow's file and stream formats, comma-separated values, and JSON Lines.
 *
 * - `arrow` (`.arrow`, `.feather`, `.ipc`) is much the fastest. `arrows` is for pipes.
 * - `csv` is UTF-8. Text that starts with `=`, `+`, `-` or `@` gets an apostrophe before it, so that a spreadsheet does
 *   not run it.
 * - `jsonl` (`.jsonl`, `.ndjson`) has an object on each line. NaN and the infinities are `null`.
 *
 * Text holds enough digits to give back the same float32. A missing value is null, or empty in CSV.
 */
export type TableFormat = 'arrow' | 'arrows' | 'csv' | 'jsonl';

export const TABLE_FORMATS: readonly TableFormat[] = ['csv', 'jsonl', 'arrow', 'arrows'];

/** Gathers rows into batches of one size, so that its memory is the same for a table of any length. */
export class TableWriter {
  rows = 0;
  #held = 0;
  readonly #stored: readonly Stored[];

  private constructor(
    private readonly output: Output,
    private readonly encoder: Encoder,
    columns: readonly Column[],
    private readonly signal: AbortSignal | undefined,
  ) {
    this.#stored = columns.map((column) => storageFor(column, encoder.batchRows));
  }

  static async start(
    output: Output,
    encoder: Encoder,
    columns: readonly Column[],
    signal?: AbortSignal,
  ): Promise<TableWriter> {
    const writer = new TableWriter(output, encoder, columns, signal);
    await writer.#send(encoder.start());
    return writer;
  }

  /** Adds the first `count` entries of each column's cells. */
  async add(count: number, cells: readonly Cells[]): Promise<void> {
    for (let first = 0; first < count; ) {
      const start = this.#held;
      const taken = Math.min(count - first, this.encoder.batchRows - start);
      for (const [index, { values, present }] of this.#stored.entries()) {
        const given = cells[index];
        present.fill(given === null ? 0 : 1, start, start + taken);
        if (ArrayBuffer.isView(given)) (values as NumberArray).set(given.subarray(first, first + taken), start);
        else if (Array.isArray(values)) values.fill(String(given ?? ''), start, start + taken);
        else values.fill(Number(given), start, start + taken);
      }
      first += taken;
      this.#held += taken;
      this.rows += taken;
      if (this.#held === this.encoder.batchRows) await this.flush();
    }
  }

  async flush(): Promise<void> {
    if (this.#held > 0) await this.#send(this.encoder.rows(this.#held, this.#stored));
    this.#held = 0;
    await breathe(this.signal);
  }

  async end(): Promise<void> {
    await this.flush();
    await this.#send(this.encoder.end());
    await this.output.close();
  }

  async #send(pieces: readonly (Uint8Array | string)[]): Promise<void> {
    for (const piece of pieces) await this.output.write(piece);
  }
}

export async function startTable(
  output: Output,
  format: TableFormat,
  columns: readonly Column[],
  signal?: AbortSignal,
): Promise<TableWriter> {
  return TableWriter.start(output, await encoderFor(format, columns), columns, signal);
}

async function encoderFor(format: TableFormat, columns: readonly Column[]): Promise<Encoder> {
  if (format === 'csv') return csvEncoder(columns);
  if (format === 'jsonl') return jsonLinesEncoder(columns);
  const { arrowEncoder } = await import('./arrow.js');
  return arrowEncoder(columns, format === 'arrow');
}
