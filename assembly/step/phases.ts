// The one list of a step's phases. It works on a gang: a few emitters of one program, which stay in cache from the
// first phase to the last. JavaScript comes in between only where an emitter's `calls` say that it must.

import { admit, callOut, isGuest, lap } from '../abi/calls';
import { Column } from '../abi/columns';
import { Emitter, Recording } from '../abi/emitter';
import { Call, host, Lap } from '../abi/host';
import { rosterRow, tick } from '../abi/mailboxes';
import { bearFromSources } from '../births/emit';
import { nurse } from '../births/nursery';
import { schedule } from '../births/schedule';
import { Override } from '../births/sources';
import { exposeEvenly } from '../collision/contacts';
import { meetsMoreThanLevelGround } from '../collision/level-ground';
import { chooseRetracing } from '../motion/previous';
import { markAll } from '../motion/unmarked';
import { fill, splat } from '../simd/lanes';
import { begin, countSubsteps, statusOf } from './clock';
import { ageUnmoved, canMoveLate, foreseeEnds, moveLastFew } from './late-move';
import { moveSurvivors, planRemoval } from './removal';
import { records, runStages, Stage } from './stages';
import { endTrails, stepTrails } from './trails';

const LARGEST_GANG: i32 = 32;

/** Steps the emitters in these rows of the roster, and leaves each one's `Status` in its row. */
export function stepRoster(first: i32, end: i32): void {
  for (let row = first; row < end; ) {
    const leader = rosterRow(row).emitter;
    const limit = isGuest(leader) ? row + 1 : min(row + LARGEST_GANG, end);
    let next = row + 1;
    const shared = leader.program.shared;
    while (next < limit && rosterRow(next).emitter.program.shared === shared) next++;
    admit(leader);
    stepGang(row, next);
    row = next;
  }
}

/** Steps one emitter, and returns its `Status`. Its hooks may use the roster meanwhile. */
export function stepAlone(emitter: Emitter): i32 {
  emitter.substeps = countSubsteps(emitter);
  for (let substep = 0; substep < emitter.substeps; substep++) {
    beforeBirths(emitter, substep);
    afterBirths(emitter, substep);
  }
  return statusOf(emitter);
}

/** Births on demand, from the first `rows` source rows. */
export function emit(emitter: Emitter, rows: i32, overrides: u32): void {
  const first = emitter.count;
  markAll(emitter);
  bearFromSources(emitter, rows, overrides);
  if (emitter.count === first) return;
  if (emitter.calls & Call.emitHooks) callOut(Call.emitHooks, emitter, first, emitter.count, 0);
  if (overrides & Override.path && !emitter.meetsColliders) {
    // Children that were left along a path live through the rest of the step.
    run(emitter, announcing(emitter), first, emitter.count);
    run(emitter, Stage.moveNewborn, first, emitter.count);
    removeDead(emitter, first);
  } else {
    run(emitter, announcing(emitter) | Stage.turn, first, emitter.count);
  }
}

function stepGang(first: i32, end: i32): void {
  let substeps = 0;
  for (let row = first; row < end; row++) {
    const emitter = rosterRow(row).emitter;
    emitter.substeps = countSubsteps(emitter);
    substeps = max(substeps, emitter.substeps);
  }
  for (let substep = 0; substep < substeps; substep++) {
    for (let row = first; row < end; row++) beforeBirths(rosterRow(row).emitter, substep);
    if (end - first > 1 && !rosterRow(first).emitter.program.spawnsAlone) nurse(first, end);
    for (let row = first; row < end; row++) afterBirths(rosterRow(row).emitter, substep);
  }
  for (let row = first; row < end; row++) rosterRow(row).number = statusOf(rosterRow(row).emitter);
}

/** The dead go before any are born, so that their room can be used in the same step. */
function beforeBirths(emitter: Emitter, substep: i32): void {
  emitter.nursed = false;
  // Its gang goes on without it, and it is about to forget which its newborn are.
  if (substep >= emitter.substeps) markAll(emitter);
  emitter.firstBorn = emitter.count;
  if (substep >= emitter.substeps) return;
  begin(emitter, substep);
  if (emitter.meetsColliders) emitter.substep = substep;
  if (emitter.has(Column.previous)) chooseRetracing(emitter, meetsMoreThanLevelGround(emitter));

  if (emitter.calls & Call.updateHooks || tick().profiles) {
    run(emitter, Stage.forces, 0, emitter.count);
    lap(Lap.forces);
    if (emitter.calls & Call.updateHooks) callOut(Call.updateHooks, emitter, 0, 0, 0);
    run(emitter, Stage.move, 0, emitter.count);
    lap(Lap.motion);
  } else if (canMoveLate(emitter)) {
    ageUnmoved(emitter);
  } else {
    run(emitter, Stage.forces | Stage.move, 0, emitter.count);
  }
  removeDead(emitter, 0);

  emitter.firstBorn = emitter.count;
  if (emitter.waitsForProviders) spanOld(emitter);
  if (emitter.emitting) schedule(emitter);
  lap(Lap.births);
}

/** Providers see old and new particles together, so the old need spans too. */
function spanOld(emitter: Emitter): void {
  if (emitter.unmoved) moveLastFew(emitter);
  const spans = emitter.column(Column.spare) + ((<usize>emitter.unmoved) << 2);
  fill(spans, (<usize>(emitter.count - emitter.unmoved)) << 2, splat(emitter.seconds));
}

function afterBirths(emitter: Emitter, substep: i32): void {
  if (substep >= emitter.substeps) return;
  if (emitter.count > emitter.firstBorn || emitter.waitsForProviders) moveNewborn(emitter, substep);
  if (emitter.has(Column.history)) stepTrails(emitter);
}

/** @inline */
function moveNewborn(emitter: Emitter, substep: i32): void {
  const first = emitter.firstBorn;
  const end = emitter.count;
  const isHooked = end > first && (emitter.calls & Call.emitHooks) !== 0;
  const spawning = (emitter.nursed ? 0 : Stage.spawn) | Stage.release;
  if (emitter.calls || emitter.recording) {
    run(emitter, spawning, first, end);
    lap(Lap.births);
    if (isHooked) callOut(Call.emitHooks, emitter, first, end, 1);
    run(emitter, announcing(emitter), first, end);
    run(emitter, Stage.moveNewborn, first, end);
  } else {
    runStages(emitter, spawning | Stage.moveNewborn, first, end);
  }
  lap(Lap.births);

  // An onEmit hook may have killed some of the old.
  if (emitter.waitsForProviders) askProviders(emitter, substep);
  else if (isHooked && emitter.recording & Recording.death) run(emitter, Stage.recordKills, 0, first);
  removeDead(emitter, emitter.waitsForProviders || isHooked ? 0 : first);
}

function askProviders(emitter: Emitter, substep: i32): void {
  if (!exposeEvenly(emitter)) run(emitter, Stage.exposeContacts, 0, emitter.count);
  if (emitter.unmoved) foreseeEnds(emitter);
  callOut(Call.providers, emitter, substep, emitter.substeps, 0);
  emitter.unmoved = 0;
  lap(Lap.providers);
}

/** @inline */
function announcing(emitter: Emitter): u32 {
  return emitter.recording & Recording.birth ? Stage.recordBirths : 0;
}

/** On other threads too, where that pays. @inline */
function run(emitter: Emitter, stages: u32, first: i32, end: i32): void {
  if (stages === 0 || first === end) return;
  if (emitter.calls & Call.share && !records(emitter, stages)) host(Call.share, emitter.slot, first, end, stages);
  else runStages(emitter, stages, first, end);
}

/** @inline */
function removeDead(emitter: Emitter, first: i32): void {
  if (emitter.has(Column.history)) endTrails(emitter, first);
  const pairs = planRemoval(emitter, first);
  if (pairs) moveSurvivors(emitter, pairs);
  lap(Lap.removal);
}
