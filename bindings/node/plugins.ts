import { access } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type CollisionProvider, defineModule, MotesError, type PluginModule } from '../index.js';
import { badArgument } from './arguments.js';
import { fileError, messageOf } from './files/errors.js';

/** What plugin files hold. */
export interface Plugins {
  readonly modules: readonly PluginModule[];
  readonly providers: readonly CollisionProvider[];
}

/**
 * Imports JavaScript files, and gathers the plugin modules and collision providers that they export: by
 * name, by default, or in a list.
 */
export async function loadPlugins(files: readonly string[]): Promise<Plugins> {
  if (!Array.isArray(files) || !files.every((file) => typeof file === 'string'))
    throw badArgument('a list of files', files, 'plugins');
  const modules = new Set<PluginModule>();
  const providers = new Set<CollisionProvider>();
  for (const file of files) {
    await access(file).catch((error) => {
      throw fileError('read', file, error);
    });
    try {
      const exported = candidatesIn(await import(pathToFileURL(resolve(file)).href));
      const found = exported.filter((value) => isProvider(value) || isModule(value));
      if (found.length === 0)
        throw new Error(
          'it exports no module (made by defineModule) and no provider (an object with a collide method).',
        );
      for (const value of found) {
        if (isProvider(value)) providers.add(value);
        else modules.add(value as PluginModule);
      }
      // A module that was written as a plain object is checked here, where its file can be named.
      for (const module of modules) defineModule(module);
    } catch (cause) {
      throw new MotesError('read-failed', `cannot load the plugin ${file}: ${messageOf(cause)}`, { cause });
    }
  }
  return { modules: [...modules].map((module) => defineModule(module)), providers: [...providers] };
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
