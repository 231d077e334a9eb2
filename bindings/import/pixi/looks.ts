import type { EmitterDefinition, ModuleDefinition, RenderSettings } from '../../index.js';
import { curveOf } from '../toolkit/keys.js';
import { between, scaled } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { tint } from '../toolkit/tint.js';
import type { Recipe } from './recipe.js';
import type { Art } from './textures.js';
import { type Ease, flatten } from './timeline.js';

const BLENDS = { normal: undefined, add: 'additive', multiply: 'multiply', screen: 'screen' } as const;

/** In pixels, for a texture whose width is not known. */
const USUAL_WIDTH = 64;

export function looks({ alpha, color, scale }: Recipe, ease: Ease | undefined, width: number) {
  if (scale?.timeline?.keys.some(([, [value]]) => value < 0))
    scale.timeline.source.approximate('a scale below 0, which mirrors a sprite in Pixi, is taken as 0.');
  const growth = scale?.timeline ? curveOf(flatten(scale.timeline, ease)) : 1;
  const isSteady = typeof growth === 'number';
  const tinted = tint(color ? flatten(color, ease, 1) : [[0, [1, 1, 1]]], alpha ? curveOf(flatten(alpha, ease, 1)) : 1);
  const growing: ModuleDefinition[] = isSteady ? [] : [{ type: 'sizeOverLife', curve: growth }];
  return {
    size: between(scaled(scale?.factor ?? [1, 1], width * (isSteady ? growth : 1))),
    color: tinted.color,
    modules: [...growing, ...tinted.modules],
  } satisfies EmitterDefinition;
}

/** The width in pixels that a scale of 1 stands for. */
export function textureWidth(option: Source, art: Art | undefined): number {
  if (option.isGiven) return option.number(undefined, 1e-6);
  const widths = art?.clips.flatMap((clip) => clip.textures.flatMap((texture) => texture.width ?? [])) ?? [];
  if (widths.length === 0)
    option.approximate(`sizes are for a texture ${USUAL_WIDTH} pixels wide. Give the width of yours.`);
  else if (widths.some((width) => width !== widths[0]))
    art?.source.approximate(`these differ in width, and all are drawn as if ${widths[0]} pixels wide.`);
  return widths[0] ?? USUAL_WIDTH;
}

export function readBlend(source: Source | undefined): RenderSettings['blend'] | undefined {
  if (!source?.value) return undefined;
  const name = source.oneOf(Object.keys(BLENDS) as (keyof typeof BLENDS)[]);
  if (!name) source.drop(`only ${Object.keys(BLENDS).join(', ')} carry over, so blending is normal.`);
  return name && BLENDS[name];
}
