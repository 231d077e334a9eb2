import type { ModuleDefinition, RenderSettings } from '../../index.js';
import { curveOf } from '../toolkit/keys.js';
import { between, scaled } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { tint } from '../toolkit/tint.js';
import type { Recipe } from './recipe.js';
import { type Ease, flatten } from './timeline.js';

const BLENDS = { normal: undefined, add: 'additive', multiply: 'multiply', screen: 'screen' } as const;

export function looks({ alpha, color, scale }: Recipe, ease: Ease | undefined) {
  if (scale?.timeline?.keys.some(([, [value]]) => value < 0))
    scale.timeline.source.approximate('a scale below 0, which mirrors a sprite in Pixi, is taken as 0.');
  const growth = scale?.timeline ? curveOf(flatten(scale.timeline, ease)) : 1;
  const isSteady = typeof growth === 'number';
  const tinted = tint(color ? flatten(color, ease, 1) : [[0, [1, 1, 1]]], alpha ? curveOf(flatten(alpha, ease, 1)) : 1);
  const growing: ModuleDefinition[] = isSteady ? [] : [{ type: 'sizeOverLife', curve: growth }];
  return {
    sizeFor: (width: number) => between(scaled(scale?.factor ?? [1, 1], width * (isSteady ? growth : 1))),
    color: tinted.color,
    modules: [...growing, ...tinted.modules],
  };
}

export function readBlend(source: Source | undefined): RenderSettings['blend'] | undefined {
  if (!source?.value) return undefined;
  const name = source.oneOf(Object.keys(BLENDS) as (keyof typeof BLENDS)[]);
  if (!name) source.drop(`only ${Object.keys(BLENDS).join(', ')} carry over, so blending is normal.`);
  return name && BLENDS[name];
}
