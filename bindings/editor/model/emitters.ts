// What can be done to the list of emitters, and to an emitter's list of modules.
import { batch, computed, signal } from '@preact/signals';
import { builtInModules, emitterFields, type ModuleDescriptor } from '../../index.js';
import { type LooseEmitter, plugins, replaceEffect, shown } from './document.js';
import { type JsonObject, moved } from './json.js';

const STARTER_3D = { rate: 60, lifetime: 2, speed: 2, spread: 20, size: 0.2 };
const STARTER_2D = { rate: 60, lifetime: 2, direction: [0, -1], speed: 120, spread: 20, size: 12 };

export const MOST_MODULES = emitterFields.modules.maxItems ?? Infinity;

const wanted = signal(0);
const soloed = signal<readonly string[]>([]);

export const emitters = computed(() => shown.value.emitters);
export const names = computed(() => emitters.value.map(nameOf));
/** -1 when there are no emitters. */
export const selected = computed(() => Math.min(wanted.value, emitters.value.length - 1));
/** Solo is a way of looking, so it is never saved. */
export const solo = computed(() => soloed.value.filter((name) => names.value.includes(name)));
export const descriptors = computed((): readonly ModuleDescriptor[] => [...builtInModules, ...plugins.value]);

export function nameOf(emitter: { readonly name?: unknown }, index: number): string {
  return typeof emitter.name === 'string' ? emitter.name : String(index);
}

export function select(index: number): void {
  wanted.value = Math.max(index, 0);
}

export function toggleSolo(name: string): void {
  soloed.value = solo.value.includes(name) ? solo.value.filter((other) => other !== name) : [...solo.value, name];
}

export function addEmitter(): void {
  const starter = shown.value.dimensions === 2 ? STARTER_2D : STARTER_3D;
  setEmitters([...emitters.value, { name: freeName('emitter'), ...starter }], emitters.value.length);
}

export function duplicateEmitter(index: number): void {
  const list = named();
  list.splice(index + 1, 0, { ...list[index], name: freeName(names.value[index].replace(/ \d+$/, '')) });
  setEmitters(list, index + 1);
}

export function moveEmitter(from: number, to: number): void {
  if (to >= 0 && to < emitters.value.length && to !== from) setEmitters(moved(named(), from, to), to);
}

/** Sub-emitter modules that fed it are switched off, since they would have nowhere to give birth. */
export function removeEmitter(index: number): void {
  const rest = withLinksTo(names.value[index], { enabled: false }, named()).filter((_, at) => at !== index);
  setEmitters(rest, selected.value > index ? selected.value - 1 : selected.value);
}

/** Returns why the name cannot be used, if it cannot. Sub-emitter modules follow the new name. */
export function renameEmitter(index: number, name: string): string | undefined {
  const old = names.value[index];
  if (name === old) return undefined;
  if (name === '') return 'An emitter needs a name.';
  if (names.value.includes(name)) return `Another emitter is already named “${name}”.`;
  const list = withLinksTo(old, { emitter: name }, emitters.value);
  list[index] = { ...list[index], name };
  batch(() => {
    soloed.value = soloed.value.map((other) => (other === old ? name : other));
    setEmitters(list, index);
  });
  return undefined;
}

export function addModule(index: number, { type, fields }: ModuleDescriptor): void {
  const other = names.value.find((_, at) => at !== index);
  const target =
    fields.emitter?.required && (other === undefined ? { emitter: '', enabled: false } : { emitter: other });
  setModules(index, [...(emitters.value[index].modules ?? []), { type, ...target }]);
}

export function setModules(index: number, modules: readonly JsonObject[]): void {
  setEmitters(
    emitters.value.map((emitter, at) => (at === index ? { ...emitter, modules } : emitter)),
    index,
  );
}

function setEmitters(list: readonly LooseEmitter[], toSelect: number): void {
  batch(() => {
    replaceEffect({ ...shown.value, emitters: list });
    select(toSelect);
  });
}

/** An emitter with no name goes by its index, which is about to change. */
function named(): LooseEmitter[] {
  return emitters.value.map((emitter, index) => ('name' in emitter ? emitter : { name: String(index), ...emitter }));
}

function withLinksTo(name: string, patch: JsonObject, list: readonly LooseEmitter[]): LooseEmitter[] {
  const isLink = (module: JsonObject) => module.type === 'subEmitter' && module.emitter === name;
  return list.map((emitter) =>
    emitter.modules?.some(isLink)
      ? { ...emitter, modules: emitter.modules.map((module) => (isLink(module) ? { ...module, ...patch } : module)) }
      : emitter,
  );
}

function freeName(stem: string): string {
  let name = stem;
  for (let number = 2; names.value.includes(name); number++) name = `${stem} ${number}`;
  return name;
}
