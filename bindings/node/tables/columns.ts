/** One column of a table. A `label` is stored as an index into `labels`. */
export interface Column {
  readonly name: string;
  readonly type: 'float32' | 'float64' | 'uint32' | 'int32' | 'label' | 'text';
  readonly labels?: readonly string[];
}

export type NumberArray = Float32Array | Float64Array | Uint32Array | Int32Array;

/** A column's values for some rows: one each, one for them all, or none. */
export type Cells = NumberArray | number | string | null;

/** Some rows of a column, and a 1 for each that has a value. */
export interface Stored {
  readonly values: NumberArray | string[];
  readonly present: Uint8Array;
}

type Bytes = readonly (Uint8Array | string)[];

/** Turns a table into a file, a piece at a time. What it returns may share memory with what it was given. */
export interface Encoder {
  /** How many rows it likes to take at once. */
  readonly batchRows: number;
  start(): Bytes;
  rows(count: number, stored: readonly Stored[]): Bytes;
  end(): Bytes;
}

const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  uint32: Uint32Array,
  int32: Int32Array,
  label: Int32Array,
};

export function storageFor({ type }: Column, rows: number): Stored {
  return {
    values: type === 'text' ? new Array<string>(rows).fill('') : new ARRAYS[type](rows),
    present: new Uint8Array(rows),
  };
}
