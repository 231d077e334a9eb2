import type { Column, Encoder } from './columns.js';

const BATCH_ROWS = 16_384;
const PROPERTY_TYPES = { float32: 'float', float64: 'double', uint32: 'uint', int32: 'int', label: 'int' };
/** Importers find the points by these names. */
const NAMES = new Map([
  ['positionX', 'x'],
  ['positionY', 'y'],
  ['positionZ', 'z'],
]);

/** Importers find colours by these names, as bytes. They follow the released columns that they are made from. */
const CHANNELS = { red: 'colorR', green: 'colorG', blue: 'colorB', alpha: 'colorA' };

/** A binary point cloud of exactly `vertices` rows of numbers. A label is its index, and a gap is 0. */
export function plyEncoder(columns: readonly Column[], vertices: number): Encoder {
  const widths = columns.map(({ type }) => (type === 'float64' ? 2 : 1));
  const sources = Object.values(CHANNELS).map((name) => columns.findIndex((column) => column.name === name));
  const hasColors = sources.some((index) => index >= 0);
  const rowWords = widths.reduce((sum, width) => sum + width, Number(hasColors));
  const batchRows = Math.max(Math.min(vertices, BATCH_ROWS), 1);
  const words = new Uint32Array(batchRows * rowWords);
  const bytes = new Uint8ClampedArray(words.buffer);
  return {
    batchRows,
    start: () => [header(columns, vertices, hasColors)],
    rows(count, stored) {
      let offset = 0;
      for (const [index, width] of widths.entries()) {
        const source = new Uint32Array((stored[index].values as Float32Array).buffer);
        for (let part = 0; part < width; part++, offset++) {
          for (let row = 0; row < count; row++) words[row * rowWords + offset] = source[row * width + part];
        }
      }
      for (const [channel, index] of hasColors ? sources.entries() : []) {
        const values = stored[index]?.values as Float32Array | undefined;
        for (let row = 0; row < count; row++)
          bytes[4 * (row * rowWords + offset) + channel] = 255 * (values?.[row] ?? 1);
      }
      return [new Uint8Array(words.buffer, 0, 4 * count * rowWords)];
    },
    end: () => [],
  };
}

function header(columns: readonly Column[], vertices: number, hasColors: boolean): string {
  const lines = [
    'ply',
    'format binary_little_endian 1.0',
    ...columns.flatMap(({ name, labels = [] }) =>
      labels.map((label, index) => `comment ${name} ${index} ${asciiJson(label)}`),
    ),
    `element vertex ${vertices}`,
    ...columns.map(
      ({ name, type }) => `property ${PROPERTY_TYPES[type as 'label']} ${NAMES.get(name) ?? name.replace(/\W/g, '_')}`,
    ),
    ...(hasColors ? Object.keys(CHANNELS).map((name) => `property uchar ${name}`) : []),
    'end_header',
  ];
  return `${lines.join('\n')}\n`;
}

/** The header is ASCII, and some readers end it wherever they see "end_header". */
function asciiJson(text: string): string {
  return JSON.stringify(text).replace(
    /[^ -~]|_(?=header)/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
