// From plain JSON to checked settings, with every fault that a definition can have.

import { type Checker, check, checkFields } from '../checks/check.js';
import { extentOf } from '../checks/curves.js';
import { describe, expected, MotesError } from '../checks/errors.js';
import { isObject } from '../checks/json.js';
import { MAX_CAPACITY, overLimit } from '../checks/limits.js';
import { suggest } from '../checks/nearest.js';
import { builtInModules, findBuiltIn } from '../modules/built-ins.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import { deriveCapacities } from './capacity.js';
import { effectFields, FORMAT_VERSION, moduleEntryFields } from './effect-fields.js';
import { cyclesInLoop } from './emission.js';
import { parentsFirst } from './family.js';
import { checkMesh } from './pose.js';
import type { CheckedEmitter } from './types.js';

export type Plugins = ReadonlyMap<string, ModuleDescriptor>;

export interface CheckedEffect {
  readonly name: string | undefined;
  readonly dimensions: 2 | 3;
  readonly emitters: readonly CheckedEmitter[];
  readonly capacities: readonly number[];
  /** Emitter indices, each before those of its sub-emitters. */
  readonly order: readonly number[];
  readonly warnings: readonly MotesError[];
}

const FOREIGN_KEYS = ['behaviors', 'frequency', 'ClassName', 'EmissionDirection', 'SpreadAngle'];

/** Undefined after any fault that `report` returned from. */
export function checkDefinition(
  definition: unknown,
  plugins: Plugins,
  report: (fault: MotesError) => void,
): CheckedEffect | undefined {
  let faults = 0;
  const warnings: MotesError[] = [];
  const checker: Checker = {
    report(fault) {
      report(fault);
      faults++;
    },
    module: (entry, path) => checkModule(entry, path, plugins, { ...checker, warnings, faults: () => faults }),
  };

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
    const effect = checkFields(effectFields, definition, '', checker);
    if (faults > 0) return undefined;

    const dimensions = effect.dimensions as 2 | 3;
    const emitters = (effect.emitters as CheckedEmitter[]).map(fillDerivedDefaults);
    for (const index of emitters.keys()) checkEmitter(emitters, index, dimensions, checker, warnings);
    if (faults > 0) return undefined;
    const order = parentsFirst(emitters);
    return {
      name: effect.name as string | undefined,
      dimensions,
      emitters,
      order,
      capacities: deriveCapacities(emitters, order),
      warnings,
    };
  } catch (fault) {
    if (!(fault instanceof MotesError)) throw fault;
    report(fault);
    return undefined;
  }
}

function checkModule(
  entry: unknown,
  path: string,
  plugins: Plugins,
  checker: Checker & { warnings: MotesError[]; faults(): number },
): unknown {
  if (!isObject(entry)) throw expected('a module, such as { type: "sphere" }', entry, path);
  const type = check(moduleEntryFields.type, entry.type, `${path}.type`, checker) as string | undefined;
  if (type === undefined) return undefined;
  const builtIn = findBuiltIn(type);
  const descriptor = builtIn ?? plugins.get(type);
  if (descriptor) {
    const faultsBefore = checker.faults();
    const fields = checkFields({ ...moduleEntryFields, ...descriptor.fields }, entry, path, checker);
    const fault = checker.faults() === faultsBefore && builtIn?.check?.(fields, path);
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

function fillDerivedDefaults(emitter: CheckedEmitter, index: number): CheckedEmitter {
  const hasRate = extentOf(emitter.rate)[1] > 0 || emitter.rateOverDistance > 0;
  return { ...emitter, name: emitter.name ?? String(index), loop: emitter.loop ?? hasRate };
}

function checkEmitter(
  emitters: readonly CheckedEmitter[],
  index: number,
  dimensions: number,
  checker: Checker,
  warnings: MotesError[],
): void {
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
