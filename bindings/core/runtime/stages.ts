// An emitter's step, stage by stage, for when something must come between the kernels: hooks,
// providers, events, threads or timing. It mirrors `step` in assembly/step.ts.
import { Column, EmitterAt, EVENT_CAPACITY, Recording, Stage, Status } from '../memory/generated/layout.js';
import type { EmitterState } from './emitter-state.js';
import { runEmitHooks, runUpdateHooks } from './hooks.js';

export function stepInStages(emitter: EmitterState): number {
  const { storage } = emitter;
  const { address } = storage;
  const substeps = storage.kernels.countSubsteps(address);
  emitter.stepping = true;
  try {
    for (let substep = 0; substep < substeps; substep++) {
      emitter.world.profiler?.start();
      storage.kernels.begin(address, substep, substeps);
      moveTheLiving(emitter);
      giveBirth(emitter, substep, substeps);
    }
  } finally {
    emitter.stepping = false;
  }
  return storage.kernels.status(address) | Status.dropped;
}

/** Runs kernels over a range of particles, on other threads too where that pays. */
export function runKernels(emitter: EmitterState, stages: number, first: number, end: number): void {
  const { storage } = emitter;
  const { crew } = emitter.world;
  if (crew) crew.run(storage, stages, first, end);
  else storage.kernels.run(storage.address, stages, first, end);
}

/** All that happens to finished newborns before they first move. */
export function welcome(emitter: EmitterState, first: number, end: number, inStep: boolean): void {
  emitter.custom.clear(first, end);
  if (emitter.plan.emitHooks.length > 0) runEmitHooks(emitter, first, end - first, inStep);
  if (emitter.plan.linkedEvents & Recording.birth) runAndRecord(emitter, Stage.recordBirths, first, end);
}

/** The dead go before any are born, so that their room can be used in the same step. */
function moveTheLiving(emitter: EmitterState): void {
  const { count } = emitter.storage;
  const { profiler } = emitter.world;
  if (profiler || emitter.plan.updateHooks.length > 0) {
    runKernels(emitter, Stage.forces, 0, count);
    profiler?.lap('forces');
    runUpdateHooks(emitter);
    move(emitter, Stage.move, 0, count);
  } else {
    move(emitter, Stage.forces | Stage.move, 0, count);
  }
  profiler?.lap('motion');
  removeDead(emitter, 0, emitter.plan.contactColumns > 0);
}

function giveBirth(emitter: EmitterState, substep: number, substeps: number): void {
  const { storage, world } = emitter;
  const first = storage.count;
  storage.kernels.issueTickets(storage.address);
  const end = storage.count;
  if (end > first) {
    runKernels(emitter, Stage.spawn, first, end);
    world.profiler?.lap('births');
    welcome(emitter, first, end, true);
    move(emitter, Stage.moveNewborn, first, end);
  }
  world.profiler?.lap('births');

  const asksProviders = emitter.plan.contactColumns > 0;
  if (asksProviders) {
    runKernels(emitter, Stage.exposeContacts, 0, end);
    world.contactFinder.collide(emitter, substep, substeps);
    world.profiler?.lap('providers');
  }
  // An onEmit hook may have killed some of the old.
  const mayHaveKilled = end > first && emitter.plan.emitHooks.length > 0;
  if (mayHaveKilled && !asksProviders && storage.word(EmitterAt.recording) & Recording.death)
    runAndRecord(emitter, Stage.recordKills, 0, first);
  removeDead(emitter, asksProviders || mayHaveKilled ? 0 : first, false);
}

function move(emitter: EmitterState, stages: number, first: number, end: number): void {
  if (emitter.storage.word(EmitterAt.recording) & ~Recording.birth) runAndRecord(emitter, stages, first, end);
  else runKernels(emitter, stages, first, end);
}

/** An arena has rows for one tile's events, so this goes a tile at a time, on this thread. */
function runAndRecord(emitter: EmitterState, stages: number, first: number, end: number): void {
  const { storage } = emitter;
  for (let at = first; at < end; at += EVENT_CAPACITY) {
    storage.kernels.run(storage.address, stages, at, Math.min(at + EVENT_CAPACITY, end));
    emitter.log.collect();
  }
}

function removeDead(emitter: EmitterState, first: number, withContacts: boolean): void {
  const { storage, world } = emitter;
  const { kernels, address } = storage;
  const pairs = kernels.planRemoval(address, first);
  if (pairs > 0) {
    if (world.crew) world.crew.compact(storage, pairs);
    else kernels.compact(address, 0, Column.spare, pairs);
    if (withContacts) kernels.compactContacts(address, pairs);
    emitter.custom.compact(storage, pairs);
  }
  world.profiler?.lap('removal');
}
