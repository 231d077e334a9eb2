import type { StreamName } from '../core/memory/streams.js';
import type { Emitter, RenderSettings } from '../index.js';
import { type Shading, shadingOf } from './shading.js';
import { type Shape, type ShapeOptions, shaped } from './shape.js';
import { sheetOf } from './sheet.js';

/** The most textures that one draw samples. A longer list takes a draw for each such page. */
export const TEXTURES_PER_DRAW = 8;

/** All that decides an engine's material. Emitters with the same look can share a draw. */
export interface Look {
  /** Equal for equal looks. */
  readonly key: string;
  /** What an instance is. Each kind has its geometry and its placement in `shaders/`, but a model is the engine's own mesh. */
  readonly kind: 'solid' | 'model' | 'sprite' | 'strip';
  /**
   * What a draw of strips shows.
   *
   * Strips are in the world. An instance holds four points in a row. Draw the link after each of the first three,
   * unless that point's `stripU` is 1.
   */
  readonly strip?: 'trails' | 'ribbon';
  /** The streams that it reads. Each is a vertex buffer, and beside the geometry's, WebGPU has room for seven. */
  readonly streams: readonly StreamName[];
  /** As in `render`. */
  readonly blend: RenderSettings['blend'];
  /** A flat sprite lies in the XZ plane or, in a two-dimensional effect, in XY. */
  readonly mode: 'billboard' | 'stretched' | 'flatXZ' | 'flatXY' | 'upright' | 'oriented';
  /** Seconds of travel that a sprite is longer by. 0 unless stretched. */
  readonly stretch: number;
  /** Names or URLs, `TEXTURES_PER_DRAW` at most. With none, a soft disc. */
  readonly textures: readonly string[];
  /** The columns of cells in each texture. */
  readonly columns: number;
  /** The rows of cells in each texture. */
  readonly rows: number;
  /** The frame of the first texture's first cell. Instances with frames outside the textures are left to another draw. */
  readonly firstFrame: number;
  /** Each instance has a transform of its own: this draws local-space emitters of many effects. */
  readonly instanceTransforms: boolean;
  /** The `render` settings that colour it. */
  readonly shading: Shading;
  /** The `render` settings that give it its shape. */
  readonly shape: Shape;
}

/** One look for each page of the emitter's textures: nearly always, just one. */
export function looksOf(emitter: Emitter, batched: boolean, options?: ShapeOptions): Look[] {
  const { render, space } = emitter.settings;
  const { mode } = render;
  const textures = [render.texture ?? []].flat().filter((name, _, all) => name !== '' || all.length > 1);
  const { columns, rows, frames } = sheetOf(emitter.settings);
  const flat = emitter.effect.dimensions === 2 ? 'flatXY' : 'flatXZ';
  const instanceTransforms = batched && space === 'local';
  const streams: StreamName[] = ['positionSize', 'color', render.mode === 'stretched' ? 'velocity' : 'rotation'];
  if (textures.length > 0) streams.push('frame');
  if (instanceTransforms) streams.push('transform');

  return Array.from({ length: Math.max(Math.ceil(textures.length / TEXTURES_PER_DRAW), 1) }, (_, page) => {
    const first = page * TEXTURES_PER_DRAW;
    const look = {
      kind: 'sprite',
      streams,
      blend: render.blend,
      mode: mode === 'flat' ? flat : mode === 'mesh' || mode === 'ribbon' || mode === 'none' ? 'oriented' : mode,
      stretch: render.mode === 'stretched' ? render.stretch : 0,
      textures: textures.slice(first, first + TEXTURES_PER_DRAW),
      columns,
      rows,
      firstFrame: first * columns * rows,
      instanceTransforms,
      shading: shadingOf(emitter.settings, frames),
    } as const;
    const whole = shaped(look, emitter, options);
    return { key: JSON.stringify(whole), ...whole };
  });
}
