import { boolean, number, optional, value } from '../checks/fields.js';
import { TextureSheet } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn, type Compiled } from './descriptor.js';
import { packValue } from './parameters.js';
import { SHARE } from './shared-fields.js';

const CELLS = { unit: 'cells', min: 1, max: 256, integer: true, slider: [1, 16] } as const;

export const textureSheet = builtIn({
  type: 'textureSheet',
  stage: 'appearance',
  description:
    'Plays a flipbook: the cells of a texture, row by row from the top left, then those of the next texture in the list.',
  fields: {
    columns: number(1, 'Cells across each texture.', CELLS),
    rows: number(1, 'Cells down each texture.', CELLS),
    frames: optional(
      number(1, 'How many cells to use, when not all of them.', { ...CELLS, max: 65536, slider: [1, 64] }),
    ),
    progress: value(
      [
        [0, 0],
        [1, 1],
      ],
      'How far through the frames a particle is, by age. 0 with randomStart holds a random frame.',
      SHARE,
    ),
    cycles: number(1, 'How many times the frames play as progress goes from 0 to 1.', {
      unit: '×',
      min: 0,
      max: 1e6,
      slider: [0, 8],
    }),
    fps: number(0, 'Above 0, frames play at this rate from birth instead of by progress.', {
      unit: 'frames/s',
      min: 0,
      max: 1e6,
      slider: [0, 60],
    }),
    randomStart: boolean(false, 'Each particle starts on a frame of its own.'),
    loop: boolean(true, 'After the last frame, start again rather than hold it.'),
  },
  compile({ columns, rows, frames, progress, ...rest }, { textures }) {
    const cells = columns * rows * textures;
    return {
      parameters: packed(TextureSheet, {
        ...rest,
        frames: Math.min(frames ?? cells, cells),
        progress: packValue(progress),
      }),
      writes: 'frame',
    };
  },
});

/** With a list of textures and no sheet, each particle keeps one of them, chosen at random. */
export function randomFrame(frames: number): Compiled {
  return {
    parameters: packed(TextureSheet, {
      frames,
      progress: packValue(0),
      cycles: 1,
      fps: 0,
      randomStart: true,
      loop: true,
    }),
    writes: 'frame',
  };
}
