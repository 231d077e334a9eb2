import { StreamTable, StripStreamTable } from './generated/layout.js';

/** What instances are made of: each stream is an array with `width` numbers of its `type` for every instance. */
export const STREAMS = { ...StreamTable, ...StripStreamTable };

/** The name of one of the {@link STREAMS}. */
export type StreamName = keyof typeof STREAMS;

type ArrayOfType = { float32: Float32Array; unorm8: Uint8Array };

/** The arrays of the streams that are in use, by name. */
export type StreamArrays = { [Name in StreamName]?: ArrayOfType[(typeof STREAMS)[Name]['type']] | undefined };

/** The streams that every draw has, and that every emitter keeps room for. The widest comes first. */
export const COMMON_STREAMS = ['positionSize', 'color', 'rotation', 'frame'] as const;

/** What an engine needs to instance a mesh of its own. */
export const MODEL_STREAMS = ['matrix', 'linearColor', 'color'] as const;

/** For one instance. */
export function bytesOf(name: StreamName): number {
  const { type, width } = STREAMS[name];
  return type === 'float32' ? 4 * width : width;
}

export function bytesOfAll(names: readonly StreamName[]): number {
  return names.reduce((sum, name) => sum + bytesOf(name), 0);
}
