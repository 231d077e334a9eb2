// Finds the files that go with one being imported.
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { PNG } from 'pngjs';
import type { Companion, Importer } from '../../import/toolkit/importer.js';
import { fileError } from '../files/errors.js';

/** In order of their paths. Standard input has no folder, and so no companions. */
export async function findCompanions({ companions }: Importer, file: string, out: string): Promise<Companion[]> {
  if (!companions || companions.search === 'nowhere' || file === '-') return [];
  const folder = dirname(file);
  const files = await filesIn(folder, companions.search === 'below');
  return files
    .sort()
    .map((found) => companionAt(found, folder, dirname(out)))
    .filter(({ path }) => companions.names.test(path));
}

/** Hidden folders and links to folders are not entered. */
async function filesIn(folder: string, isDeep: boolean): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(cannotRead(folder))) {
    const path = join(folder, entry.name);
    if (entry.isFile() || entry.isSymbolicLink()) files.push([path]);
    else if (isDeep && entry.isDirectory() && !entry.name.startsWith('.')) files.push(await filesIn(path, true));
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
        .then((bytes) => PNG.sync.read(bytes))
        .then(({ width, height }) => ({ width, height }), cannotRead(file)),
  };
}

function cannotRead(path: string): (error: unknown) => never {
  return (error) => {
    throw fileError('read', path, error);
  };
}
