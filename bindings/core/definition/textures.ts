// The places in an emitter that name a texture, and the effect's table of those that are shared.
import { isObject, type JsonObject } from '../checks/json.js';

export type TextureTable = Readonly<Record<string, string>> | undefined;

export function urlOf(name: string, table: TextureTable): string {
  return table && Object.hasOwn(table, name) ? table[name] : name;
}

/** A copy of an emitter or a module, checked or not, with each texture's name changed. */
export function mapTextures<Part extends object>(part: Part, change: (name: string) => string): Part {
  const changed = (names: unknown): unknown =>
    typeof names === 'string' ? change(names) : Array.isArray(names) ? names.map(changed) : names;
  const within = (holder: JsonObject) =>
    holder.texture === undefined ? holder : { ...holder, texture: changed(holder.texture) };
  const ofModule = (module: unknown) => (isObject(module) && module.type === 'trail' ? within(module) : module);
  const { render, modules } = part as JsonObject;
  return {
    ...(ofModule(part) as Part),
    ...(isObject(render) && { render: within(render) }),
    ...(Array.isArray(modules) && { modules: modules.map(ofModule) }),
  };
}

/** With URLs in place of the table's names. */
export function withUrls<Part extends object>(part: Part, table: TextureTable): Part {
  return table ? mapTextures(part, (name) => urlOf(name, table)) : part;
}
