// Installs the package as users do. Packing and preparing happen in a copy, since other tests are using dist/.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { command, examplesIn, ROOT, scratchFolder } from './support.js';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

function copyOfCheckout() {
  const copy = scratchFolder();
  const filter = (path) => !['node_modules', '.git', 'out'].includes(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter });
  return copy;
}

async function installAndUse(source) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await command(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);

  const targets = Object.values(manifest.exports).flatMap((target) => (target.types ? Object.values(target) : target));
  expect(targets.filter((target) => !existsSync(join(project, 'node_modules/motes', target)))).toEqual([]);
  expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['motes']);
  const notices = readFileSync(join(project, 'node_modules/motes/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['cli-progress', 'pngjs', 'tinypool']) expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));

  const [{ code }] = examplesIn('README.md');
  writeFileSync(join(project, 'first.js'), `${code}\nconsole.log('alive:', world.particleCount);`);
  expect(await command(project, process.execPath, 'first.js')).toMatch(/alive: [1-9]/);

  await command(project, 'npx', '--no', 'motes', 'render', 'fountain', '--out', 'fountain.png');
  const { data } = PNG.sync.read(readFileSync(join(project, 'fountain.png')));
  expect(new Set(data).size).toBeGreaterThan(100);

  const study = ['sweep', 'sparks', '--seeds', '2', '--seconds', '0.1', '--jobs', '2', '--out', 'study.csv'];
  await command(project, 'npx', '--no', 'motes', ...study);
  expect(readFileSync(join(project, 'study.csv'), 'utf8').trim().split('\n')).toHaveLength(3);
}

test('the packed tarball is well formed, installs, and runs the first example and the command', async () => {
  const copy = copyOfCheckout();
  // Some releases of npm prepare a package for packing even with --ignore-scripts.
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename, files }] = JSON.parse(await command(copy, 'npm', 'pack', '--json'));
  const outsideDist = files.map(({ path }) => path).filter((path) => !/^(dist|docs|examples)\//.test(path));
  expect(outsideDist.sort()).toEqual(['CHANGELOG.md', 'CONTRIBUTING.md', 'LICENSE', 'README.md', 'package.json']);

  const tarball = join(copy, filename);
  await installAndUse(tarball);
  await command(ROOT, 'npx', '--no', '--', 'publint', 'run', tarball, '--strict');
  const binary = ['--exclude-entrypoints', './motes.wasm'];
  await command(
    ROOT,
    'npx',
    '--no',
    '--',
    'attw',
    tarball,
    '--profile',
    'esm-only',
    '--no-definitely-typed',
    ...binary,
  );
}, 240_000);

test('a git URL builds itself, installs, and runs the first example and the command', async () => {
  const copy = copyOfCheckout();
  const git = (...args) => command(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  await git('init', '--quiet');
  await git('add', '--all');
  // The compiled kernels spare it a minute of the work that this checkout's own build has just done.
  await git('add', '--force', 'bindings/core/memory/generated');
  await git('commit', '--quiet', '--no-verify', '--no-gpg-sign', '--message', 'The checkout');
  expect(await git('ls-files', 'dist')).toBe('');
  await installAndUse(`git+${pathToFileURL(copy)}`);
}, 480_000);
