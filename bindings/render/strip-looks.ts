import { trailOf } from '../core/definition/strips.js';
import type { Emitter } from '../index.js';
import type { Look } from './look.js';
import { trailSheetOf } from './sheet.js';

/** The looks of an emitter's trails and then its ribbon, where it has them. They are shaded as its `sprite` would be. */
export function stripLooksOf({ settings }: Emitter, sprite: Look): Look[] {
  const { mode, edge, blend } = settings.render;
  const trail = trailOf(settings);
  const lookOf = (
    strip: Look['strip'],
    own: Pick<Look, 'blend' | 'textures'> & Partial<Look>,
    spansEdge: boolean,
  ): Look => {
    const look = {
      ...sprite,
      ...own,
      key: '',
      kind: 'strip',
      strip,
      streams: ['stripPoints', 'stripColors', 'stripU', spansEdge ? 'stripAcross' : 'stripNeighbors'],
      mode: 'billboard',
      stretch: 0,
      instanceTransforms: false,
      shape: { pivot: [0, 0, 0], stretchLength: 1, followsAspect: false, mesh: undefined },
    } as const;
    return { ...look, key: JSON.stringify(look) };
  };
  const looks: Look[] = [];
  if (trail) {
    const { columns, rows } = trailSheetOf(settings);
    const textures = trail.texture ? [trail.texture] : [];
    looks.push(lookOf('trails', { blend: trail.blend ?? blend, textures, columns, rows }, false));
  }
  if (mode === 'ribbon')
    looks.push(lookOf('ribbon', { blend, textures: sprite.textures.slice(0, 1) }, edge !== undefined));
  return looks;
}
