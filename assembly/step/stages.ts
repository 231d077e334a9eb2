// The work that is done on a range of particles, tile by tile, on whichever thread.

import { makeRoomForEvents } from '../abi/calls';
import { Column } from '../abi/columns';
import { Emitter, Recording } from '../abi/emitter';
import { TILE_PARTICLES } from '../abi/mailboxes';
import { openTile, Tile } from '../abi/tile';
import { release, spawn } from '../births/spawn';
import { collide } from '../collision/collision';
import { exposeContacts, noteApproach } from '../collision/contacts';
import { meetInLastMoments } from '../collision/last-moments';
import { meetLevelWithTile, reveal } from '../collision/level';
import { isSoleLevelGround, listNearGround, meetLevelGround } from '../collision/level-ground';
import { holdStuck } from '../collision/resolve';
import { Collision, firstCollision } from '../collision/settings';
import { noteStepStart, runAfterMove, traceDying } from '../modules/after-move';
import { runOperations } from '../modules/table';
import { markKills, recordBirths, recordDeaths, recordKills } from '../motion/events';
import { dragSpins, spin } from '../motion/kinematics';
import { noteBirthTimes } from '../motion/lived';
import { measureDrift, runMovers } from '../motion/movement';
import { holdTile, notePrevious } from '../motion/previous';
import { coast, onlyCoasts } from './coast';
import {
  integrate,
  integrateKeepingBefore,
  integrateNewborn,
  integrateOverGround,
  keepBefore,
  tidyVelocities,
} from './integrate';
import { finishMove, needsAllPaths, openMovedLate } from './late-move';
import { noteMoveTime } from './trails';

/** The bits combine, and run in this order. */
export enum Stage {
  spawn = 1,
  release = 2,
  recordBirths = 4,
  forces = 8,
  move = 16,
  moveNewborn = 32,
  /** Rotation modules alone, for births outside a step. */
  turn = 64,
  exposeContacts = 128,
  recordKills = 256,
}

/** Whether these stages write event rows, which only the calling thread may do. @inline */
export function records(emitter: Emitter, stages: u32): bool {
  if (emitter.recording === 0) return false;
  const moves = (stages & (Stage.move | Stage.moveNewborn)) !== 0 && emitter.recording !== Recording.birth;
  return moves || (stages & (Stage.recordBirths | Stage.recordKills)) !== 0;
}

export function runStages(emitter: Emitter, stages: u32, first: i32, end: i32): void {
  if (stages === (Stage.forces | Stage.move) && onlyCoasts(emitter)) coast(emitter, first, end);
  else runTiles(emitter, stages, first, end);
}

function runTiles(emitter: Emitter, stages: u32, first: i32, end: i32): void {
  for (let at = first; at < end; at += TILE_PARTICLES) {
    if (records(emitter, stages)) makeRoomForEvents(min(end - at, TILE_PARTICLES));
    const tile = openTile(emitter, at, end, (stages & (Stage.forces | Stage.move)) === 0);
    if (stages & Stage.spawn) spawn(tile);
    if (stages & Stage.release) release(tile);
    if (stages & Stage.recordBirths) recordBirths(tile);
    if (stages & (Stage.forces | Stage.moveNewborn)) push(tile);
    if (stages & (Stage.move | Stage.moveNewborn)) move(tile);
    if (stages & Stage.turn) runOperations(emitter.program.rotations, tile);
    if (stages & Stage.turn && emitter.has(Column.previous)) holdTile(tile);
    if (stages & Stage.exposeContacts) exposeContacts(tile);
    if (stages & Stage.recordKills) recordKills(tile);
  }
}

/** The end of the step for a range of particles that providers have seen, with their hits in the hit rows. */
export function settleContacts(emitter: Emitter, first: i32, end: i32, hitCount: i32): void {
  if (emitter.unmoved && needsAllPaths(emitter)) finishMove(emitter);
  let hit = 0;
  for (let at = first; at < end; ) {
    if (emitter.recording) makeRoomForEvents(min(end - at, TILE_PARTICLES));
    const tile =
      at < emitter.unmoved ? openMovedLate(emitter, at, end, hit, hitCount) : openTile(emitter, at, end, true);
    at += tile.count;
    if (emitter.recording) measureDrift(tile);
    if (emitter.recording & Recording.death) recordDeaths(tile);
    const hides = meetLevelWithTile(tile, hitCount);
    hit = collide(tile, hit, hitCount);
    if (hides) reveal(tile);
    if (emitter.program.afterMove) runAfterMove(tile);
    runOperations(emitter.program.rotations, tile);
  }
}

/** @inline */
function push(tile: Tile): void {
  const emitter = tile.emitter;
  if (emitter.has(Column.stepStart)) noteStepStart(tile);
  if (emitter.has(Column.previous)) notePrevious(tile);
  if (emitter.meetsColliders && emitter.isPushed) noteApproach(tile);
  // A ground tells a newborn that was launched at it from one that a force has only pressed on to it.
  if (keepsLaunchVelocity(tile)) keepBefore(tile, Column.velocityX);
  runOperations(emitter.program.forces, tile);
  if (emitter.program.forces && emitter.tidies) tidyVelocities(tile);
}

/** @inline */
function keepsLaunchVelocity(tile: Tile): bool {
  return tile.partial && tile.emitter.program.collisions !== null && !tile.emitter.meetsColliders;
}

/** @inline */
function move(tile: Tile): void {
  const emitter = tile.emitter;
  const program = emitter.program;
  const waits = emitter.waitsForProviders;
  const collision: Collision | null = waits ? null : firstCollision(emitter);
  const recordsDeaths = (emitter.recording & Recording.death) !== 0;
  const keepsBefore = recordsDeaths || program.collisions !== null;
  const isLevel = collision !== null && isSoleLevelGround(emitter, collision);
  let touchListEnd: usize = 0;

  if (emitter.recording & (Recording.death | Recording.life)) markKills(tile);
  if (emitter.has(Column.history)) noteMoveTime(tile);
  if (emitter.has(Column.birthTime)) noteBirthTimes(tile);
  if (tile.partial || program.movers) {
    if (keepsBefore) keepBefore(tile, Column.positionX);
    if (keepsBefore && !keepsLaunchVelocity(tile)) keepBefore(tile, Column.velocityX);
    if (program.movers) runMovers(tile);
    if (tile.partial) integrateNewborn(tile);
    else integrate(tile);
  } else if (collision && isLevel && !recordsDeaths && !emitter.meetsColliders) {
    touchListEnd = integrateOverGround(tile, collision);
  } else if (keepsBefore) {
    integrateKeepingBefore(tile);
  } else {
    integrate(tile);
  }
  if (emitter.tidies) tidyVelocities(tile);
  if (emitter.spins) {
    spin(tile, tile.source(Column.angularVelocity));
    if (program.angularDrag !== 0) dragSpins(tile, tile.column(Column.angularVelocity));
  }

  if (emitter.recording) measureDrift(tile);
  if (program.collisions) {
    if (emitter.has(Column.stuck)) holdStuck(tile);
    if (emitter.recording & (Recording.collision | Recording.death)) meetInLastMoments(tile);
  } else if (program.afterMove) {
    runAfterMove(tile);
  }

  // With providers, the rest waits for `settleContacts`; only the old that die now do not live to see it.
  if (recordsDeaths && !(waits && tile.partial)) recordDeaths(tile);
  if (waits) {
    if (emitter.recording & Recording.life && !tile.partial) traceDying(tile);
    return;
  }
  if (collision) {
    const hides = emitter.meetsColliders && meetLevelWithTile(tile, 0);
    if (isLevel) {
      if (!touchListEnd) touchListEnd = listNearGround(tile, collision);
      meetLevelGround(tile, collision, touchListEnd);
    } else {
      collide(tile, 0, 0);
    }
    if (hides) reveal(tile);
  }
  if (program.collisions && program.afterMove) runAfterMove(tile);
  runOperations(program.rotations, tile);
}
