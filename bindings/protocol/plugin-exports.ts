// What the command and the editor's page both take from a plugin file.
import type { CollisionProvider, PluginModule } from '../index.js';

/** What plugin files hold. */
export interface Plugins {
  /** For a world's `modules`. */
  readonly modules: readonly PluginModule[];
  /** For `world.addCollisionProvider`. */
  readonly providers: readonly CollisionProvider[];
}

/** What one file exports: by name, by default, or in a list. Its modules are not yet checked. */
export function pluginsIn(exports: Record<string, unknown>): Plugins {
  const exported = candidatesIn(exports);
  const providers = exported.filter(isProvider);
  const modules = exported.filter((value): value is PluginModule => !isProvider(value) && isModule(value));
  if (providers.length + modules.length === 0 && !measureIn(exports))
    throw new Error(
      'it exports no module (made by defineModule), no provider (an object with a collide method) and no measure.',
    );
  return { modules, providers };
}

/** Its function of that name, for sweeps. */
export function measureIn(exports: Record<string, unknown>): unknown {
  const measure = exports.measure ?? Object(exports.default).measure;
  return typeof measure === 'function' ? measure : undefined;
}

/** CommonJS exports arrive inside the default one. */
function candidatesIn(exports: Record<string, unknown>): unknown[] {
  const inner = isModule(exports.default) || isProvider(exports.default) ? [] : Object.values(exports.default ?? {});
  return [...Object.values(exports), ...inner].flat();
}

function isProvider(value: unknown): value is CollisionProvider {
  return typeof (value as CollisionProvider | undefined)?.collide === 'function';
}

function isModule(value: unknown): value is PluginModule {
  const { type, stage, update, onEmit } = Object(value);
  return typeof type === 'string' && Boolean(stage || update || onEmit);
}
