// The sub-emitter modules that tie one emitter to another.
import type { LooseEmitter } from './document.js';
import { isSame, type JsonObject } from './json.js';
import { nameOf } from './names.js';

export const isLinkTo = (name: string) => (module: JsonObject) =>
  module.type === 'subEmitter' && module.emitter === name;

export function withLinksTo(name: string, patch: JsonObject, list: readonly LooseEmitter[]): LooseEmitter[] {
  const isLink = isLinkTo(name);
  return list.map((emitter) =>
    emitter.modules?.some(isLink)
      ? { ...emitter, modules: emitter.modules.map((module) => (isLink(module) ? { ...module, ...patch } : module)) }
      : emitter,
  );
}

/** The names of the emitters that give birth in this one. */
export function parentsOf(name: string, list: readonly LooseEmitter[]): string[] {
  const feeds = (module: JsonObject) => isLinkTo(name)(module) && module.enabled !== false;
  return list.flatMap((emitter, index) => (emitter.modules?.some(feeds) ? nameOf(emitter, index) : []));
}

/** The emitters that this one can give birth in without making a circle. */
export function possibleChildren(name: string, list: readonly LooseEmitter[]): string[] {
  const line = new Set([name]);
  for (const each of line) for (const parent of parentsOf(each, list)) line.add(parent);
  return list.map(nameOf).filter((other) => !line.has(other));
}

/** The index in `after` of the emitter that a change was about, or -1 if that is none or has gone. */
export function changedEmitter(before: readonly LooseEmitter[], after: readonly LooseEmitter[]): number {
  const oldNames = before.map(nameOf);
  const arrived = after.findIndex((emitter, index) => !oldNames.includes(nameOf(emitter, index)));
  return arrived >= 0 ? arrived : after.findIndex((emitter, index) => !isSame(emitter, before[index]));
}
