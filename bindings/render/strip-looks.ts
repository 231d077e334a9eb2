import { trailOf } from '../core/definition/strips.js';
import type { Emitter } from '../index.js';
import type { Look } from './look.js';

/** The looks of an emitter's trails and then its ribbon, where it has them. They are shaded as its `sprite` would be. */
export function stripLooksOf({ settings }: Emitter, sprite: Look): Look[] {
  const { mode, edge, blend } = settings.render;
  const trail = trailOf(settings);
  const lookOf = (strip: Look['strip'], own: Pick<Look, 'blend' | 'textures'>, spansEdge: boolean): Look => {
    const look = {
      ...sprite,
      ...own,
      key: '',
      kind: 'strip',
      strip,
      streams: ['stripPoints', 'stripColors', 'stripU', spansEdge ? 'stripAcross' : 'stripNeighbors'],
      mode: 'billboard',
      stretch: 0,
      columns: 1,
      rows: 1,
      instanceTransforms: false,
    } as const;
    return { ...look, key: JSON.stringify(look) };
  };
  const looks: Look[] = [];
  if (trail)
    looks.push(
      lookOf('trails', { blend: trail.blend ?? blend, textures: trail.texture ? [trail.texture] : [] }, false),
    );
  if (mode === 'ribbon')
    looks.push(lookOf('ribbon', { blend, textures: sprite.textures.slice(0, 1) }, edge !== undefined));
  return looks;
}
