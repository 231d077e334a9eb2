import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file of this package, wherever it is installed and whichever chunk this code is bundled into. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('motes/package.json')), path);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;
}
