import {
  AsyncByteQueue,
  type Data,
  type DataType,
  Dictionary,
  Field,
  Float32,
  Float64,
  Int32,
  Message,
  makeData,
  makeVector,
  RecordBatch,
  RecordBatchFileWriter,
  RecordBatchStreamWriter,
  Schema,
  Struct,
  Uint32,
  Utf8,
} from 'apache-arrow';
import { type Column, type Encoder, type NumberArray, type Stored, storageFor } from './columns.js';

const BATCH_ROWS = 65_536;
const NUMBER_TYPES = { float32: Float32, float64: Float64, uint32: Uint32, int32: Int32 };

/** Arrow IPC: the file format, which has an index at its end, or the stream format, for pipes. */
export function arrowEncoder(columns: readonly Column[], indexed: boolean): Encoder {
  const builders = columns.map(builderFor);
  const schema = new Schema(columns.map(({ name }, index) => new Field(name, builders[index].type, true)));
  const type = new Struct(schema.fields);
  const writer = indexed ? new FileWriter() : new RecordBatchStreamWriter();
  const sink = new Pieces();
  let empty = true;
  const encoder: Encoder = {
    batchRows: BATCH_ROWS,
    start() {
      writer.reset(sink, schema);
      return sink.take();
    },
    rows(length, stored) {
      const children = builders.map(({ build }, index) => build(length, stored[index]));
      writer.write(new RecordBatch(schema, makeData({ type, length, children })));
      empty = false;
      return sink.take();
    },
    end() {
      // Some readers refuse a schema whose dictionaries never come, so even no rows make a batch.
      const last = empty
        ? encoder.rows(
            0,
            columns.map((column) => storageFor(column, 0)),
          )
        : [];
      writer.finish();
      return [...last, ...sink.take()];
    },
  };
  return encoder;
}

/** The format repeats the schema after the opening mark, for readers that go from start to end; the library does not. */
class FileWriter extends RecordBatchFileWriter {
  protected override _writeSchema(schema: Schema): this {
    super._writeSchema(schema);
    return this._writeMessage(Message.from(schema));
  }
}

/** Hands over the writer's buffers as they are, with no copy. */
class Pieces extends AsyncByteQueue {
  #pieces: Uint8Array[] = [];

  override write(piece: Uint8Array): void {
    this.#pieces.push(piece);
  }

  take(): Uint8Array[] {
    return this.#pieces.splice(0);
  }
}

interface Builder {
  readonly type: DataType;
  build(length: number, stored: Stored): Data;
}

function builderFor(column: Column, id: number): Builder {
  if (column.type === 'text')
    return {
      type: new Utf8(),
      build: (length, { values, present }) => textData(values.slice(0, length) as string[], present),
    };
  const type = column.type === 'label' ? new Dictionary(new Utf8(), new Int32(), id) : new NUMBER_TYPES[column.type]();
  const dictionary = column.labels && makeVector(textData(column.labels));
  return {
    type,
    build: (length, { values, present }) =>
      makeData({
        type: type as Float32,
        length,
        data: (values as NumberArray).subarray(0, length),
        ...validity(length, present),
        ...{ dictionary },
      }),
  };
}

/** The library's own builders compile code at run time, which some hosts forbid. */
function textData(texts: readonly string[], present?: Uint8Array): Data<Utf8> {
  const { length } = texts;
  const valueOffsets = new Int32Array(length + 1);
  for (const [row, text] of texts.entries()) valueOffsets[row + 1] = valueOffsets[row] + Buffer.byteLength(text);
  const data = Buffer.concat(texts.map((text) => Buffer.from(text)));
  return makeData({ type: new Utf8(), length, valueOffsets, data, ...validity(length, present) });
}

function validity(length: number, present: Uint8Array | undefined): { nullCount: number; nullBitmap?: Uint8Array } {
  // Buffer's search is native, and most columns have no gaps.
  if (!present || !Buffer.from(present.buffer, 0, length).includes(0)) return { nullCount: 0 };
  const nullBitmap = new Uint8Array(8 * Math.ceil(length / 64));
  let nullCount = length;
  for (let row = 0; row < length; row++) {
    nullBitmap[row >> 3] |= present[row] << (row & 7);
    nullCount -= present[row];
  }
  return { nullCount, nullBitmap };
}
