// A definition, checked and compiled once, and shared by every effect that is made from it.

import { FAIL_FAST } from '../checks/check.js';
import { copyJson, deepFreeze, isSameJson, type JsonObject } from '../checks/json.js';
import { MAX_JSON_BYTES } from '../checks/limits.js';
import { fitsOutline, type Outline, outlineOf } from '../checks/outline.js';
import { deriveCapacities, horizonOf } from '../definition/capacity.js';
import {
  type CheckedEffect,
  checkDefinition,
  type EmitterForms,
  type KnownModules,
  recheckEmitter,
} from '../definition/check-effect.js';
import { Term } from '../definition/params.js';
import { modelName } from '../definition/pose.js';
import { type CompiledEmitter, compileEmitter } from '../definition/program.js';
import { type EffectDefinition, type EmitterDefinition, enabledModules } from '../definition/types.js';
import { type Headroom, leavesByDistance, NO_HEADROOM, widestOf } from '../definition/widest.js';
import { mix } from '../math/hash.js';
import { customColumn } from '../memory/columns.js';
import { Override, Recording } from '../memory/generated/layout.js';
import type { Triangles } from '../memory/mesh-pose.js';
import { roomForStreams } from '../memory/own-instances.js';
import type { Needs } from '../memory/segment.js';
import type { ChildOrder } from '../memory/sources.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import { forHook } from '../modules/plugin-fields.js';
import { previousColumns } from './interpolation.js';
import { type Route, routesOf } from './routes.js';

/** A checked plugin, as the runtime calls it. */
export interface Plugin extends ModuleDescriptor {
  readonly attributes: readonly string[];
  update?(context: object, fields: object): void;
  onEmit?(context: object, fields: object, first: number, count: number): void;
}

export interface Hook {
  readonly plugin: Plugin;
  /** Shared by all effects, so those that are `bound` are brought up to date before each call. */
  readonly fields: JsonObject;
  readonly bound: readonly { readonly name: string; readonly term: Term }[];
}

/** A sub-emitter module. */
export interface Link extends ChildOrder {
  readonly child: number;
  readonly overrides: number;
}

export interface EmitterPlan extends CompiledEmitter, Needs, EmitterForms {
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
  /** Its first mesh shape, whose vertices can be moved. */
  readonly mesh: Triangles | undefined;
}

export interface EffectPlan extends CheckedEffect {
  /** A private copy, as it was given. */
  readonly definition: EffectDefinition;
  readonly emitters: readonly EmitterPlan[];
  readonly hasLinks: boolean;
  readonly asksProviders: boolean;
  /** Some emitter's births never end. */
  readonly isEndless: boolean;
  readonly prewarm: number;
  /** What its capacities and horizons allow for. */
  readonly headroom: Headroom;
  /** The most that `rateScale` and `speedScale` may be within that. */
  readonly rateCeiling: number;
  readonly speedCeiling: number;
  /** By the parameter's index. */
  readonly routes: readonly Route[];
  /** The same definition with other headrooms, by their text. */
  readonly variants: Map<string, EffectPlan>;
  /** At least the size of its definition. */
  readonly bytes: number;
}

/** One emitter's new definition, which shares all that has not changed with the old. */
export interface Edit {
  readonly index: number;
  readonly definition: EmitterDefinition;
  /** At least what it adds. */
  readonly bytes: number;
}

interface Compiled {
  readonly plan: EffectPlan;
  readonly outline: Outline;
}

const EVENTS = { birth: Recording.birth, collision: Recording.collision, death: Recording.death, life: Recording.life };

const MOST_RECENT = 64;
const MOST_RECENT_EDITS = 8;

/** Plans for one set of plugins. */
export class Planner {
  readonly plugins: ReadonlyMap<string, Plugin>;
  readonly interpolates: boolean;
  readonly #bySource = new WeakMap<object, Compiled>();
  /** The latest first. Copies of a definition, as from a fetch or a spread, share its plan and so its pool. */
  readonly #recent: Compiled[] = [];
  /** So that effects which are given the same edit go on sharing a pool. */
  readonly #recentEdits: { from: EffectPlan; edit: Edit; plan: EffectPlan }[] = [];
  readonly #knownModules: KnownModules = new WeakMap();

  constructor(plugins: ReadonlyMap<string, Plugin>, interpolates: boolean) {
    this.interpolates = interpolates;
    this.plugins = plugins;
  }

  /** A known definition is only compared, since its owner may have changed it, which is far quicker than checking. */
  plan(source: EffectDefinition): EffectPlan {
    const known = this.#bySource.get(source);
    if (known && fitsOutline(known.outline, source)) return known.plan;
    const recent = this.#recent;
    const index = recent.findIndex(({ outline }) => fitsOutline(outline, source));
    const compiled = index < 0 ? this.#compile(source) : recent.splice(index, 1)[0];
    recent.unshift(compiled);
    if (recent.length > MOST_RECENT) recent.pop();
    this.#bySource.set(source, compiled);
    return compiled.plan;
  }

  /** Checks and compiles the edited emitter alone. The others keep their plans, and so their pools. */
  edit(from: EffectPlan, edit: Edit): EffectPlan {
    const { index } = edit;
    const recent = this.#recentEdits;
    const same = recent.find(
      (old) => old.from === from && old.edit.index === index && isSameJson(old.edit.definition, edit.definition),
    );
    if (same) return same.plan;
    const definition = { ...from.definition };
    definition.emitters = definition.emitters.map((old, at) => (at === index ? edit.definition : old));
    const bytes = from.bytes + edit.bytes;
    if (bytes > MAX_JSON_BYTES) return this.widen(this.plan(definition), from.headroom);
    const checked = recheckEmitter(from, index, edit.definition as JsonObject, this.plugins, this.#knownModules);
    const emitters = checked.emitters.map((forms, at) => {
      if (at === index) return this.#planEmitter(checked, index);
      return forms === from.emitters[at] ? from.emitters[at] : resized(from.emitters[at], forms.widest, forms.capacity);
    });
    const plan = assemble(checked, emitters, { definition, bytes, headroom: from.headroom, variants: new Map() });
    if (recent.unshift({ from, edit, plan }) > MOST_RECENT_EDITS) recent.pop();
    return plan;
  }

  /** The same programs, with capacities and horizons for this headroom. */
  widen(plan: EffectPlan, headroom: Headroom): EffectPlan {
    if (headroom === plan.headroom) return plan;
    const { definition, bytes, variants, params, order } = plan;
    variants.set(JSON.stringify(plan.headroom), plan);
    const known = variants.get(JSON.stringify(headroom));
    if (known) return known;
    const widest = plan.emitters.map(({ template, settings }) => widestOf(template, settings, params, headroom));
    const capacities = deriveCapacities(widest, order);
    const emitters = plan.emitters.map((old, index) => resized(old, widest[index], capacities[index]));
    const widened = assemble(plan, emitters, { definition, bytes, headroom, variants });
    variants.set(JSON.stringify(headroom), widened);
    return widened;
  }

  #compile(source: EffectDefinition): Compiled {
    const tally = { depth: 0, bytes: 0 };
    const definition = copyJson(source, '', tally);
    const checked = checkDefinition(definition, this.plugins, FAIL_FAST.report, this.#knownModules) as CheckedEffect;
    const emitters = checked.emitters.map((_, index) => this.#planEmitter(checked, index));
    const plan = assemble(checked, emitters, {
      definition,
      bytes: tally.bytes,
      headroom: NO_HEADROOM,
      variants: new Map(),
    });
    return { plan, outline: outlineOf(definition) };
  }

  #planEmitter(effect: CheckedEffect, index: number): EmitterPlan {
    const forms = effect.emitters[index];
    const { template, settings, foreseen, widest, capacity } = forms;
    const hooks: Hook[] = [];
    const attributes = new Set<string>();
    for (const entry of template.modules) {
      const plugin = this.plugins.get(entry.type);
      if (!plugin) continue;
      for (const name of plugin.attributes) attributes.add(name);
      if (entry.enabled) hooks.push(planHook(plugin, entry));
    }
    const { modules } = settings;
    const subEmitters = modules.filter(({ type }) => type === 'subEmitter');
    const links = enabledModules(settings, 'subEmitter').map((link) => ({
      on: EVENTS[link.on],
      child: effect.emitters.findIndex((each) => each.settings.name === link.emitter),
      count: link.count,
      inheritVelocity: link.inheritVelocity,
      probability: link.probability,
      part: subEmitters.indexOf(link),
      salt: mix(index, subEmitters.indexOf(link)) | 0,
      overrides:
        Override.origin |
        (link.on === 'life' ? Override.path : 0) |
        (link.inheritColor ? Override.color : 0) |
        (link.inheritSize ? Override.size : 0) |
        (link.alignToNormal && link.on === 'collision' ? Override.align : 0),
    }));
    const asking = enabledModules(settings, 'collision').find((module) => module.providers);
    const compiled = compileEmitter(forms, effect.dimensions === 2);
    const { program, wirings, poseStreams, isEndless, varying, constants } = compiled;
    // Adding keys to a spread copy is many times slower.
    return {
      program,
      wirings,
      poseStreams,
      isEndless,
      varying,
      constants,
      columns: [
        ...compiled.columns,
        ...(this.interpolates ? previousColumns(compiled) : []),
        ...roomForStreams(compiled.poseStreams, modelName(settings.render) !== undefined, capacity),
        ...[...attributes].map(customColumn),
      ],
      template,
      foreseen,
      settings,
      widest,
      capacity,
      horizon: horizonOf(widest, capacity),
      asksProviders: asking !== undefined,
      layerMask: (asking?.layerMask ?? 0) >>> 0,
      updateHooks: hooks.filter(({ plugin }) => plugin.update),
      emitHooks: hooks.filter(({ plugin }) => plugin.onEmit),
      awaitsPlugins: modules.some(({ type }) => type.includes('.') && !this.plugins.has(type)),
      mesh: modules.find(({ type }) => type === 'mesh') as Triangles | undefined,
      links,
      linkedEvents: links.reduce((events, link) => events | link.on, 0),
    };
  }
}

function planHook(plugin: Plugin, entry: JsonObject): Hook {
  const fields: JsonObject = {};
  const bound: { name: string; term: Term }[] = [];
  for (const [name, field] of Object.entries(plugin.fields)) {
    const term = entry[name];
    if (term instanceof Term) bound.push({ name, term });
    fields[name] = term instanceof Term ? undefined : forHook(field, deepFreeze(term));
  }
  return { plugin, fields: bound.length > 0 ? fields : Object.freeze(fields), bound };
}

function resized(plan: EmitterPlan, widest: EmitterForms['widest'], capacity: number): EmitterPlan {
  return { ...plan, widest, capacity, horizon: horizonOf(widest, capacity) };
}

function assemble(
  { name, dimensions, params, order, warnings }: CheckedEffect,
  emitters: readonly EmitterPlan[],
  { definition, bytes, headroom, variants }: Pick<EffectPlan, 'definition' | 'bytes' | 'headroom' | 'variants'>,
): EffectPlan {
  return {
    name,
    dimensions,
    params,
    order,
    warnings,
    emitters,
    definition,
    bytes,
    headroom,
    variants,
    hasLinks: emitters.some(({ links }) => links.length > 0),
    asksProviders: emitters.some(({ asksProviders }) => asksProviders),
    isEndless: emitters.some(({ isEndless }) => isEndless),
    prewarm: Math.max(0, ...emitters.map(({ settings }) => (settings.enabled ? settings.prewarm : 0))),
    rateCeiling: headroom.rate ?? 1,
    speedCeiling: emitters.some(({ template }) => leavesByDistance(template))
      ? (headroom.speed ?? 1)
      : Number.POSITIVE_INFINITY,
    routes: routesOf(params, emitters, headroom),
  };
}
