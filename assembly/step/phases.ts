// One step of one emitter. `step` does it all; the bindings call the stages themselves when hooks,
// providers, events or threads have to come in between. Both ways give the same bits.

import { Column } from '../abi/columns';
import { Emitter, Recording, Status } from '../abi/emitter';
import { openTile, Tile } from '../abi/tile';
import { TILE_PARTICLES, tick } from '../abi/workspace';
import { isScheduled, schedule } from '../births/schedule';
import { spawn } from '../births/spawn';
import { Collision, collide, firstCollision } from '../collision/collision';
import { exposeContacts, noteApproach } from '../collision/contacts';
import { isSoleLevelGround, listNearGround, meetLevelGround } from '../collision/level-ground';
import { runOperations } from '../modules/table';
import { recordBirths, recordDeaths, recordKills } from '../motion/events';
import { fromWorldAxes, place, travel } from '../motion/placement';
import { fillInstances } from '../output/instances';
import { fill, splat } from '../simd/lanes';
import { exp2 } from '../simd/math';
import {
  integrate,
  integrateKeepingTrail,
  integrateNewborn,
  integrateOverGround,
  isTimeToTidy,
  spin,
  tidyVelocities,
} from './integrate';
import { removeDead } from './removal';

/** The work that `run` does on a range of particles. The bits combine, and run in this order, tile by tile. */
export enum Stage {
  spawn = 1,
  recordBirths = 2,
  forces = 4,
  move = 8,
  moveNewborn = 16,
  /** Rotation modules alone, for births outside a step. */
  turn = 32,
  exposeContacts = 64,
  recordKills = 128,
  instances = 256,
  rankedInstances = 512,
}

/** The motion kernels take a longer step as this long, which keeps every product finite. */
const LONGEST_STEP: f64 = 1e9;

/** The most that a time scale subdivides one step. */
const MOST_SUBSTEPS: f64 = 1024;

export function step(emitter: Emitter): u32 {
  const dropped = emitter.dropped;
  const substeps = countSubsteps(emitter);
  for (let substep = 0; substep < substeps; substep++) {
    begin(emitter, substep, substeps);
    if (emitter.count) {
      run(emitter, Stage.forces | Stage.move, 0, emitter.count);
      removeDead(emitter, 0);
    }
    issueTickets(emitter);
    if (emitter.count > emitter.firstBorn) {
      run(emitter, Stage.spawn | Stage.moveNewborn, emitter.firstBorn, emitter.count);
      removeDead(emitter, emitter.firstBorn);
    }
  }
  return status(emitter) | (emitter.dropped !== dropped ? Status.dropped : 0);
}

export function status(emitter: Emitter): u32 {
  return emitter.count > 0 || isScheduled(emitter) ? Status.busy : 0;
}

/** A frozen emitter takes no steps, but keeps up with its effect so that it resumes without a streak. */
export function countSubsteps(emitter: Emitter): i32 {
  const dt = scaledStep(emitter);
  if (!(dt > 0)) {
    if (emitter.pending) place(emitter, true);
    return 0;
  }
  if (emitter.timeScale <= 1) return 1;
  return <i32>min(max<f64>(ceil(dt / max(tick().maxStep, tick().dt) - 1e-9), 1), MOST_SUBSTEPS);
}

/** @inline */
function scaledStep(emitter: Emitter): f64 {
  return min<f64>(tick().dt * emitter.timeScale, 1e15);
}

export function begin(emitter: Emitter, substep: i32, substeps: i32): void {
  const program = emitter.program;
  emitter.dt = scaledStep(emitter) / substeps;
  emitter.time += emitter.dt;
  emitter.seconds = max<f32>(<f32>min(emitter.dt, LONGEST_STEP), 1e-30);
  if (emitter.pending) {
    travel(emitter, <f32>(1 / (tick().stepsLeft * substeps - substep)));
  } else {
    emitter.moving = false;
    emitter.velocity = splat(0);
  }
  emitter.tidies = isTimeToTidy(emitter);
  emitter.decay = program.drag === 0 ? splat(1) : exp2(splat(-program.drag * emitter.seconds));
  emitter.acceleration = fromWorldAxes(emitter, program.acceleration);
  emitter.wind = program.followsWind ? fromWorldAxes(emitter, tick().wind) : splat(0);
}

export function issueTickets(emitter: Emitter): void {
  emitter.firstBorn = emitter.count;
  // Providers see old and new particles together, so the old need spans too.
  if (emitter.contacts) fill(emitter.column(Column.spare), (<usize>emitter.count) << 2, splat(emitter.seconds));
  if (emitter.emitting) schedule(emitter);
}

export function run(emitter: Emitter, stages: u32, first: i32, end: i32): void {
  if (stages >= <u32>Stage.instances) {
    fillInstances(emitter, first, end, stages === Stage.rankedInstances);
    return;
  }
  for (let at = first; at < end; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, end, (stages & (Stage.forces | Stage.move)) === 0);
    if (stages & Stage.spawn) spawn(tile);
    if (stages & Stage.recordBirths) recordBirths(tile);
    if (stages & Stage.forces) push(tile);
    if (stages & (Stage.move | Stage.moveNewborn)) move(tile);
    if (stages & Stage.turn) runOperations(emitter.program.rotations, tile);
    if (stages & Stage.exposeContacts) exposeContacts(tile);
    if (stages & Stage.recordKills) recordKills(tile);
  }
}

/** The end of the step for a range of particles that providers have seen, with their hits in the hit rows. */
export function settleContacts(emitter: Emitter, first: i32, end: i32, hitCount: i32): void {
  let hit = 0;
  for (let at = first; at < end; at += TILE_PARTICLES) {
    const tile = openTile(emitter, at, end, true);
    if (emitter.recording & Recording.death) recordDeaths(tile);
    hit = collide(tile, hit, hitCount);
    runOperations(emitter.program.rotations, tile);
  }
}

function push(tile: Tile): void {
  const emitter = tile.emitter;
  if (emitter.contacts && emitter.isPushed) noteApproach(tile);
  runOperations(emitter.program.forces, tile);
  if (emitter.program.forces && emitter.tidies) tidyVelocities(tile);
}

function move(tile: Tile): void {
  const emitter = tile.emitter;
  const program = emitter.program;
  const collision: Collision | null = emitter.contacts ? null : firstCollision(emitter);
  const recordsDeaths = (emitter.recording & Recording.death) !== 0;
  const keepsTrail = recordsDeaths || program.collisions !== null;
  const isLevel = collision !== null && isSoleLevelGround(emitter, collision);
  let touchListEnd: usize = 0;

  if (tile.partial) {
    if (emitter.contacts && emitter.isPushed) noteApproach(tile);
    integrateNewborn(tile, keepsTrail);
  } else if (collision && isLevel && !recordsDeaths) {
    touchListEnd = integrateOverGround(tile, collision);
  } else if (keepsTrail) {
    integrateKeepingTrail(tile);
  } else {
    integrate(tile);
  }
  if (emitter.tidies) tidyVelocities(tile);
  if (emitter.spins) spin(tile, tile.source(Column.angularVelocity));

  // With providers, the rest waits for `settleContacts`; only the old that die now do not live to see it.
  if (recordsDeaths && !(emitter.contacts && tile.partial)) recordDeaths(tile);
  if (emitter.contacts) return;
  if (collision && isLevel)
    meetLevelGround(tile, collision, touchListEnd ? touchListEnd : listNearGround(tile, collision));
  else if (collision) collide(tile, 0, 0);
  runOperations(program.rotations, tile);
}
