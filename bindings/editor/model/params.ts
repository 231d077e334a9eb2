// What can be done to the effect's parameters.
import { batch, computed, signal } from '@preact/signals';
import type { ParamDefinition } from '../../index.js';
import { mapBindings, paramsOf, valueOfBinding } from './bindings.js';
import { type LooseEffect, lastGood, replaceEffect, shown } from './document.js';
import { isSame, type JsonObject, type Path, setIn } from './json.js';
import { freeName } from './names.js';
import { openings } from './workspace.js';

export const params = computed(() => paramsOf(shown.value));

/** Each with the declaration that it was tried under. */
const trials = signal<Readonly<Record<string, { readonly value: unknown; readonly declared: ParamDefinition }>>>({});
openings.subscribe(() => {
  trials.value = {};
});

/** Values that are being tried, as a game would set them. None is saved, and editing a declaration ends its trial. */
export const tried = computed((): JsonObject => {
  const current = Object.entries(trials.value).filter(([name, { declared }]) =>
    isSame(declared, lastGood.value.params?.[name]),
  );
  return Object.fromEntries(current.map(([name, { value }]) => [name, value]));
});

export function tryParam(name: string, value: unknown): void {
  const declared = lastGood.value.params?.[name];
  if (declared) trials.value = { ...trials.value, [name]: { value, declared } };
}

export function endTrial(name: string): void {
  trials.value = Object.fromEntries(Object.entries(trials.value).filter(([other]) => other !== name));
}

/** Declares a parameter and, in the same step of undo, gives a setting whatever `use` makes of its name. */
export function addParam(
  wanted: string,
  param: ParamDefinition,
  setting?: { path: Path; use(name: string): unknown },
): void {
  const name = freeName(wanted, Object.keys(declared()));
  const effect = withParams(shown.value, { ...declared(), [name]: param });
  replaceEffect(setting ? (setIn(effect, setting.path, setting.use(name)) as LooseEffect) : effect);
}

/** Its bindings follow. */
export function renameParam(old: string, name: string): void {
  const renamed = Object.fromEntries(
    Object.entries(declared()).map(([each, its]) => [each === old ? name : each, its]),
  );
  const emitters = mapBindings(shown.value.emitters, (binding) =>
    binding.param === old ? { ...binding, param: name } : binding,
  );
  batch(() => {
    if (Object.hasOwn(trials.value, old)) trials.value = { ...trials.value, [name]: trials.value[old] };
    replaceEffect(withParams({ ...shown.value, emitters }, renamed));
  });
}

/** Each field that was bound to it keeps the value that its default gave. */
export function removeParam(name: string): void {
  const rest = Object.fromEntries(Object.entries(declared()).filter(([other]) => other !== name));
  const emitters = mapBindings(shown.value.emitters, (binding) =>
    binding.param === name ? (valueOfBinding(binding, params.value) ?? binding) : binding,
  );
  replaceEffect(withParams({ ...shown.value, emitters }, rest));
}

/** They go above the emitters, where a reader meets them first. */
export function withParams(effect: LooseEffect, all: JsonObject): LooseEffect {
  const { emitters: _emitters, ...heading } = effect;
  const placed = 'params' in effect ? effect : { ...heading, params: all, emitters: effect.emitters };
  return setIn(placed, ['params'], Object.keys(all).length > 0 ? all : undefined) as LooseEffect;
}

const declared = (): JsonObject => Object(shown.value.params);
