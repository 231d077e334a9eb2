import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** @typedef {ReturnType<typeof openBuild>} Build */
/** @typedef {typeof import('motes')} Motes */

/**
 * A built copy of the package, reached only as a user would reach it: through its manifest.
 * @param {string} folder
 */
export function openBuild(folder) {
  /** @type {{ version: string, bin: { motes: string }, exports: Record<string, string | Record<string, string>> }} */
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  /** @param {string} file */
  const path = (file) => resolve(folder, file);
  return {
    manifest,
    path,
    /** @param {string} entry A key of `exports`. */
    load(entry) {
      const target = manifest.exports[entry];
      const file = typeof target === 'string' ? target : (target.node ?? target.default);
      return import(pathToFileURL(path(file)).href);
    },
    /** @param {string[]} args */
    command: (...args) => execFileSync(process.execPath, [path(manifest.bin.motes), ...args], { encoding: 'utf8' }),
  };
}

/**
 * @template Result
 * @param {(path: (name: string) => string) => Promise<Result>} work Given the paths of files that last while it runs.
 */
export async function withScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), 'motes-release-'));
  try {
    return await work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
