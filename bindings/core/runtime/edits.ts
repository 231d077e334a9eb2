// Live edits. Each makes a whole new definition, so that one path checks and applies them all.

import { badArgument } from '../checks/arguments.js';
import { copyJson, isObject, type JsonObject } from '../checks/json.js';
import type { EffectDefinition, EmitterDefinition } from '../definition/types.js';
import { configure } from './configure.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';
import { type EffectPlan, Planner, type Plugin } from './plan.js';
import type { WorldState } from './world-state.js';

/** Emitters that are matched by name keep their particles. */
export function replaceDefinition(effect: EffectState, definition: EffectDefinition): void {
  const { definition: copy } = checked(effect.world, definition);
  effect.world.calls.act(() => {
    if (effect.disposed) return;
    const plan = checked(effect.world, copy);
    effect.world.sleep.rouse(effect);
    configure(effect.world, [{ effect, plan, survivors: effect.namesakes(plan) }]);
  });
}

export function patchEmitter(emitter: EmitterState, patch: unknown): void {
  const changes = copyPatch(patch, `emitters[${emitter.index}]`);
  editEmitter(emitter, (old) => ({
    ...old,
    ...changes,
    ...(isObject(changes.render) && { render: { ...old.render, ...changes.render } }),
  }));
}

export function patchModule(emitter: EmitterState, index: number, patch: unknown): void {
  const { length } = emitter.plan.settings.modules;
  if (!(Number.isInteger(index) && index >= 0 && index < length))
    throw badArgument(`the index of one of the ${length} modules`, index, 'index');
  const changes = copyPatch(patch, `emitters[${emitter.index}].modules[${index}]`);
  editEmitter(emitter, (old) => ({
    ...old,
    modules: old.modules?.map((module, at) => (at === index ? { ...module, ...changes } : module)),
  }));
}

/** Effects that name the plugin take it up at once. If any of them cannot, it is not registered. */
export function registerPlugin(world: WorldState, plugin: Plugin, replace: boolean): void {
  if (!replace && world.planner.plugins.has(plugin.type)) return;
  const planner = new Planner(new Map(world.planner.plugins).set(plugin.type, plugin));
  const users = world.list.filter(({ plan }) =>
    plan.emitters.some(({ settings }) => settings.modules.some(({ type }) => type === plugin.type)),
  );
  configure(
    world,
    users.map((effect) => ({ effect, plan: planner.plan(effect.plan.definition), survivors: effect.emitters })),
  );
  world.planner = planner;
}

function editEmitter(emitter: EmitterState, edit: (old: EmitterDefinition) => EmitterDefinition): void {
  const { effect, world } = emitter;
  const planEdit = (): EffectPlan => {
    const { definition } = effect.plan;
    return checked(world, {
      ...definition,
      emitters: definition.emitters.map((old, index) => (index === emitter.index ? edit(old) : old)),
    });
  };
  // From a hook the edit waits, but its faults should not.
  if (world.calls.simulating) planEdit();
  world.calls.act(() => {
    world.sleep.rouse(effect);
    if (!emitter.disposed) configure(world, [{ effect, plan: planEdit(), survivors: effect.emitters }]);
  });
}

function checked(world: WorldState, definition: EffectDefinition): EffectPlan {
  const plan = world.planner.plan(definition);
  world.checkPrewarm(plan);
  return plan;
}

/** A key set to undefined stays in the copy, and puts its setting back to the default. */
function copyPatch(patch: unknown, path: string): JsonObject {
  if (!isObject(patch)) throw badArgument('an object of settings', patch, 'patch');
  const copy = copyJson(patch, path);
  if (isObject(patch.render)) copy.render = { ...patch.render, ...(copy.render as JsonObject) };
  return { ...patch, ...copy };
}
