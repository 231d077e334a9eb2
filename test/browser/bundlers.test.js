// Builds project/ outside the checkout, with no configuration, and runs the result.
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { command, ROOT, scratchFolder } from '../package/support.js';
import { BLACK, expectNear, RED } from './pixels.js';
import { describeInBrowser, launchChromium, Picture, serve, watchProblems } from './support.js';

/** Motes is copied in as npm would unpack it, so that nothing resolves through the checkout. */
function createProject() {
  const project = scratchFolder();
  cpSync(new URL('project', import.meta.url), project, { recursive: true });
  mkdirSync(join(project, 'node_modules/motes'), { recursive: true });
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(project, 'node_modules/motes', name), { recursive: true });
  for (const name of ['three', '@babylonjs', 'pixi.js'])
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name), 'junction');
  return project;
}

const BUILDS = {
  Vite: (project) => command(project, process.execPath, join(ROOT, 'node_modules/vite/bin/vite.js'), 'build'),
  esbuild(project) {
    const { warnings } = buildSync({ absWorkingDir: project, entryPoints: ['main.js'], bundle: true, outdir: 'dist' });
    expect(warnings).toEqual([]);
    cpSync(join(project, 'index.html'), join(project, 'dist/index.html'));
  },
};

describeInBrowser('a project outside the checkout', () => {
  it.each(Object.keys(BUILDS))('builds with %s, and draws in all three engines', async (bundler) => {
    const project = createProject();
    await BUILDS[bundler](project);
    const dist = join(project, 'dist');
    const files = readdirSync(dist, { recursive: true }).filter((file) => statSync(join(dist, file)).isFile());
    const server = await serve(Object.fromEntries(files.map((file) => [`/${file}`, readFileSync(join(dist, file))])));
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    const problems = watchProblems(page);
    await page.goto(server.url);
    const pictures = await page.evaluate('globalThis.pictures');
    expect([problems, pictures.length]).toEqual([[], 3]);
    for (const picture of pictures.map((source) => new Picture(source)))
      expectNear([...picture.at(32, 32), ...picture.at(2, 2)], [...RED, ...BLACK]);
  });
});

it('keeps WebGPU and the other engines out of a bundle for WebGLRenderer', () => {
  const options = { absWorkingDir: ROOT, entryPoints: ['dist/three.js'], bundle: true, write: false, metafile: true };
  const packages = Object.keys(buildSync(options).metafile.inputs).filter((file) => file.includes('node_modules'));
  expect(packages.map((file) => file.split('/').at(-1)).sort()).toEqual(['three.core.js', 'three.module.js']);
});
