/** What instances are made of: each stream is an array with `width` numbers of its `type` for every instance. */
export const STREAMS = {
  positionSize: { type: 'float32', width: 4 },
  color: { type: 'unorm8', width: 4 },
  rotation: { type: 'float32', width: 1 },
  frame: { type: 'float32', width: 1 },
  velocity: { type: 'float32', width: 4 },
  transform: { type: 'float32', width: 12 },
} as const;

export type StreamName = keyof typeof STREAMS;

type ArrayOfType = { float32: Float32Array; unorm8: Uint8Array };

/** The arrays of the streams that are in use, by name. */
export type StreamArrays = { [Name in StreamName]?: ArrayOfType[(typeof STREAMS)[Name]['type']] | undefined };
