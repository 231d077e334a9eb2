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
  /** The type that the plugin was defined with. */
  readonly type: `${string}.${string}`;
  /** When false, its hooks do not run. True by default. */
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

/**
 * An entry of an emitter's `bursts`.
 *
 * A step from t fires the bursts in [t, t + dt). Clocks are float64, and moments within 1 ns are equal. Bursts start
 * again in each loop.
 */
export type BurstDefinition = InputOf<typeof burstFields>;

/**
 * How renderers draw an emitter, with defaults filled in.
 *
 * - With no `texture`, a sprite is a soft disc whose opacity is (1 − r²)². The particle's colour tints every sprite.
 *   From a list of textures, each particle picks one at random or, with `textureSheet`, plays each one's cells in turn.
 * - A `"stretched"` sprite is centred on its particle, and the right of its image is the front.
 * - A `"flat"` sprite lies in the XZ plane of the emitter's space, and turns from +X towards +Z. In two dimensions it
 *   lies in XY.
 * - An `"upright"` sprite turns to the camera about Y alone, which in local space is the effect's Y.
 * - With the alpha blend, a built-in solid or a `mesh` of vertices hides what is behind it, and unless it is `lit`, a
 *   light at the camera shows its form. Vertices with a texture, such as a slash, do neither.
 * - `lit` counts hemisphere lights as ambient, and an environment map as white light of its intensity.
 * - In a mirror, `softness` uses the ground and not the scene's depth.
 * - `"depth"` sorts by distance from the camera. Particles are sorted within an emitter, never across two.
 */
export type RenderSettings = CheckedOf<typeof renderFields>;

/**
 * One emitter, as written in an effect. Every setting has a default, and the manual's Settings page describes each.
 *
 * With a `rate` of r, births fall at 1/r, 2/r and so on, whatever the steps and across loops. With a curve, each falls
 * where the integral of the rate passes a whole number. A particle is born at its own moment within the step, where the
 * emitter was at that moment, and moves and ages only for the rest of that step. From the very centre of a shape,
 * `"outward"` is any way.
 *
 * Age is a float32, so a death may fall one step off. Over very many steps the rounding adds up, to as much as 1% of a
 * lifetime of 300,000 steps. Use `"forever"` for particles that should not die.
 *
 * Left out, `capacity` is enough that the rate, the bursts and any parent emitters never drop a birth. It has room for
 * 1,024 more with `rateOverDistance`, and is 1,024 for an emitter that only `emit` feeds. Set it yourself when:
 *
 * - you call `emit` on an emitter that also has a rate or bursts, or need more than those 1,024;
 * - a plugin makes lives longer;
 * - your own code kills particles in more than one generation of a chain of sub-emitters;
 * - a sub-emitter is fed by collisions, and its parents bounce more than 8 times in a life;
 * - a sub-emitter is frozen by its own `timeScale` while its parent runs;
 * - particles that live forever are born without end, where it is required.
 */
export interface EmitterDefinition extends Omit<InputOf<typeof emitterFields>, 'modules' | 'bursts'> {
  /** Many births at one moment, in each loop. */
  readonly bursts?: readonly BurstDefinition[];
  /** Shapes, forces, collision, looks and plugins, run in list order within their stage. */
  readonly modules?: readonly ModuleDefinition[];
}

/** An effect as plain JSON: the same object is the type, the saved file and what the editor edits. */
export interface EffectDefinition extends Omit<InputOf<typeof effectFields>, 'emitters' | 'params'> {
  /** Values that a program sets while the effect plays, by name. */
  readonly params?: Readonly<Record<string, ParamDefinition>>;
  /** The sources of particles, drawn in this order. */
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
  /** @internal And the least that `drag` may be. */
  readonly leastDrag?: number;
}

/** An emitter's settings, with every default filled in. A bound field shows its value at the parameter's default. */
export interface EmitterSettings extends CheckedEmitter {
  /** As it was given, or as it was derived. */
  readonly capacity: number;
  /** As it was given, or as it was derived from the effect's. */
  readonly seed: number;
}

export type SettingsOf<Type extends BuiltIn['type']> = Extract<ModuleSettings, { type: Type }>;

export function enabledModules<Type extends BuiltIn['type']>(emitter: CheckedEmitter, type: Type): SettingsOf<Type>[] {
  // The list may be frozen, which makes `filter` several times slower.
  const { modules } = emitter;
  const found: SettingsOf<Type>[] = [];
  for (let i = 0; i < modules.length; i++)
    if (modules[i].type === type && modules[i].enabled) found.push(modules[i] as SettingsOf<Type>);
  return found;
}
