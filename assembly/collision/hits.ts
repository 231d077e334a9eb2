// What a hit does to a particle's life, and what is told of it.
import { Hold } from '../abi/batch';
import { Column } from '../abi/columns';
import { Recording } from '../abi/emitter';
import { Tile } from '../abi/tile';
import { addEvent } from '../motion/events';
import { movementAt } from '../motion/movement';
import { add, pick, splat, storeWhere } from '../simd/lanes';
import { slowSpin } from './friction';
import { Collision } from './settings';

/** For the lanes of one vector. */
export function sufferHits(tile: Tile, offset: usize, hits: v128, module: Collision): void {
  const ages = tile.column(Column.age) + offset;
  storeWhere(ages, hits, module.kill ? splat(1) : add(v128.load(ages), splat(module.lifetimeLoss)));
  if (!module.stick) return;
  storeWhere(tile.optional(Column.stuck) + offset, hits, splat(<f32>Hold.inPlace));
  slowSpin(tile, offset, pick(hits, splat(0), splat(1)));
}

/** For the particle at byte `offset`, in the world. If the hit has killed it, this is its death too. */
export function tellHit(
  tile: Tile,
  offset: usize,
  position: v128,
  velocity: v128,
  normal: v128,
  collider: i32,
  remaining: f32,
): void {
  const dies = load<f32>(tile.column(Column.age) + offset) >= 1;
  const kinds = tile.emitter.recording & (Recording.collision | (dies ? Recording.death : 0));
  if (!kinds) return;
  const row = addEvent(tile, offset, kinds, remaining);
  row.position = position;
  row.velocity = movementAt(tile, offset, velocity, true);
  row.normal = normal;
  row.collider = collider;
}
