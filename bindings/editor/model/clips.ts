// A module or an emitter on its way to another effect, with the parameters and the children that it needs.
import { parse } from 'jsonc-parser';
import { isObject } from '../../core/checks/json.js';
import { mapTextures, type TextureTable, urlOf } from '../../core/definition/textures.js';
import { bindingsIn, mapBindings, type Params, paramsOf } from './bindings.js';
import type { LooseEffect, LooseEmitter } from './document.js';
import type { JsonObject } from './json.js';
import { parentsOf, possibleChildren } from './links.js';
import { freeName, nameOf } from './names.js';

/** A clip of emitters is itself an effect, so any effect's text can be pasted. */
export type Clip = { readonly dimensions?: unknown; readonly params?: Params; readonly textures?: unknown } & (
  | { readonly emitters: readonly LooseEmitter[] }
  | { readonly module: JsonObject }
);

export interface Pasted {
  readonly emitters: readonly LooseEmitter[];
  /** Those that have to be declared. */
  readonly params: Params;
  readonly remarks: readonly string[];
}

export function clipOfEmitter(effect: LooseEffect, index: number): Clip {
  const all = effect.emitters.map((emitter, at) => ({ name: nameOf(emitter, at), ...emitter }));
  const family = new Set([all[index]]);
  for (const parent of family) {
    for (const child of all) if (parentsOf(child.name as string, [parent]).length > 0) family.add(child);
  }
  return { ...contextOf(effect, [...family]), emitters: [...family].map((emitter) => moved(emitter, effect, {})) };
}

export function clipOfModule(effect: LooseEffect, module: JsonObject): Clip {
  return { ...contextOf(effect, module), module: moved(module, effect, {}) };
}

/** With its textures as they are known where it is going: by the name that they have there, or else by their URLs. */
function moved<Part extends object>(part: Part, from: JsonObject, to: JsonObject): Part {
  const shared = Object.entries(Object(to.textures));
  return mapTextures(part, (name) => {
    const url = urlOf(name, from.textures as TextureTable);
    return shared.find((entry) => entry[1] === url)?.[0] ?? url;
  });
}

function contextOf(effect: LooseEffect, part: unknown) {
  const needed = Object.entries(paramsOf(effect)).filter(([name]) =>
    bindingsIn(part).some(({ param }) => param === name),
  );
  return { dimensions: effect.dimensions ?? 3, ...(needed.length > 0 && { params: Object.fromEntries(needed) }) };
}

/** It also takes a bare module, as the manual's examples show them. */
export function readClip(text: string): Clip | undefined {
  const slips: never[] = [];
  const value: unknown = parse(text.replace(/^\uFEFF/, ''), slips, { allowTrailingComma: true });
  if (slips.length > 0 || !isObject(value)) return undefined;
  if (typeof value.type === 'string') return { module: value };
  const isListOf = (list: unknown) => Array.isArray(list) && list.every(isObject);
  const isEmitter = ({ modules = [] }: JsonObject) => isListOf(modules);
  const hasEmitters = isListOf(value.emitters) && (value.emitters as JsonObject[]).every(isEmitter);
  if (hasEmitters) return (value.emitters as []).length > 0 ? ({ dimensions: 3, ...value } as Clip) : undefined;
  return isObject(value.module) && !('emitters' in value) ? (value as Clip) : undefined;
}

/** Emitters go at the end, and a module at the end of the emitter `index`. */
export function paste(effect: LooseEffect, index: number, clip: Clip): Pasted {
  const own = paramsOf(effect);
  const params: Record<string, Params[string]> = {};
  const newNames = new Map<string, string>();
  for (const [name, param] of Object.entries(paramsOf(clip))) {
    // One of the same name is the same parameter, unless it holds something else or its curves run over another span.
    const isShared =
      Object.hasOwn(own, name) && (['type', 'min', 'max'] as const).every((key) => own[name][key] === param[key]);
    if (isShared) continue;
    const free = freeName(name, Object.keys({ ...own, ...params }));
    newNames.set(name, free);
    params[free] = param;
  }
  const rebound = mapBindings(clip, (binding) => ({ ...binding, param: newNames.get(binding.param) ?? binding.param }));
  const dimensions = effect.dimensions ?? 3;
  const remarks =
    (clip.dimensions ?? dimensions) === dimensions
      ? []
      : [`It was made for ${clip.dimensions}D, so check its sizes and directions.`];
  if ('emitters' in rebound)
    return {
      emitters: [...effect.emitters, ...renamed(rebound.emitters, effect).map((each) => moved(each, clip, effect))],
      params,
      remarks,
    };

  const { modules = [], ...emitter } = effect.emitters[index];
  const module: Record<string, unknown> = moved(rebound.module, clip, effect);
  if (typeof module.name === 'string')
    module.name = freeName(
      module.name,
      modules.map(({ name }) => name as string),
    );
  const children = possibleChildren(nameOf(emitter, index), effect.emitters);
  if (module.type === 'subEmitter' && module.enabled !== false && !children.includes(module.emitter as string)) {
    Object.assign(module, { emitter: '', enabled: false });
    remarks.push('It is switched off until you choose the emitter that it gives birth in.');
  }
  const emitters = effect.emitters.map((old, at) => (at === index ? { ...old, modules: [...modules, module] } : old));
  return { emitters, params, remarks };
}

/** With names that the effect does not have, and links that follow them. */
function renamed(emitters: readonly LooseEmitter[], effect: LooseEffect): LooseEmitter[] {
  const taken = effect.emitters.map(nameOf);
  const newNames = new Map<unknown, string>();
  for (const old of emitters.map(nameOf)) newNames.set(old, freeName(old, [...taken, ...newNames.values()]));
  const relinked = (module: JsonObject) =>
    module.type === 'subEmitter' ? { ...module, emitter: newNames.get(module.emitter) ?? module.emitter } : module;
  return emitters.map((emitter, index) => ({
    ...emitter,
    name: newNames.get(nameOf(emitter, index)),
    ...(emitter.modules && { modules: emitter.modules.map(relinked) }),
  }));
}
