import type { CheckedOf, InputOf } from '../checks/fields.js';
import type { Color, Vector } from '../checks/types.js';
import type { BUILT_INS } from '../modules/built-ins.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import type { burstFields, effectFields, emitterFields, renderFields } from './effect-fields.js';

type BuiltIn = (typeof BUILT_INS)[number];

type EntryFor<M> =
  M extends ModuleDescriptor<infer F, infer Type>
    ? { readonly type: Type; readonly enabled?: boolean; readonly name?: string } & InputOf<F>
    : never;

type SettingsFor<M> =
  M extends ModuleDescriptor<infer F, infer Type>
    ? { readonly type: Type; readonly enabled: boolean; readonly name?: string } & CheckedOf<F>
    : never;

/** A plugin's entry in `modules`. Its type has a dot. */
export interface PluginEntry {
  readonly type: `${string}.${string}`;
  readonly enabled?: boolean;
  readonly [field: string]: unknown;
}

/** An entry of an emitter's `modules`. */
export type ModuleDefinition = EntryFor<BuiltIn> | PluginEntry;

/** What `setModule` takes. Given a built-in module's type, it allows only that module's fields. */
export type ModulePatch<Type extends string = string> = Type extends BuiltIn['type']
  ? Partial<Extract<ModuleDefinition, { type: Type }>>
  : Readonly<Record<string, unknown>>;

/** An entry of an effect's `params`. */
export type ParamDefinition = { readonly description?: string } & (
  | { readonly type: 'number'; readonly default?: number; readonly min?: number; readonly max?: number }
  | { readonly type: 'vector'; readonly default?: Vector; readonly min?: never; readonly max?: never }
  | { readonly type: 'color'; readonly default?: Color; readonly min?: never; readonly max?: never }
);

/** An entry of `modules` with its defaults filled in. */
export type ModuleSettings = SettingsFor<BuiltIn> | (PluginEntry & { readonly enabled: boolean });

/** An entry of an emitter's `bursts`. */
export type BurstDefinition = InputOf<typeof burstFields>;

/** How renderers draw an emitter, with defaults filled in. */
export type RenderSettings = CheckedOf<typeof renderFields>;

/** One emitter, as written in an effect. Every setting has a default. */
export interface EmitterDefinition extends Omit<InputOf<typeof emitterFields>, 'modules' | 'bursts'> {
  readonly bursts?: readonly BurstDefinition[];
  readonly modules?: readonly ModuleDefinition[];
}

/** An effect as plain JSON: the same object is the type, the saved file and what the editor edits. */
export interface EffectDefinition extends Omit<InputOf<typeof effectFields>, 'emitters' | 'params'> {
  readonly params?: Readonly<Record<string, ParamDefinition>>;
  readonly emitters: readonly EmitterDefinition[];
}

/** An emitter's checked settings. Only the capacity and the seed may still be left to derive. */
export interface CheckedEmitter extends Omit<CheckedOf<typeof emitterFields>, 'name' | 'loop' | 'modules'> {
  readonly name: string;
  readonly loop: boolean;
  readonly modules: readonly ModuleSettings[];
  /** @internal In the settings that capacities are derived from: the most that the effect's `rateScale` may be. */
  readonly rateScale?: number;
  /** @internal And the most that steering may multiply the living by, among those born by distance. */
  readonly trailScale?: number;
}

/** An emitter's settings, with every default filled in. A bound field shows its value at the parameter's default. */
export interface EmitterSettings extends CheckedEmitter {
  readonly capacity: number;
  readonly seed: number;
}

export type SettingsOf<Type extends BuiltIn['type']> = Extract<ModuleSettings, { type: Type }>;

export function enabledModules<Type extends BuiltIn['type']>(emitter: CheckedEmitter, type: Type): SettingsOf<Type>[] {
  return emitter.modules.filter((module): module is SettingsOf<Type> => module.enabled && module.type === type);
}
