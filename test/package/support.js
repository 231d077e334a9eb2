import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A new folder outside the checkout, which goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'motes-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A scratch folder in which `motes` is the built checkout. */
export function linkedProject() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/motes'), 'junction');
  return folder;
}

/** Resolves to the standard output, or rejects with all that was printed. */
export function command(cwd, program, ...args) {
  // Under `npm test` or a git hook, these would point back at the checkout.
  const inherited = /^(npm_(package|lifecycle|config_local_prefix)|GIT_(DIR|WORK_TREE|INDEX_FILE))/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout);
    });
  });
}

/** The fenced blocks of a Markdown file that are marked `js`, with the line that each starts on. */
export function examplesIn(page) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^ *```js\n(.*?)^ *```$/gms)].map(({ 1: code, index }) => ({
    page,
    code,
    line: text.slice(0, index).split('\n').length,
  }));
}

/** The minified text of a program that uses only these names. */
export async function bundleOf(names, entry = 'motes') {
  const stdin = { contents: `export { ${names} } from '${entry}';`, resolveDir: process.cwd() };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    charset: 'utf8',
    write: false,
    format: 'esm',
  });
  return outputFiles[0].text;
}
