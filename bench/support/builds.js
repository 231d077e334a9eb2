// Other builds of Motes, to measure beside the working tree.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { register } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CACHE = join(ROOT, 'out/builds');

/**
 * The folder of a built checkout. A commit is built the first time that it is asked for.
 *
 * @param {string} name - A commit, or the path of a built checkout.
 */
export function findBuild(name) {
  // npm runs scripts from the package's folder, wherever it was called.
  const path = resolve(process.env.INIT_CWD ?? '.', name);
  if (existsSync(join(path, 'dist/index.js'))) return path;
  const folder = join(CACHE, commitOf(name));
  if (!existsSync(folder)) buildCommit(commitOf(name), folder);
  return folder;
}

/**
 * From now on, this process imports Motes from another build.
 *
 * @param {string} folder
 */
export function importFrom(folder) {
  register('./redirect.js', import.meta.url, { data: pathToFileURL(join(folder, 'package.json')).href });
}

/** @param {string} name */
function commitOf(name) {
  try {
    const query = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
    return execFileSync('git', query, { cwd: ROOT, encoding: 'utf8' }).trim();
  } catch {
    throw new Error(`--against: "${name}" is neither a commit nor a checkout with a built dist/.`);
  }
}

/**
 * @param {string} commit
 * @param {string} folder - Appears only once the build is whole.
 */
function buildCommit(commit, folder) {
  console.error(`Building ${commit.slice(0, 7)}…`);
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    const archive = execFileSync('git', ['archive', commit], { cwd: ROOT, maxBuffer: 2 ** 30 });
    execFileSync('tar', ['-x'], { cwd: draft, input: archive });
    const npm = (/** @type {string[]} */ ...words) => execFileSync('npm', words, { cwd: draft, stdio: [0, 2, 2] });
    if (isInstalled(draft)) symlinkSync(join(ROOT, 'node_modules'), join(draft, 'node_modules'), 'junction');
    else npm('ci', '--silent', '--ignore-scripts', '--include=dev');
    npm('run', '--silent', 'build', '--', '--no-types');
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * Whether the working tree has every package that a checkout locks, at that version.
 *
 * @param {string} checkout
 */
function isInstalled(checkout) {
  /** @type {(file: string) => Record<string, { version: string, optional?: boolean }>} */
  const packagesOf = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;
  const installed = packagesOf(join(ROOT, 'node_modules/.package-lock.json'));
  return Object.entries(packagesOf(join(checkout, 'package-lock.json'))).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}
