import { boolean, list, number, optional, value } from '../checks/fields.js';
import { optionalColumn } from '../memory/columns.js';
import { Column, TextureSheet } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn, type Compiled, type Surroundings } from './descriptor.js';
import { packValue } from './parameters.js';
import { FACTOR, SHARE } from './shared-fields.js';

const CELLS = { unit: 'cells', min: 1, max: 256, integer: true, slider: [1, 16] } as const;

/** The cells along each side of a built-in flipbook. Their pictures are in render/sprites/. */
export const FLIPBOOK_SIDE = 4;
const FLIPBOOK_FRAMES = FLIPBOOK_SIDE * FLIPBOOK_SIDE;

const OVER_LIFE = [
  [0, 0],
  [1, 1],
] as const;

type Textured = { readonly texture?: string | readonly string[] };

export function isFlipbook(name: string): boolean {
  return /^builtin:(flame|fire|fireball|billow|coin)$/.test(name);
}

/** Whether every texture is a built-in flipbook, whose grid is known. */
export function playsFlipbooks({ texture = [] }: Textured): boolean {
  return texture.length > 0 && [texture].flat().every(isFlipbook);
}

export function hasMixedGrids({ render }: { readonly render: Textured }): boolean {
  return [render.texture ?? []].flat().some(isFlipbook) && !playsFlipbooks(render);
}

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
      OVER_LIFE,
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
    startInTurn: boolean(false, 'Each particle starts one frame later than the one born before it.'),
    randomRow: boolean(false, 'Each particle keeps to one row, chosen at random, and plays that alone.'),
    loop: boolean(true, 'After the last frame, start again rather than hold it.'),
    sizes: optional(
      list(number(1, '', { ...FACTOR, max: 1e6 }), [1], 'Multiplies the size: one for each texture of the list.', {
        maxItems: 256,
      }),
    ),
  },
  compile({ columns, rows, frames, progress, randomRow, sizes, ...rest }, { textures, render }) {
    const [across, down] = playsFlipbooks(render) ? [FLIPBOOK_SIDE, FLIPBOOK_SIDE] : [columns, rows];
    const cells = across * down * textures;
    const used = Math.min(frames ?? cells, cells);
    const run = randomRow ? Math.min(across, used) : used;
    const factors = sizes && Float32Array.from({ length: textures }, (_, texture) => sizes[texture] ?? 1);
    return {
      parameters: packed(TextureSheet, {
        ...rest,
        sizes: factors,
        textures,
        cells: across * down,
        runs: Math.floor(used / run),
        frames: run,
        progress: packValue(progress),
        blends: render.frameBlend,
      }),
      growth: factors && Math.max(...factors),
      columns: rest.fps === 0 ? [] : [optionalColumn(Column.birthTime)],
      writes: 'frame',
    };
  },
});

/**
 * With no sheet, built-in flipbooks play once in a particle's life, or round and round if that has no end. Of any other
 * list of textures, each particle keeps one, chosen at random.
 */
export function defaultFrames({ textures, render }: Omit<Surroundings, 'earlier'>, immortal: boolean): Compiled {
  const plays = playsFlipbooks(render);
  return {
    parameters: packed(TextureSheet, {
      sizes: undefined,
      textures,
      cells: 1,
      runs: 1,
      frames: plays ? FLIPBOOK_FRAMES * textures : textures,
      progress: packValue(plays ? OVER_LIFE : 0),
      cycles: 1,
      fps: plays && immortal ? FLIPBOOK_FRAMES : 0,
      randomStart: !plays || immortal,
      startInTurn: false,
      loop: true,
      blends: plays && render.frameBlend,
    }),
    writes: 'frame',
  };
}
