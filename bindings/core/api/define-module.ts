import { badArgument, checkFunction, checkOptions } from '../checks/arguments.js';
import { check, FAIL_FAST } from '../checks/check.js';
import type { CheckedOf, Field, Fields } from '../checks/fields.js';
import { copyJson, deepFreeze, isObject } from '../checks/json.js';
import type { Vector3 } from '../checks/types.js';
import type { EmitterSettings } from '../definition/types.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import { BINDABLE_KINDS } from '../modules/plugin-fields.js';
import type { ParamValue } from '../runtime/steering.js';
import type { Emitter } from './emitter.js';
import type { Particles } from './particles.js';
import type { ParticleWorld } from './world.js';

/** Random numbers from the emitter's seed, so that a run replays. */
export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** Uniform in [min, max). */
  range(min: number, max: number): number;
}

/** What a hook works on. The object is reused, so copy what you want to keep. */
export interface ModuleContext<Attribute extends string = string> {
  /** The emitter's arrays. Take the views afresh in each call, since an edit may change the capacity. */
  readonly particles: Particles<Attribute>;
  /** The length of this step, after time scales. 0 for births by `emit` or a sub-emitter. */
  readonly deltaTime: number;
  /** Seconds since the emitter started, prewarming included, at the end of this step. */
  readonly time: number;
  /** In world space, at the end of this step. */
  readonly emitterPosition: Vector3;
  /** What positions and velocities are relative to. */
  readonly space: 'world' | 'local';
  /** The emitter's settings, with defaults filled in. */
  readonly settings: EmitterSettings;
  /** The effect's parameters, by name. */
  readonly params: Readonly<Record<string, ParamValue>>;
  /** The emitter that the hook runs for. */
  readonly emitter: Emitter;
  /** The world that it plays in. */
  readonly world: ParticleWorld;
  /** Use this in place of `Math.random`, so that a run replays. */
  readonly random: Random;
}

/** What {@link defineModule} takes. */
export interface PluginDefinition<F extends Fields = Fields, Attribute extends string = string> {
  /** Saved in files, so never rename it. It must have a dot, as in `weather.wind`. */
  readonly type: string;
  /** For editors. Defaults to the type. */
  readonly title?: string;
  /** For editors. */
  readonly description?: string;
  /** Its settings, each made by {@link field}. Hooks get them frozen, and shared by every copy of the definition. */
  readonly fields?: F;
  /**
   * Each gives every particle a further number, in `particles.custom`, that is 0 at birth, follows its particle and is
   * in snapshots. Plugins on one emitter that use the same name share the array.
   */
  readonly attributes?: readonly Attribute[];
  /** Runs once a step, even with no particles, after the force modules and before the particles move. */
  update?(context: ModuleContext<Attribute>, fields: CheckedOf<F>): void;
  /**
   * Runs on new particles, `first` to `first + count − 1`, which have their starting values and have yet to move. That
   * includes births by `emit` and by sub-emitters.
   */
  onEmit?(context: ModuleContext<Attribute>, fields: CheckedOf<F>, first: number, count: number): void;
}

/** A checked plugin, ready for a world's `modules` or `registerModule`. */
export interface PluginModule<F extends Fields = Fields, Attribute extends string = string>
  extends ModuleDescriptor<F>,
    Pick<PluginDefinition<F, Attribute>, 'update' | 'onEmit'> {
  /** The names of its custom attributes. */
  readonly attributes: readonly Attribute[];
}

const KEYS = ['type', 'title', 'description', 'stage', 'fields', 'attributes', 'update', 'onEmit'];
const FIELD_KINDS = ['number', 'boolean', 'vector', 'color', 'curve', 'gradient', 'choice'];
const FIELD_KEYS = ['description', 'unit', 'min', 'max', 'integer', 'slider', 'choices', 'kind', 'default', 'bindable'];
const MOST_ATTRIBUTES = 64;

/**
 * Makes a module from plain TypeScript. The types of its fields flow into its hooks.
 *
 * Hooks run in list order, also while prewarming and seeking. Effects with hooks are stepped after the rest, oldest
 * first. A frozen emitter takes no steps. An entry with `enabled: false` skips the hooks, and keeps its fields and
 * attributes.
 *
 * | Call | From a hook or collision provider | From a listener |
 * | --- | --- | --- |
 * | `emit` | Returns the number queued, and acts by the step's end. | At once. |
 * | `add` | Returns the effect, which takes its first step next time. | The same. |
 * | `set`, `dispose`, `restart` and the like | Checked at once, and act by the step's end, in order. | At once. |
 * | `snapshot`, `hash` | Throw. | At once. |
 * | `step`, `update`, `restore` | Throw. | Throw. |
 */
export function defineModule<F extends Fields = Record<never, Field>, const Attribute extends string = never>(
  definition: PluginDefinition<F, Attribute>,
): PluginModule<F, Attribute> {
  checkOptions(definition ?? null, KEYS, 'module');
  const { type, title = type, description = '', fields = {}, attributes = [], update, onEmit } = definition;
  if (typeof type !== 'string' || !/^\S+\.\S+$/.test(type))
    throw badArgument('a name with a dot, such as "weather.wind"', type, 'module.type');
  for (const [key, text] of Object.entries({ title, description })) {
    if (typeof text !== 'string') throw badArgument('text', text, `module.${key}`);
  }
  if (update !== undefined) checkFunction(update, 'module.update');
  if (onEmit !== undefined) checkFunction(onEmit, 'module.onEmit');
  if (!Array.isArray(attributes) || attributes.length > MOST_ATTRIBUTES || !attributes.every(isName)) {
    throw badArgument(`a list of up to ${MOST_ATTRIBUTES} names`, attributes, 'module.attributes');
  }
  if (!isObject(fields)) throw badArgument('an object', fields, 'module.fields');
  const ownFields = copyJson(fields as F, 'module.fields');
  for (const [name, each] of Object.entries(ownFields)) {
    checkPluginField(name, each);
    if (BINDABLE_KINDS.includes(each.kind) || each.bindable)
      Object.assign(each, { bindable: BINDABLE_KINDS.includes(each.kind) });
  }
  return Object.freeze({
    type,
    title,
    description,
    stage: 'plugin',
    fields: deepFreeze(ownFields),
    attributes: Object.freeze([...attributes]),
    update,
    onEmit,
  });
}

function isName(name: unknown): boolean {
  return typeof name === 'string' && name !== '' && name !== '__proto__';
}

function checkPluginField(name: string, field: Field): void {
  const path = `module.fields.${name}`;
  if (!isName(name) || name === 'type' || name === 'enabled')
    throw badArgument('a name other than "type" and "enabled"', name, path);
  if (!FIELD_KINDS.includes(field?.kind)) throw badArgument('a field, such as field.number(1)', field, path);
  checkOptions(field, FIELD_KEYS, path);
  if (field.kind === 'choice' && !(Array.isArray(field.choices) && field.choices.every(isName))) {
    throw badArgument('a list of words, as in field.choice("a", ["a", "b"])', field.choices, `${path}.choices`);
  }
  check({ ...field, required: true }, field.default, `${path}.default`, FAIL_FAST);
}
