// Node's module hooks for a plugin in TypeScript. They touch only a marked URL and the files that it imports in turn,
// so the rest of the program is loaded as before.
import { readFile } from 'node:fs/promises';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { stripTypes } from './strip-types.js';
import { importedFile, isTypeScript, PLUGIN_MARK } from './typescript.js';

export const resolve: ResolveHook = (specifier, context, next) => {
  if (!context.parentURL?.endsWith(PLUGIN_MARK) || !/^\.\.?\//.test(specifier)) return next(specifier, context);
  const path = importedFile(fileURLToPath(new URL(specifier, context.parentURL)));
  return next(pathToFileURL(path).href + (isTypeScript(path) ? PLUGIN_MARK : ''), context);
};

export const load: LoadHook = async (url, context, next) => {
  if (!url.endsWith(PLUGIN_MARK)) return next(url, context);
  const path = fileURLToPath(url);
  return { format: 'module', source: stripTypes(await readFile(path), path), shortCircuit: true };
};
