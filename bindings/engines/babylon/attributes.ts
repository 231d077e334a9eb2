// The vertex attributes that a look needs, for its mesh and its shaders alike.
import { type InstanceArrays, WIDTHS } from '../../render/draw.js';
import type { Look } from '../../render/look.js';

export const CORNER = 'particleCorner';

export interface Stream {
  readonly array: keyof InstanceArrays;
  readonly width: number;
  /** They share the width equally. */
  readonly names: readonly string[];
}

export function streamsOf({ mode, textures, instanceTransforms }: Look): Stream[] {
  const stream = (array: Stream['array'], ...names: string[]) => ({ array, width: WIDTHS[array], names });
  const streams = [stream('positionSize', 'particlePositionSize'), stream('color', 'particleColor')];
  streams.push(mode === 'stretched' ? stream('velocity', 'particleVelocity') : stream('rotation', 'particleRotation'));
  if (textures.length > 0) streams.push(stream('frame', 'particleFrame'));
  if (instanceTransforms) streams.push(stream('transform', 'particleRow0', 'particleRow1', 'particleRow2'));
  return streams;
}

/** Each attribute's name, and how many numbers it has. */
export function attributesOf(look: Look): [name: string, size: number][] {
  const instanced = streamsOf(look).flatMap(({ names, width }) =>
    names.map((name): [string, number] => [name, width / names.length]),
  );
  return [[CORNER, 2], ...instanced];
}
