import { trailOf } from '../core/definition/strips.js';
import { FLIPBOOK_SIDE, playsFlipbooks } from '../core/modules/texture-sheet.js';
import type { EmitterSettings } from '../index.js';

/** The grid of each of an emitter's textures, and how many frames play through them all. */
export interface Sheet {
  readonly columns: number;
  readonly rows: number;
  readonly frames: number;
}

export function sheetOf({ render, modules }: EmitterSettings): Sheet {
  const textures = [render.texture ?? []].flat().length;
  let sheet: { columns: number; rows: number; frames?: number } = { columns: 1, rows: 1 };
  for (const module of modules) if (module.type === 'textureSheet' && module.enabled && textures > 0) sheet = module;
  const { columns, rows } = playsFlipbooks(render) ? { columns: FLIPBOOK_SIDE, rows: FLIPBOOK_SIDE } : sheet;
  return { columns, rows, frames: Math.min(sheet.frames ?? Number.POSITIVE_INFINITY, columns * rows * textures) };
}

/** Only a built-in flipbook has a grid, of which a trail shows the first cell. */
export function trailSheetOf(settings: EmitterSettings): Sheet {
  return sheetOf({ ...settings, modules: [], render: { ...settings.render, texture: trailOf(settings)?.texture } });
}
