// The step of an emitter whose particles only fly, and perhaps meet one level ground. It does what `runStages` would,
// but asks its questions once rather than for every tile.
import { Column, FIRST_OPTIONAL } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { openTile } from '../abi/tile';
import { isSoleLevelGround, meetLevelGround } from '../collision/level-ground';
import { firstCollision } from '../collision/settings';
import { clearMarks } from '../motion/unmarked';
import { integrate, integrateOverGround } from './integrate';

const RETRACING: u32 = (1 << (Column.previous - FIRST_OPTIONAL)) | (1 << (Column.marked - FIRST_OPTIONAL));

/** No module but `collision` has a part in its step. @inline */
export function onlyFlies(emitter: Emitter): bool {
  const program = emitter.program;
  return !(program.forces || program.movers || program.afterMove || program.rotations || emitter.spins);
}

/** @inline */
export function onlyCoasts(emitter: Emitter): bool {
  if (!onlyFlies(emitter) || emitter.recording || emitter.tidies) return false;
  if (emitter.optional && !(emitter.optional === RETRACING && emitter.retraces)) return false;
  const collision = firstCollision(emitter);
  return collision === null || isSoleLevelGround(emitter, collision);
}

export function coast(emitter: Emitter, first: i32, end: i32): void {
  const ground = firstCollision(emitter);
  if (emitter.optional && !emitter.isUnmarked) clearMarks(emitter, first, end);
  if (!ground) {
    const all = openTile(emitter, first, end, false);
    // With no working column in use, a tile can be any length.
    all.bytes = (<usize>(end - first)) << 2;
    integrate(all);
    return;
  }
  for (let at = first; at < end; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, end, false);
    meetLevelGround(tile, ground, integrateOverGround(tile, ground));
  }
}
