import { readFileSync } from 'node:fs';
import { Module } from 'node:module';
import { dirname, join } from 'node:path';
import { MotesError } from '../../index.js';

/** A file of the installed package, even when a framework has bundled this code into a server of its own. */
export function packageFile(path: string): string {
  let cause: unknown;
  // A bundler may set `import.meta.url` to where the server was built, which need not be where it runs.
  for (const from of [import.meta.url, `${process.cwd()}/`]) {
    try {
      // Bundlers rewrite a plain `createRequire`, so that it resolves to their own module numbers.
      return join(/* turbopackIgnore: true */ dirname(Module.createRequire(from).resolve('motes/package.json')), path);
    } catch (error) {
      cause = error;
    }
  }
  throw new MotesError('read-failed', `cannot find motes/${path}. Deploy node_modules/motes with the server.`, {
    cause,
  });
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(/* turbopackIgnore: true */ packageFile('package.json'), 'utf8')).version;
}
