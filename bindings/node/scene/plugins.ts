import { access } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { badArgument } from '../../core/checks/arguments.js';
import { type CollisionProvider, defineModule, MotesError, type PluginModule } from '../../index.js';
import { measureIn, type Plugins, pluginsIn } from '../../protocol/plugin-exports.js';
import { fileError, messageOf } from '../files/errors.js';
import { packageFile } from '../process/package-files.js';
import type { Measure } from './own-measure.js';
import { isTypeScript, PLUGIN_MARK } from './typescript.js';

export type { Plugins };

/** With the `measure` of each file that has one. */
export interface LoadedPlugins extends Plugins {
  readonly measures: readonly Measure[];
}

/**
 * Imports JavaScript or TypeScript files, and gathers the plugin modules and collision providers that they export: by
 * name, by default, or in a list.
 */
export async function loadPlugins(files: readonly string[]): Promise<Plugins> {
  const { modules, providers } = await loadWithMeasures(files);
  return { modules, providers };
}

export async function loadWithMeasures(files: readonly string[]): Promise<LoadedPlugins> {
  if (!Array.isArray(files) || !files.every((file) => typeof file === 'string'))
    throw badArgument('a list of files', files, 'plugins');
  const modules = new Map<PluginModule, PluginModule>();
  const providers = new Set<CollisionProvider>();
  const measures = new Set<Measure>();
  for (const file of files) {
    await access(file).catch((error) => {
      throw fileError('read', file, error);
    });
    try {
      const url = await importableUrl(resolve(/* turbopackIgnore: true */ file));
      const exports = await import(/* webpackIgnore: true */ /* @vite-ignore */ url);
      const found = pluginsIn(exports);
      if (measureIn(exports)) measures.add(measureIn(exports) as Measure);
      for (const provider of found.providers) providers.add(provider);
      // A module that was written as a plain object is checked here, where its file can be named.
      for (const module of found.modules) modules.set(module, defineModule(module));
    } catch (cause) {
      throw new MotesError('read-failed', `cannot load the plugin ${file}: ${messageOf(cause)}`, { cause });
    }
  }
  return { modules: [...modules.values()], providers: [...providers], measures: [...measures] };
}

let hooks: Promise<void> | undefined;

async function importableUrl(path: string): Promise<string> {
  const url = pathToFileURL(path).href;
  if (!isTypeScript(path)) return url;
  hooks ??= import('node:module').then(({ register }) =>
    register(pathToFileURL(packageFile('dist/typescript-hooks.js'))),
  );
  await hooks;
  return url + PLUGIN_MARK;
}
