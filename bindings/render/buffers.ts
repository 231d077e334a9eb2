// How vertex buffers are laid out. Engines make their attributes and uploads from this, and name no stream.
import { STREAMS, type StreamArrays, type StreamName } from '../core/memory/streams.js';
import type { Look } from './look.js';

/** WebGPU's limit. A kind's geometry takes one, and each stream another. */
const MOST_BUFFERS = 8;

export interface Attribute {
  /** Its name in the shared shader functions. */
  readonly input: string;
  /** Its name in an engine. */
  readonly name: string;
  /** How many numbers it has, and how many come before it. */
  readonly size: number;
  readonly offset: number;
}

export interface BufferLayout {
  readonly type: (typeof STREAMS)[StreamName]['type'];
  /** Numbers for each vertex or instance. */
  readonly width: number;
  readonly attributes: readonly Attribute[];
}

export interface VertexBuffer extends BufferLayout {
  readonly array: Float32Array | Uint8Array;
}

/** The triangles of one instance. */
export interface Geometry extends VertexBuffer {
  readonly array: Float32Array;
  readonly indices: readonly number[];
}

export function attribute(input: string, size: number, offset = 0): Attribute {
  return { input, name: `particle_${input}`, size, offset };
}

/** A stream that is wider than an attribute is split into fours: `transform0`, `transform1` and so on. */
export function layoutOf(stream: StreamName): BufferLayout {
  const { type, width } = STREAMS[stream];
  const attributes = Array.from({ length: Math.ceil(width / 4) }, (_, i) =>
    attribute(width > 4 ? `${stream}${i}` : stream, Math.min(width - 4 * i, 4), 4 * i),
  );
  return { type, width, attributes };
}

/** A buffer for each of the look's streams. */
export function instanceBuffersOf({ streams }: Look, arrays: StreamArrays): VertexBuffer[] {
  if (streams.length >= MOST_BUFFERS) throw new RangeError(`Too many streams for one draw: ${streams.join(', ')}.`);
  return streams.map((stream) => ({ ...layoutOf(stream), array: arrays[stream] as VertexBuffer['array'] }));
}
