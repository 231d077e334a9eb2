// All that can be refused comes first, so a refusal changes nothing. Listeners hear last of all.

import { MotesError } from '../checks/errors.js';
import { isSameJson } from '../checks/json.js';
import type { EffectDefinition } from '../definition/types.js';
import { NO_HEADROOM } from '../definition/widest.js';
import { COMMON_COLUMNS, type ColumnRow } from '../memory/columns.js';
import type { Segment } from '../memory/segment.js';
import { type Change, configure } from '../runtime/configure.js';
import { EffectState } from '../runtime/effect-state.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import { Placement } from '../runtime/placement.js';
import type { EffectPlan } from '../runtime/plan.js';
import { Steering, withRoomFor } from '../runtime/steering.js';
import type { WorldState } from '../runtime/world-state.js';
import { savedOptional, wordsOf } from './arrays.js';
import type { SavedEffect, SavedEmitter } from './format.js';
import { originOf, written } from './identity.js';
import { demand, parse, readSnapshot } from './read.js';

export function restoreSnapshot(world: WorldState, bytes: unknown): void {
  const { header, arrays } = readSnapshot(bytes);
  const before = world.list;
  const known = new Map(before.map(({ plan }) => [written(plan.definition).text, plan]));
  const plans = header.definitions.map(
    (text) => known.get(text) ?? world.planner.plan(parse(text) as EffectDefinition),
  );
  for (const plan of plans) world.checkPrewarm(plan, header);
  const changes: Change[] = [];
  const steered = header.effects.map((saved) => readSteering(world, saved, plans[saved.definition]));
  const effects = header.effects.map((saved, at) => match(world, saved, steered[at], changes));
  const returned = effects.filter((effect) => world.effects.get(effect.id) !== effect);
  configure(world, changes);

  const { seed, maxStep, maxElapsed, fixedStep } = header;
  world.settings = { seed, maxStep, maxElapsed, fixedStep };
  world.time = header.time;
  world.remainder = header.remainder;
  world.nextEffectId = header.nextEffectId;
  world.budget.limit = header.particleBudget;
  world.tick.hasIdled = header.hasIdled ?? false;
  world.sleep.hasLooked = header.hasLooked ?? false;
  const origin = header.origin ?? [0, 0, 0];
  const shift = origin.map((part, axis) => part - world.origin[axis]);
  world.origin.splice(0, 3, ...origin);
  // What a snapshot does not hold, such as colliders, stays where it is in the level.
  if (shift.some(Boolean)) for (const { item } of world.onShift.entries) item(shift);
  world.machine.level?.rewind();
  world.wind.splice(0, Number.POSITIVE_INFINITY, ...header.wind);
  const places = COMMON_COLUMNS.map(({ name }) => header.attributes.indexOf(name));
  for (const [at, saved] of header.effects.entries()) {
    const effect = effects[at];
    loadEffect(effect, saved);
    effect.steering = steered[at].steering ?? (effect.steering && new Steering(effect.plan));
    for (const emitter of effect.emitters) effect.steering?.applyTo(emitter);
    for (const [index, emitter] of saved.emitters.entries())
      loadEmitter(effect.emitters[index], emitter, places, arrays.get(emitter) as Int32Array[]);
    if (world.planner.interpolates) for (const { segment } of effect.emitters) segment.holdStill();
    if (saved.asleepSince !== undefined) world.sleep.fallAsleep(effect, saved.asleepSince);
    else world.sleep.setUnseen(effect, saved.unseen ?? false);
  }

  world.publishTick();
  if (returned.length === 0 && effects.length === before.length) return;
  world.effects.clear();
  for (const effect of effects) world.effects.set(effect.id, effect);
  world.effectsChanged();
  for (const effect of before) if (world.effects.get(effect.id) !== effect) effect.dispose();
  for (const effect of returned) if (!effect.disposed) world.onAdd.notify(effect.handle, world.calls, 'add');
}

function readSteering({ planner }: WorldState, saved: SavedEffect, known: EffectPlan) {
  try {
    const steering = Steering.from(known, saved.steering);
    return { steering, plan: withRoomFor(planner, planner.widen(known, saved.headroom ?? NO_HEADROOM), steering) };
  } catch (fault) {
    demand(!(fault instanceof MotesError), 'steering');
    throw fault;
  }
}

/** The effect that will take this state, living or new. If its shape must change, that is added to `changes`. */
function match(
  world: WorldState,
  saved: SavedEffect,
  { plan, steering }: Pick<Change, 'plan' | 'steering'>,
  changes: Change[],
): EffectState {
  const { id, origin, inheritScale, emitters, autoDispose, offscreen = 'simulate', maxDistance, priority = 0 } = saved;
  const terms = { autoDispose, offscreen, maxDistance, priority };
  demand(emitters.length === plan.emitters.length, 'number of emitters');
  for (const [i, { capacity, meshNumbers }] of emitters.entries()) {
    demand(capacity === (plan.emitters[i].settings.capacity ?? capacity), 'capacity');
    demand(!meshNumbers || meshNumbers === plan.emitters[i].mesh?.positions.length, 'meshNumbers');
  }

  const living = world.effects.get(id);
  const survives =
    living &&
    originOf(living) === origin &&
    JSON.stringify(living.terms) === JSON.stringify(terms) &&
    living.placement.inheritScale === inheritScale;
  const effect = survives
    ? living
    : new EffectState(world, id, plan, new Placement(inheritScale), saved.seed, terms, origin);
  const fits =
    survives &&
    written(effect.plan.definition).text === written(plan.definition).text &&
    isSameJson(effect.plan.headroom, plan.headroom) &&
    effect.emitters.every(
      ({ segment, meshPose, capacity }, i) =>
        meshPose?.vertices.length === emitters[i].meshNumbers &&
        capacity === emitters[i].capacity &&
        segment.capacity >= emitters[i].count &&
        JSON.stringify(segment.optional.custom.map(({ name }) => name)) === JSON.stringify(emitters[i].custom),
    );
  if (!fits) changes.push({ effect, plan, steering, survivors: effect.namesakes(plan), shapes: emitters });
  return effect;
}

function loadEffect(effect: EffectState, saved: SavedEffect): void {
  const { seed, time, timeScale, paused, stopped, fresh, handFed, announced, visible = true } = saved;
  const reseeded = seed !== effect.seed;
  effect.world.sleep.forget(effect);
  Object.assign(effect, { seed, time, timeScale, paused, stopped, fresh, handFed, announced, visible });
  effect.velocity = saved.velocity && Float64Array.from(saved.velocity);
  effect.placement.set(saved.matrix, saved.offset, 'matrix');
  // This replaces `settings`, which renderers take for an edit.
  if (reseeded) for (const emitter of effect.emitters) emitter.identify();
  effect.sync();
}

/** @param places - For each common column, its place among the snapshot's, or −1. */
function loadEmitter(
  { segment, effect, meshPose }: EmitterState,
  saved: SavedEmitter,
  places: number[],
  arrays: Int32Array[],
): void {
  segment.loadProgress(saved);
  segment.loadPose(arrays[0]);
  effect.placement.aim(segment, false);
  segment.cadence = saved.cadence ?? segment.plainCadence;
  segment.loadHistory(saved.history ? arrays.at(-1) : undefined);
  const vertices = arrays.at(saved.history ? -2 : -1) as Int32Array;
  meshPose?.set(new Float32Array(vertices.buffer, vertices.byteOffset, vertices.length));
  const { count } = saved;
  if (count === 0) return;

  let next = 1;
  for (const [i, row] of COMMON_COLUMNS.entries()) {
    loadCommon(segment, row, places[i] < 0 ? defaultOf(row) : arrays[1 + places[i]]);
    if (places[i] >= 0) next++;
  }
  segment.clearCustom(0, count);
  for (const name of saved.custom) expand(wordsOf(segment.optional.customByName[name], count), arrays[next++]);
  for (const column of savedOptional(segment)) {
    let at = next;
    const match = saved.optional?.find(({ name, width }) => {
      at += width;
      return name === column.name && width === column.width;
    });
    for (const [part, array] of column.arrays.entries())
      expand(wordsOf(array, count), match ? arrays[at - match.width + part] : defaultOf(column.row as ColumnRow));
  }
}

function loadCommon(segment: Segment, { id }: ColumnRow, saved: Int32Array): void {
  const words = segment.livingWords(id);
  if (!segment.varies(id) && saved.length === 1 && saved[0] === words[0]) return;
  segment.markVarying(1 << id);
  expand(words, saved);
}

function defaultOf(row: ColumnRow): Int32Array {
  return row.whole ? Int32Array.of(row.default) : wordsOf(Float32Array.of(row.default), 1);
}

function expand(to: Int32Array, from: Int32Array): void {
  if (from.length === 1) to.fill(from[0]);
  else to.set(from);
}
