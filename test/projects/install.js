// Packs once, and installs each project once. With MOTES_PROJECTS set, they are kept in that folder for the next run.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { command, ROOT } from '../package/support.js';

const PROJECTS = {
  bare: '',
  // The first releases that the manual claims.
  oldest: 'three@0.160.0 @babylonjs/core@8.0.0 pixi.js@8.7.0 react@18.3 react-dom@18.3 @react-three/fiber@8.17.10',
  oldestWebgpu: 'three@0.181.0',
  app: 'next@16.5.3 react@19.3.1 react-dom@19.3.1 vue@3.5.48 @react-three/fiber@9.8.2 @react-three/drei@10.7.9 three@0.170 @babylonjs/core@8 pixi.js@8.14',
  tooOld: 'pixi.js@7 @pixi/particle-emitter@5 three@0.159 @babylonjs/core@7',
  // The checkout's own engines are linked in.
  newest: '',
};
const LINKED = ['three', '@types', '@babylonjs', 'pixi.js', 'react', 'react-dom', '@react-three', 'ogl'];

export default async function install({ provide }) {
  const folder = process.env.MOTES_PROJECTS ?? mkdtempSync(join(tmpdir(), 'motes-projects-'));
  const tarball = await pack(join(folder, 'package'));
  const installs = Object.entries(PROJECTS).map(async ([name, packages]) => {
    const project = join(folder, name);
    rmSync(join(project, name === 'newest' ? 'node_modules' : 'node_modules/motes'), { recursive: true, force: true });
    cpSync(new URL('pages', import.meta.url), project, { recursive: true });
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--ignore-scripts', '--no-package-lock'];
    await command(project, 'npm', 'install', ...flags, ...packages.split(' ').filter(Boolean), tarball);
  });
  await Promise.all(installs);
  for (const name of LINKED)
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'newest/node_modules', name), 'junction');
  provide('projects', folder);
  return () => process.env.MOTES_PROJECTS || rm(folder, { recursive: true, force: true });
}

/** From a copy with no scripts, since some releases of npm build a package for packing even with --ignore-scripts. */
async function pack(copy) {
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  rmSync(copy, { recursive: true, force: true });
  mkdirSync(copy, { recursive: true });
  for (const name of [...manifest.files, 'README.md', 'LICENSE'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename }] = JSON.parse(await command(copy, 'npm', 'pack', '--json'));
  return join(copy, filename);
}
