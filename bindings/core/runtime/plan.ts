// A definition, checked and compiled once, and shared by every effect that is made from it.

import { FAIL_FAST } from '../checks/check.js';
import { copyJson, deepFreeze, isSameJson, type JsonObject } from '../checks/json.js';
import { horizonOf } from '../definition/capacity.js';
import { type CheckedEffect, checkDefinition } from '../definition/check-effect.js';
import { modelName } from '../definition/pose.js';
import { type CompiledEmitter, compileEmitter } from '../definition/program.js';
import { type CheckedEmitter, type EffectDefinition, enabledModules } from '../definition/types.js';
import { customColumn } from '../memory/columns.js';
import { Override, Recording } from '../memory/generated/layout.js';
import { roomForStreams } from '../memory/own-instances.js';
import type { Needs } from '../memory/segment.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import { forHook } from '../modules/plugin-fields.js';

/** A checked plugin, as the runtime calls it. */
export interface Plugin extends ModuleDescriptor {
  readonly attributes: readonly string[];
  update?(context: object, fields: object): void;
  onEmit?(context: object, fields: object, first: number, count: number): void;
}

export interface Hook {
  readonly plugin: Plugin;
  readonly fields: JsonObject;
}

/** A sub-emitter module. */
export interface Link {
  readonly on: Recording;
  readonly child: number;
  readonly count: number;
  readonly inheritVelocity: number;
  readonly overrides: number;
}

export interface EmitterPlan extends CompiledEmitter, Needs {
  readonly settings: CheckedEmitter;
  readonly capacity: number;
  readonly horizon: number;
  readonly updateHooks: readonly Hook[];
  readonly emitHooks: readonly Hook[];
  readonly asksProviders: boolean;
  /** It names a plugin that is not registered, whose attributes a snapshot may have brought. */
  readonly awaitsPlugins: boolean;
  readonly links: readonly Link[];
  /** The events that its links need, a bit each. */
  readonly linkedEvents: number;
  readonly layerMask: number;
}

export interface EffectPlan extends Omit<CheckedEffect, 'emitters' | 'capacities'> {
  /** A private copy, as it was given. */
  readonly definition: EffectDefinition;
  readonly emitters: readonly EmitterPlan[];
  readonly hasLinks: boolean;
  readonly asksProviders: boolean;
  /** Some emitter's births never end. */
  readonly isEndless: boolean;
  readonly prewarm: number;
}

const EVENTS = { birth: Recording.birth, collision: Recording.collision, death: Recording.death };

const MOST_RECENT = 64;

/** Plans for one set of plugins. */
export class Planner {
  readonly plugins: ReadonlyMap<string, Plugin>;
  readonly #bySource = new WeakMap<object, EffectPlan>();
  /** The latest first. Copies of a definition, as from a fetch or a spread, share its plan and so its pool. */
  readonly #recent: EffectPlan[] = [];

  constructor(plugins: ReadonlyMap<string, Plugin>) {
    this.plugins = plugins;
  }

  /** A known definition is only compared, since its owner may have changed it, which is far quicker than checking. */
  plan(source: EffectDefinition): EffectPlan {
    const known = this.#bySource.get(source);
    if (known && isSameJson(known.definition, source)) return known;
    const recent = this.#recent;
    const index = recent.findIndex(({ definition }) => isSameJson(definition, source));
    const plan = index < 0 ? this.#compile(copyJson(source)) : recent.splice(index, 1)[0];
    recent.unshift(plan);
    if (recent.length > MOST_RECENT) recent.pop();
    this.#bySource.set(source, plan);
    return plan;
  }

  #compile(definition: EffectDefinition): EffectPlan {
    const checked = checkDefinition(definition, this.plugins, FAIL_FAST.report) as CheckedEffect;
    const emitters = checked.emitters.map((_, index) => this.#planEmitter(checked, index));
    return {
      ...checked,
      definition,
      emitters,
      hasLinks: emitters.some(({ links }) => links.length > 0),
      asksProviders: emitters.some(({ asksProviders }) => asksProviders),
      isEndless: emitters.some(({ isEndless }) => isEndless),
      prewarm: Math.max(0, ...checked.emitters.map((settings) => (settings.enabled ? settings.prewarm : 0))),
    };
  }

  #planEmitter(effect: CheckedEffect, index: number): EmitterPlan {
    const settings = deepFreeze(effect.emitters[index]);
    const hooks: Hook[] = [];
    const attributes = new Set<string>();
    for (const entry of settings.modules) {
      const plugin = this.plugins.get(entry.type);
      if (!plugin) continue;
      for (const name of plugin.attributes) attributes.add(name);
      const fields = Object.entries(plugin.fields).map(([name, field]) => [
        name,
        forHook(field, (entry as JsonObject)[name]),
      ]);
      if (entry.enabled) hooks.push({ plugin, fields: Object.freeze(Object.fromEntries(fields)) });
    }
    const links = enabledModules(settings, 'subEmitter').map(
      ({ on, emitter, count, inheritVelocity, inheritColor, alignToNormal }) => ({
        on: EVENTS[on],
        child: effect.emitters.findIndex(({ name }) => name === emitter),
        count,
        inheritVelocity,
        overrides:
          Override.origin |
          (inheritColor ? Override.color : 0) |
          (alignToNormal && on === 'collision' ? Override.align : 0),
      }),
    );
    const asking = enabledModules(settings, 'collision').find((module) => module.providers);
    const capacity = effect.capacities[index];
    const compiled = compileEmitter(settings, effect.dimensions === 2);
    return {
      ...compiled,
      columns: [
        ...compiled.columns,
        ...roomForStreams(compiled.poseStreams, modelName(settings.render) !== undefined, capacity),
        ...[...attributes].map(customColumn),
      ],
      settings,
      capacity,
      horizon: horizonOf(settings, capacity),
      asksProviders: asking !== undefined,
      layerMask: (asking?.layerMask ?? 0) >>> 0,
      updateHooks: hooks.filter(({ plugin }) => plugin.update),
      emitHooks: hooks.filter(({ plugin }) => plugin.onEmit),
      awaitsPlugins: settings.modules.some(({ type }) => type.includes('.') && !this.plugins.has(type)),
      links,
      linkedEvents: links.reduce((events, link) => events | link.on, 0),
    };
  }
}
