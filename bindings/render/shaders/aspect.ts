// The uniforms of `render.aspect`: each texture's cells' height over their width, four textures to a uniform.
import type { Look } from '../look.js';

/** A texture's height over its width. NaN, or anything not above 0, until that is known. */
export type AspectOf = (texture: number) => number;

export function followsAspect({ kind, shape }: Look): boolean {
  return kind === 'sprite' && shape.followsAspect;
}

function cellAspect({ columns, rows }: Look, aspectOf: AspectOf, texture: number): number {
  const aspect = (aspectOf(texture) * columns) / rows;
  return aspect > 0 && aspect < Number.POSITIVE_INFINITY ? aspect : 1;
}

export function aspectFollowers(look: Look, aspectOf: AspectOf): Record<string, (value: number[]) => void> {
  if (!followsAspect(look)) return {};
  const from = (first: number) => (value: number[]) => {
    for (let i = first; i < first + 4 && i < look.textures.length; i++)
      value[i - first] = cellAspect(look, aspectOf, i);
  };
  return { aspects: from(0), moreAspects: from(4) };
}

/** A drawable's `oversize`. */
export function tallestCell(look: Look, aspectOf: AspectOf): number {
  let tallest = 1;
  for (let i = 0; followsAspect(look) && i < look.textures.length; i++)
    tallest = Math.max(tallest, cellAspect(look, aspectOf, i));
  return tallest;
}

/** An expression, given the `index` of the instance's texture. `vec4` is that type's name. */
export function aspectAt(vec4: string): string {
  const chosen = (lanes: string) => `step(abs(${vec4}(${lanes}) - index), ${vec4}(0.5))`;
  return `dot(aspects, ${chosen('0.0, 1.0, 2.0, 3.0')}) + dot(moreAspects, ${chosen('4.0, 5.0, 6.0, 7.0')})`;
}
