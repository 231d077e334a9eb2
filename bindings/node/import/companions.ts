// Finds the files that go with one being imported.
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { imageSize } from 'image-size';
import type { Companion, Importer } from '../../import/toolkit/importer.js';
import { fileError } from '../files/errors.js';

interface Hints {
  /** The folder to look in, when the user has named one. */
  readonly assets?: string;
  /** Paths to try, from that folder or the file's. */
  readonly named?: readonly string[];
}

/** In order of their paths. Standard input has no folder, and so no companions but those in `assets`. */
export async function findCompanions(
  { companions }: Importer,
  file: string,
  out: string,
  { assets, named = [] }: Hints = {},
): Promise<Companion[]> {
  if (!companions || (file === '-' && !assets)) return [];
  const { search, project, names } = companions;
  const folder = resolve(dirname(file));
  const start = assets ? resolve(assets) : (enclosing(folder, project) ?? folder);
  if (assets) await readdir(assets).catch(cannotRead(assets));
  const files = new Set(search === 'nowhere' ? [] : await filesIn(start, search === 'below'));
  for (const path of named.map((name) => resolve(start, name)))
    if ((await stat(path).catch(() => undefined))?.isFile()) files.add(path);
  return [...files]
    .sort()
    .map((found) => companionAt(found, folder, dirname(out)))
    .filter(({ path }) => names.test(path));
}

function enclosing(folder: string, name: string | undefined): string | undefined {
  if (basename(folder) === name) return folder;
  return dirname(folder) === folder ? undefined : enclosing(dirname(folder), name);
}

/** Hidden folders, packages, links to folders and those that cannot be read are not entered. */
async function filesIn(folder: string, isDeep: boolean): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(cannotRead(folder))) {
    const path = join(folder, entry.name);
    if (entry.isFile() || entry.isSymbolicLink()) files.push([path]);
    else if (isDeep && entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
      files.push(await filesIn(path, true).catch(() => []));
  }
  return files.flat();
}

function companionAt(file: string, folder: string, outFolder: string): Companion {
  const pathFrom = (start: string) => relative(start, file).replaceAll(sep, '/');
  return {
    path: pathFrom(folder),
    bytes: () => readFile(file).catch(cannotRead(file)),
    url: async () => pathFrom(outFolder),
    imageSize: () =>
      readFile(file)
        .then(imageSize)
        .then(({ width, height }) => ({ width, height }), cannotRead(file)),
  };
}

function cannotRead(path: string): (error: unknown) => never {
  return (error) => {
    throw fileError('read', path, error);
  };
}
