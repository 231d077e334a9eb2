// All that can be refused comes first, so a refusal changes nothing. Listeners hear last of all.
import type { EffectDefinition } from '../definition/types.js';
import { type Change, configure } from '../runtime/configure.js';
import { EffectState } from '../runtime/effect-state.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import { Placement } from '../runtime/placement.js';
import type { EffectPlan } from '../runtime/plan.js';
import type { WorldState } from '../runtime/world-state.js';
import { customWords, livingWords } from './arrays.js';
import { ATTRIBUTES, CLOCKS, COUNTERS, type Header, POSE, type SavedEffect, type SavedEmitter } from './format.js';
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
  const effects = header.effects.map((saved) => match(world, saved, plans[saved.definition], changes));
  const returned = effects.filter((effect) => world.effects.get(effect.id) !== effect);
  configure(world, changes);

  const { seed, maxStep, maxElapsed, fixedStep } = header;
  world.settings = { seed, maxStep, maxElapsed, fixedStep };
  world.time = header.time;
  world.remainder = header.remainder;
  world.nextEffectId = header.nextEffectId;
  world.wind.splice(0, Number.POSITIVE_INFINITY, ...header.wind);
  for (const [at, saved] of header.effects.entries()) {
    loadEffect(effects[at], saved);
    for (const [index, emitter] of saved.emitters.entries())
      loadEmitter(effects[at].emitters[index], emitter, header.attributes, arrays.get(emitter) as Int32Array[]);
  }

  if (returned.length === 0 && effects.length === before.length) return;
  world.effects.clear();
  for (const effect of effects) world.effects.set(effect.id, effect);
  world.effectsChanged();
  for (const effect of before) if (world.effects.get(effect.id) !== effect) effect.dispose();
  for (const effect of returned) if (!effect.disposed) world.onAdd.notify(effect.handle, world.calls, 'add');
}

/** The effect that will take this state, living or new. If its shape must change, that is added to `changes`. */
function match(world: WorldState, saved: SavedEffect, plan: EffectPlan, changes: Change[]): EffectState {
  const { id, origin, inheritScale, autoDispose, emitters } = saved;
  demand(emitters.length === plan.emitters.length, 'number of emitters');
  for (const [i, { capacity }] of emitters.entries())
    demand(capacity === (plan.emitters[i].settings.capacity ?? capacity), 'capacity');

  const living = world.effects.get(id);
  const survives =
    living &&
    originOf(living) === origin &&
    living.autoDispose === autoDispose &&
    living.placement.inheritScale === inheritScale;
  const effect = survives
    ? living
    : new EffectState(world, id, plan, new Placement(inheritScale), saved.seed, autoDispose, origin);
  const fits =
    survives &&
    written(effect.plan.definition).text === written(plan.definition).text &&
    effect.emitters.every(
      ({ storage, custom }, i) =>
        storage.capacity === emitters[i].capacity &&
        JSON.stringify(custom.names) === JSON.stringify(emitters[i].custom),
    );
  if (!fits) changes.push({ effect, plan, survivors: effect.namesakes(plan), shapes: emitters });
  return effect;
}

function loadEffect(effect: EffectState, saved: SavedEffect): void {
  const { seed, time, timeScale, paused, stopped, fresh, handFed, announced } = saved;
  const reseeded = seed !== effect.seed;
  Object.assign(effect, { seed, time, timeScale, paused, stopped, fresh, handFed, announced });
  effect.placement.set(saved.matrix, saved.offset, 'matrix');
  // A full sync replaces `settings`, which renderers take for an edit.
  if (reseeded) for (const emitter of effect.emitters) emitter.sync();
  else effect.syncControls();
}

function loadEmitter(
  { storage, custom, effect }: EmitterState,
  saved: SavedEmitter,
  attributes: Header['attributes'],
  [pose, ...arrays]: Int32Array[],
): void {
  for (const [name, at] of COUNTERS) storage.setWord(at, saved[name]);
  for (const [name, at] of CLOCKS) storage.setDouble(at, saved[name]);
  for (let i = 0; i < POSE.length; i++) storage.setWord(POSE[i], pose[i]);
  storage.kernels.settle(storage.address);
  effect.placement.aim(storage, false);
  if (saved.count === 0) return;

  for (const [i, name] of attributes.entries()) {
    const column = ATTRIBUTES[name];
    const words = livingWords(storage, column);
    if (!storage.varies(column) && arrays[i].length === 1 && arrays[i][0] === words[0]) continue;
    storage.markVarying(1 << column);
    expand(words, arrays[i]);
  }
  custom.clear(0, saved.count);
  for (const [i, name] of saved.custom.entries())
    expand(customWords(custom.byName[name], saved.count), arrays[attributes.length + i]);
}

function expand(to: Int32Array, from: Int32Array): void {
  if (from.length === 1) to.fill(from[0]);
  else to.set(from);
}
