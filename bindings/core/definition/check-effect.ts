// From plain JSON to checked settings, with every fault that a definition can have.

import { type Checker, check, checkFields, FAIL_FAST } from '../checks/check.js';
import { extentOf } from '../checks/curves.js';
import { describe, expected, MotesError } from '../checks/errors.js';
import type { Field } from '../checks/fields.js';
import { isObject, type JsonObject } from '../checks/json.js';
import { MAX_CAPACITY, overLimit } from '../checks/limits.js';
import { suggest } from '../checks/nearest.js';
import { builtInModules, findBuiltIn } from '../modules/built-ins.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import { deriveCapacities } from './capacity.js';
import {
  effectFields,
  emitterFields,
  entryFieldsOf,
  FORMAT_VERSION,
  moduleEntryFields,
  takesName,
} from './effect-fields.js';
import { cyclesInLoop } from './emission.js';
import { parentsFirst } from './family.js';
import { checkBinding, checkParams, type Params, substitute } from './params.js';
import { checkMesh } from './pose.js';
import { type TextureTable, withUrls } from './textures.js';
import { type CheckedEmitter, type EffectDefinition, enabledModules, type ModuleSettings } from './types.js';
import { type Headroom, NO_HEADROOM, widestOf } from './widest.js';

export type Plugins = ReadonlyMap<string, ModuleDescriptor>;

export interface CheckedEffect {
  readonly name: string | undefined;
  readonly dimensions: 2 | 3;
  readonly params: Params;
  readonly emitters: readonly EmitterForms[];
  /** Emitter indices, each before those of its sub-emitters. */
  readonly order: readonly number[];
  readonly warnings: readonly MotesError[];
}

export interface EmitterForms {
  /** With a `Term` in each bound field, whatever its type says. */
  readonly template: CheckedEmitter;
  /** With every parameter at its default. */
  readonly settings: CheckedEmitter;
  /** At the busiest that the parameters' declared ranges can make it. */
  readonly foreseen: CheckedEmitter;
  /** The same, with the effect's headroom too. */
  readonly widest: CheckedEmitter;
  readonly capacity: number;
}

/** Entries of `modules` that have passed, so that an edit need not check them again. They must never change. */
export type KnownModules = WeakMap<object, unknown>;

class EffectChecker implements Checker {
  faults = 0;
  params = checkParams(undefined, this);
  readonly warnings: MotesError[] = [];
  readonly plugins: Plugins;
  readonly #report: (fault: MotesError) => void;
  readonly #known: KnownModules | undefined;

  constructor(plugins: Plugins, report: (fault: MotesError) => void, known: KnownModules | undefined) {
    this.plugins = plugins;
    this.#report = report;
    this.#known = known;
  }

  report(fault: MotesError): void {
    this.#report(fault);
    this.faults++;
  }

  module(entry: unknown, path: string): unknown {
    if (!isObject(entry)) throw expected('a module, such as { type: "sphere" }', entry, path);
    const checked = this.#known?.get(entry) ?? checkModule(entry, path, this);
    if (findBuiltIn(entry.type as string)) this.#known?.set(entry, checked);
    return checked;
  }

  binding(field: Field, input: JsonObject, path: string): unknown {
    return checkBinding(this.params, field, input, path, this);
  }

  atDefaults<T>(template: T): T {
    const { defaults } = this.params;
    return defaults.length > 0 ? substitute(template, (term) => term.valueAt(defaults)) : template;
  }
}

const FOREIGN_KEYS = ['behaviors', 'frequency', 'ClassName', 'EmissionDirection', 'SpreadAngle'];

/** Undefined after any fault that `report` returned from. */
export function checkDefinition(
  definition: unknown,
  plugins: Plugins,
  report: (fault: MotesError) => void,
  known?: KnownModules,
): CheckedEffect | undefined {
  const checker = new EffectChecker(plugins, report, known);
  try {
    if (!isObject(definition)) throw expected('an effect, such as { emitters: [{ rate: 10 }] }', definition, '');
    const { version } = definition;
    if (typeof version === 'number' && version > FORMAT_VERSION) {
      const reason = `this effect is version ${version}, and this release of Motes reads up to version ${FORMAT_VERSION}. Update Motes.`;
      throw new MotesError('unsupported-version', reason, { path: 'version' });
    }
    if (definition.emitters === undefined && FOREIGN_KEYS.some((key) => key in definition)) {
      const reason = 'missing. This looks like a Pixi or Roblox emitter, which "motes import" converts.';
      throw new MotesError('missing-value', reason, { path: 'emitters' });
    }
    // Bindings cannot be judged without the parameters, so those come first.
    const declared = check(effectFields.params, definition.params, 'params', checker);
    if (checker.faults > 0) return undefined;
    checker.params = checkParams(declared as EffectDefinition['params'], checker);
    const effect = checkFields(effectFields, definition, '', checker);
    if (checker.faults > 0) return undefined;

    const dimensions = effect.dimensions as 2 | 3;
    const forms = (effect.emitters as CheckedEmitter[]).map((each, index) =>
      formsOf(withUrls(each, effect.textures as TextureTable), index, checker, NO_HEADROOM),
    );
    const widest = forms.map((each) => each.widest);
    for (const index of widest.keys()) checkEmitter(widest, index, dimensions, checker);
    if (checker.faults > 0) return undefined;
    const order = parentsFirst(widest);
    const capacities = deriveCapacities(widest, order);
    const emitters = forms.map((each, index) => ({ ...each, capacity: capacities[index] }));
    const { params, warnings } = checker;
    return { name: effect.name as string | undefined, dimensions, params, emitters, order, warnings };
  } catch (fault) {
    if (!(fault instanceof MotesError)) throw fault;
    report(fault);
    return undefined;
  }
}

/** The effect with one emitter replaced. Any other stays the same object, unless its capacity follows from that one's. */
export function recheckEmitter(
  effect: CheckedEffect & { readonly headroom: Headroom; readonly definition: EffectDefinition },
  index: number,
  definition: JsonObject,
  plugins: Plugins,
  known: KnownModules,
): CheckedEffect {
  const checker = new EffectChecker(plugins, FAIL_FAST.report, known);
  checker.params = effect.params;
  const path = `emitters[${index}]`;
  const old = effect.definition.emitters[index] as JsonObject;
  const fields: Record<string, Field> = emitterFields;
  const checked = { ...effect.emitters[index].template };
  // Left out, the name and the loop are derived afresh.
  const changed = ['name', 'loop'];
  for (const key in definition) if (definition[key] !== old[key]) changed.push(key);
  for (const key in old) if (!(key in definition)) changed.push(key);
  // The checker of the whole names a key that is unknown.
  if (changed.some((key) => !Object.hasOwn(fields, key))) checkFields(fields, definition, path, checker);
  for (const key of changed)
    (checked as JsonObject)[key] = check(fields[key], definition[key], `${path}.${key}`, checker);
  const forms = formsOf(withUrls(checked, effect.definition.textures), index, checker, effect.headroom);
  const before = effect.emitters[index].settings;
  const widest = effect.emitters.map((each, at) => (at === index ? forms : each).widest);
  checkEmitter(widest, index, effect.dimensions, checker);
  const warnings = [...effect.warnings.filter((warning) => !warning.path.startsWith(path)), ...checker.warnings];
  // A new name may clash with a later one, or strand a parent.
  const isRenamed = before.name !== forms.settings.name;
  if (isRenamed) for (const at of widest.keys()) checkEmitter(widest, at, effect.dimensions, checker);

  const order = isRenamed || changed.includes('modules') ? parentsFirst(widest) : effect.order;
  const isInFamily = [before, ...widest].some((parent) =>
    enabledModules(parent, 'subEmitter').some(
      (link) => parent === before || parent === forms.widest || link.emitter === forms.widest.name,
    ),
  );
  const capacities = deriveCapacities(widest, isInFamily ? order : [index]);
  const emitters = effect.emitters.map((old, at) => {
    const capacity = capacities[at] ?? old.capacity;
    return at === index ? { capacity, ...forms } : capacity === old.capacity ? old : { ...old, capacity };
  });
  return { name: effect.name, dimensions: effect.dimensions, params: effect.params, emitters, order, warnings };
}

function checkModule(entry: JsonObject, path: string, checker: EffectChecker): unknown {
  const { plugins } = checker;
  const type = check(moduleEntryFields.type, entry.type, `${path}.type`, checker) as string | undefined;
  if (type === undefined) return undefined;
  const builtIn = findBuiltIn(type);
  const descriptor = builtIn ?? plugins.get(type);
  if (descriptor) {
    const faultsBefore = checker.faults;
    const fields = checkFields(entryFieldsOf(descriptor.fields), entry, path, checker);
    const fault = checker.faults === faultsBefore && builtIn?.check?.(checker.atDefaults(fields), path);
    if (fault) throw fault;
    return fields;
  }
  if (!type.includes('.')) {
    const known = [...builtInModules.map((module) => module.type), ...plugins.keys()];
    throw new MotesError('unknown-module', `unknown module ${describe(type)}. ${suggest(type, known)}`, {
      path: `${path}.type`,
    });
  }
  const reason = `the plugin "${type}" is not registered. It is kept, and does nothing until it is.`;
  checker.warnings.push(new MotesError('unknown-plugin', reason, { path }));
  return { ...entry, enabled: check(moduleEntryFields.enabled, entry.enabled, `${path}.enabled`, checker) };
}

/** What `setModule` knows it by. */
export function nameOfModule({ type, name }: ModuleSettings, plugins: Plugins): string | undefined {
  return name !== undefined && takesName((findBuiltIn(type) ?? plugins.get(type))?.fields)
    ? (name as string)
    : undefined;
}

/** @param emitter - Just checked. Its derived defaults are filled in where it is. */
function formsOf(emitter: CheckedEmitter, index: number, checker: EffectChecker, headroom: Headroom) {
  const { rate, rateOverDistance } = widestOf(emitter, checker.atDefaults(emitter), checker.params, NO_HEADROOM);
  const hasRate = extentOf(rate)[1] > 0 || rateOverDistance > 0;
  const template = Object.assign(emitter, { name: emitter.name ?? String(index), loop: emitter.loop ?? hasRate });
  const settings = checker.atDefaults(template);
  const [foreseen, widest] = [NO_HEADROOM, headroom].map((room) => widestOf(template, settings, checker.params, room));
  return { template, settings, foreseen, widest };
}

function checkEmitter(
  emitters: readonly CheckedEmitter[],
  index: number,
  dimensions: number,
  checker: EffectChecker,
): void {
  const { warnings, plugins } = checker;
  const emitter = emitters[index];
  const { name, lifetime, direction, capacity = 0 } = emitter;
  const path = `emitters[${index}]`;
  const names = emitters.map((other) => other.name);
  if (names.indexOf(name) < index) checker.report(expected('a name that no other emitter has', name, `${path}.name`));
  if (capacity > MAX_CAPACITY) checker.report(overLimit(MAX_CAPACITY, 'particles in an emitter', `${path}.capacity`));
  if (lifetime !== 'forever' && extentOf(lifetime)[1] === 0)
    checker.report(expected('a lifetime above 0, or "forever"', 0, `${path}.lifetime`));
  if (dimensions === 2 && direction[0] === 0 && direction[1] === 0) {
    checker.report(expected('a direction with some x or y, in two dimensions', direction, `${path}.direction`));
  }

  const meshFault = checkMesh(emitter.render, `${path}.render.mesh`);
  if (meshFault) checker.report(meshFault);

  for (const [at, burst] of emitter.bursts.entries()) {
    if (cyclesInLoop(burst, emitter.duration) >= (burst.cycles === 'forever' ? 1 : burst.cycles)) continue;
    const reason = `this burst reaches past the duration of ${emitter.duration} s, and does not fire there. Raise the duration.`;
    warnings.push(new MotesError('unused-burst', reason, { path: `${path}.bursts[${at}]` }));
  }
  for (const [at, module] of emitter.modules.entries()) {
    const modulePath = `${path}.modules[${at}]`;
    const moduleName = nameOfModule(module, plugins);
    if (
      moduleName !== undefined &&
      emitter.modules.findIndex((each) => nameOfModule(each, plugins) === moduleName) < at
    )
      checker.report(expected('a name that no other module of the emitter has', moduleName, `${modulePath}.name`));
    if (module.type === 'subEmitter' && module.enabled && !names.includes(module.emitter)) {
      const reason = `no emitter is named ${describe(module.emitter)}. ${suggest(module.emitter, names)}`;
      checker.report(new MotesError('unknown-emitter', reason, { path: `${modulePath}.emitter` }));
    } else if (module.type === 'collision' && module.enabled && module.ground === undefined && !module.providers) {
      warnings.push(
        new MotesError('no-collider', 'there is nothing to collide with. Set a ground, or turn providers on.', {
          path: modulePath,
        }),
      );
    }
  }
}
