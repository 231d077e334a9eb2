// Live edits, of a whole definition or of one emitter.

import { badArgument } from '../checks/arguments.js';
import { describe, MotesError } from '../checks/errors.js';
import { copyJson, isObject, type JsonObject, type Tally } from '../checks/json.js';
import { suggest } from '../checks/nearest.js';
import { nameOfModule } from '../definition/check-effect.js';
import type { EffectDefinition, EmitterDefinition } from '../definition/types.js';
import { type Change, configure } from './configure.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';
import { type EffectPlan, Planner, type Plugin } from './plan.js';
import { Steering, withRoomFor } from './steering.js';
import type { WorldState } from './world-state.js';

/** Emitters that are matched by name keep their particles. */
export function replaceDefinition(effect: EffectState, definition: EffectDefinition): void {
  const { world } = effect;
  const { definition: copy } = checked(world, world.planner.plan(definition));
  world.calls.act(() => {
    if (effect.disposed) return;
    const change = replan(effect, world.planner, copy);
    checked(world, change.plan);
    world.sleep.rouse(effect);
    configure(world, [change]);
  });
}

export function patchEmitter(emitter: EmitterState, patch: unknown): void {
  const tally = { depth: 2, bytes: 0 };
  const changes = copyPatch(patch, `emitters[${emitter.index}]`, tally);
  editEmitter(emitter, tally, (old) =>
    merged(old, isObject(changes.render) ? { ...changes, render: merged(old.render, changes.render) } : changes),
  );
}

export function patchModule(emitter: EmitterState, which: number | string, patch: unknown): void {
  const index = findModule(emitter, which);
  const tally = { depth: 4, bytes: 0 };
  const changes = copyPatch(patch, `emitters[${emitter.index}].modules[${index}]`, tally);
  editEmitter(emitter, tally, (old) => ({
    ...old,
    modules: old.modules?.map((module, at) => (at === index ? merged(module, changes) : module)),
  }));
}

/** Effects that name the plugin take it up at once. If any of them cannot, it is not registered. */
export function registerPlugin(world: WorldState, plugin: Plugin, replace: boolean): void {
  if (!replace && world.planner.plugins.has(plugin.type)) return;
  const planner = new Planner(new Map(world.planner.plugins).set(plugin.type, plugin), world.planner.interpolates);
  const users = world.list.filter(({ plan }) =>
    plan.emitters.some(({ settings }) => settings.modules.some(({ type }) => type === plugin.type)),
  );
  configure(
    world,
    users.map((effect) => replan(effect, planner, effect.plan.definition)),
  );
  world.planner = planner;
}

/** The effect keeps its multipliers, its headroom and, where it can, its parameters. */
function replan(effect: EffectState, planner: Planner, definition: EffectDefinition): Change {
  const bare = planner.plan(definition);
  const steering = effect.steering?.carriedTo(bare) ?? Steering.from(bare, undefined);
  const plan = withRoomFor(planner, bare, steering, effect.plan.headroom);
  return { effect, plan, steering, survivors: effect.namesakes(plan) };
}

function findModule({ plan, world }: EmitterState, which: number | string): number {
  const { modules } = plan.settings;
  if (typeof which !== 'string') {
    if (Number.isInteger(which) && which >= 0 && which < modules.length) return which;
    throw badArgument(`the index of one of the ${modules.length} modules, or its name`, which, 'index');
  }
  const names = modules.map((module) => nameOfModule(module, world.planner.plugins));
  if (names.includes(which)) return names.indexOf(which);
  const known = names.filter((name) => name !== undefined);
  const hint = known.length > 0 ? suggest(which, known) : 'Give one a "name", or use its index.';
  throw new MotesError('invalid-argument', `no module is named ${describe(which)}. ${hint}`, { path: 'index' });
}

function editEmitter(
  emitter: EmitterState,
  { bytes }: Tally,
  edit: (old: EmitterDefinition) => EmitterDefinition,
): void {
  const { effect, world } = emitter;
  const planEdit = (): EffectPlan => {
    const { index } = emitter;
    const plan = world.planner.edit(effect.plan, {
      index,
      bytes,
      definition: edit(effect.plan.definition.emitters[index]),
    });
    return checked(world, withRoomFor(world.planner, plan, effect.steering));
  };
  // From a hook the edit waits, but its faults should not.
  if (world.calls.simulating) planEdit();
  world.calls.act(() => {
    world.sleep.rouse(effect);
    if (!emitter.disposed) configure(world, [{ effect, plan: planEdit(), survivors: effect.emitters }]);
  });
}

function checked(world: WorldState, plan: EffectPlan): EffectPlan {
  world.checkPrewarm(plan);
  return plan;
}

function merged<T extends object>(old: T | undefined, changes: JsonObject): T {
  const result: JsonObject = { ...old, ...changes };
  for (const key of Object.keys(changes)) if (changes[key] === undefined) delete result[key];
  return result as T;
}

/** A key set to undefined stays in the copy, and puts its setting back to the default. */
function copyPatch(patch: unknown, path: string, tally: Tally): JsonObject {
  if (!isObject(patch)) throw badArgument('an object of settings', patch, 'patch');
  const copy = copyJson(patch, path, tally);
  if (isObject(patch.render)) copy.render = { ...patch.render, ...(copy.render as JsonObject) };
  return { ...patch, ...copy };
}
