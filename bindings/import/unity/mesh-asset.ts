// A mesh as Unity saves it: its buffers, in hexadecimal.
import { MotesError } from '../../index.js';
import type { Source } from '../toolkit/source.js';
import type { Geometry } from './models.js';
import { itemsOf } from './values.js';

/** The bytes of each `VertexAttributeFormat`. */
const FORMAT_BYTES = [4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4];

export function readMeshAsset(mesh: Source): Geometry {
  if (mesh.get('m_MeshCompression').number(0) > 0)
    throw new MotesError('invalid-value', 'the mesh is compressed. Turn its compression off.');
  try {
    return { ...readVertices(mesh.get('m_VertexData')), indices: readIndices(mesh) };
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new MotesError('invalid-value', "the mesh's data is cut short.", { cause });
  }
}

function bytesOf(hex: Source): DataView {
  return new DataView(Uint8Array.from(hex.text('').match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16)).buffer);
}

function readVertices(data: Source): Omit<Geometry, 'indices'> {
  const count = data.get('m_VertexCount').number(0, 0, 1e6);
  const bytes = bytesOf(data.get('_typelessdata'));
  const channels = itemsOf(data.get('m_Channels')).map((channel) => {
    const [stream, offset, format, dimension] = ['stream', 'offset', 'format', 'dimension'].map((name) =>
      channel.get(name).number(0, 0, 255),
    );
    return { stream, offset, format, end: offset + (dimension & 15) * FORMAT_BYTES[format] };
  });
  const strideOf = (stream: number) =>
    4 * Math.ceil(Math.max(0, ...channels.map((each) => (each.stream === stream ? each.end : 0))) / 4);
  // Each stream follows the last, at a multiple of 16 bytes.
  const startOf = (stream: number): number =>
    stream === 0 ? 0 : 16 * Math.ceil((startOf(stream - 1) + count * strideOf(stream - 1)) / 16);

  function read(index: number, width: number): number[] | undefined {
    const { stream = 0, offset = 0, format = 0, end = 0 } = channels[index] ?? {};
    if (end <= offset || format > 1) return undefined;
    const [start, stride] = [startOf(stream) + offset, strideOf(stream)];
    return Array.from({ length: count * width }, (_, i) => {
      const at = start + Math.floor(i / width) * stride + (i % width) * FORMAT_BYTES[format];
      return format === 0 ? bytes.getFloat32(at, true) : fromHalf(bytes.getUint16(at, true));
    });
  }

  const positions = read(0, 3)?.map((part, i) => (i % 3 === 2 ? 0 - part : part)) ?? [];
  // The tangents moved ahead of the colours and coordinates when there came to be 14 channels.
  const color = channels.length > 8 ? 3 : 2;
  return { positions, uvs: read(color + 1, 2), isColored: channels[color]?.end > channels[color]?.offset };
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

function readIndices(mesh: Source): number[] {
  const bytes = bytesOf(mesh.get('m_IndexBuffer'));
  const isWide = mesh.get('m_IndexFormat').number(0) === 1;
  return itemsOf(mesh.get('m_SubMeshes')).flatMap((part) => {
    const [first, length, base, topology] = ['firstByte', 'indexCount', 'baseVertex', 'topology'].map((name) =>
      part.get(name).number(0, 0),
    );
    const at = (i: number) =>
      base + (isWide ? bytes.getUint32(first + 4 * i, true) : bytes.getUint16(first + 2 * i, true));
    // In the mirror, each triangle winds the other way.
    return topology === 0 ? Array.from({ length }, (_, i) => at(i + [0, 1, -1][i % 3])) : [];
  });
}
