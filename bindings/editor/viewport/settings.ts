// The checked settings of the emitters that play.
import { computed, signal } from '@preact/signals';
import type { EmitterSettings } from '../../index.js';
import { isBinding, paramsOf, valueOfBinding } from '../model/bindings.js';
import { lastGood } from '../model/document.js';
import { names, selected } from '../model/emitters.js';
import type { JsonObject } from '../model/json.js';
import { nameOf } from '../model/names.js';
import { tried } from '../model/params.js';

export const settings = signal<readonly EmitterSettings[]>([]);

/** Those of the selected emitter. A bound field has its parameter's value of now, where `settings` has the default's. */
export const selectedSettings = computed((): EmitterSettings | undefined => {
  const name = names.value[selected.value];
  const checked = settings.value.find((each) => each.name === name);
  const written = lastGood.value.emitters.find((each, index) => nameOf(each, index) === name);
  if (!checked || !written) return checked;
  const modules = checked.modules.map((module, at) => withTried(module, written.modules?.[at]));
  return { ...withTried(checked, written), modules };
});

function withTried<Checked extends object>(checked: Checked, written: object = {}): Checked {
  const bound = Object.entries(written).flatMap(([key, each]) => {
    if (!isBinding(each) || !Object.hasOwn(tried.value, each.param)) return [];
    const value = valueOfBinding(each, paramsOf(lastGood.value), tried.value);
    const old = (checked as JsonObject)[key];
    return [
      [key, Array.isArray(old) ? old.map((_, axis) => (Array.isArray(value) ? (value[axis] ?? 0) : value)) : value],
    ];
  });
  return { ...checked, ...Object.fromEntries(bound) };
}
