// What can be done to the list of emitters, and to an emitter's list of modules.
import { batch, computed, signal } from '@preact/signals';
import { builtInModules, emitterFields, type ModuleDescriptor } from '../../index.js';
import { type LooseEffect, type LooseEmitter, plugins, replaceEffect, shown, text } from './document.js';
import { redo, undo } from './history.js';
import { type JsonObject, moved, setIn } from './json.js';
import { changedEmitter, parentsOf, possibleChildren, withLinksTo } from './links.js';
import { freeName, nameOf } from './names.js';
import { notify } from './notices.js';
import { isUntouched, starterEmitter, withNewModule } from './starters.js';

export const MOST_MODULES = emitterFields.modules.maxItems ?? Infinity;

const wanted = signal(0);
const soloed = signal<readonly string[]>([]);

export const emitters = computed(() => shown.value.emitters);
export const dimensions = computed(() => (shown.value.dimensions === 2 ? 2 : 3));
export const names = computed(() => emitters.value.map(nameOf));
/** -1 when there are no emitters. */
export const selected = computed(() => Math.min(wanted.value, emitters.value.length - 1));
/** Solo is a way of looking, so it is never saved. */
export const solo = computed(() => soloed.value.filter((name) => names.value.includes(name)));
export const descriptors = computed((): readonly ModuleDescriptor[] => [...builtInModules, ...plugins.value]);

export function select(index: number): void {
  wanted.value = Math.max(index, 0);
}

export function toggleSolo(name: string): void {
  soloed.value = solo.value.includes(name) ? solo.value.filter((other) => other !== name) : [...solo.value, name];
}

export const undoAndShow = () => showChange(undo);
export const redoAndShow = () => showChange(redo);

function showChange(change: () => void): void {
  const before = emitters.value;
  batch(() => {
    change();
    const index = changedEmitter(before, emitters.value);
    if (index >= 0) select(index);
  });
}

/** Emitters that are still as they were added start again in the new units. */
export function setDimensions(next: 2 | 3): void {
  const list = emitters.value.map((emitter) =>
    isUntouched(emitter, dimensions.value) ? { name: emitter.name, ...starterEmitter(next) } : emitter,
  );
  replaceEffect(setIn({ ...shown.value, emitters: list }, ['dimensions'], next === 2 ? 2 : undefined) as LooseEffect);
}

export function addEmitter(): void {
  const emitter = { name: freeName('emitter', names.value), ...starterEmitter(dimensions.value) };
  setEmitters([...emitters.value, emitter], emitters.value.length);
}

export function duplicateEmitter(index: number): void {
  const list = named();
  list.splice(index + 1, 0, { ...list[index], name: freeName(names.value[index], names.value) });
  setEmitters(list, index + 1);
}

export function moveEmitter(from: number, to: number): void {
  if (to >= 0 && to < emitters.value.length && to !== from) setEmitters(moved(named(), from, to), to);
}

/** Sub-emitter modules that fed it are switched off, since they would have nowhere to give birth. */
export function removeEmitter(index: number): void {
  const name = names.value[index];
  const parents = parentsOf(name, emitters.value);
  const rest = withLinksTo(name, { enabled: false }, named()).filter((_, at) => at !== index);
  setEmitters(rest, selected.value > index ? selected.value - 1 : selected.value);
  const details = parents.map(
    (parent) => `“${parent}” gave birth in it. Pick another emitter in its Sub emitter card.`,
  );
  if (parents.length > 0) notify('warning', `The link to “${name}” is switched off`, details, () => text.value);
}

/** Sub-emitter modules follow the new name. */
export function renameEmitter(index: number, name: string): void {
  const old = names.value[index];
  if (name === old) return;
  const list = withLinksTo(old, { emitter: name }, emitters.value);
  list[index] = { ...list[index], name };
  batch(() => {
    soloed.value = soloed.value.map((other) => (other === old ? name : other));
    setEmitters(list, index);
  });
}

export function addModule(index: number, descriptor: ModuleDescriptor): void {
  const [child] = possibleChildren(names.value[index], emitters.value);
  const link = child === undefined ? { emitter: '', enabled: false } : { emitter: child };
  const extras = descriptor.type === 'subEmitter' ? link : undefined;
  const list = [...emitters.value];
  list[index] = withNewModule(list[index], descriptor, dimensions.value, extras);
  setEmitters(list, index);
}

/** Has an emitter hit what a game's colliders provide. */
export function letCollide(index: number): void {
  const { modules = [] } = emitters.value[index];
  const found = modules.findIndex(({ type }) => type === 'collision');
  const { enabled: _enabled, ...collision } = modules[found] ?? { type: 'collision' };
  setModules(
    index,
    setIn(modules, [found < 0 ? modules.length : found], { ...collision, providers: true }) as JsonObject[],
  );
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
