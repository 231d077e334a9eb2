// Runs the code that the editor offers, as it stands, on a page that has been open for a while and starts slowly.
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { build } from 'esbuild';
import { muzzleFlash } from 'motes/presets';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { ENGINES, snippetFor } from '../../bindings/editor/files/snippets.ts';
import { describeInBrowser, launchChromium, openWindow, serve, watchProblems } from '../browser/support.js';
import { folderWith, ROOT } from './support.js';

const FILE = "a shot's #1.json";
const STEERED = {
  params: { 'how big': { type: 'number', default: 40 }, team: { type: 'color' } },
  dimensions: 2,
  emitters: [
    { name: 'puff', bursts: [{ count: 3 }], lifetime: 0.09, size: { param: 'how big' }, color: { param: 'team' } },
  ],
};
const PLACE = { node: 'barrel', offset: [-40, 0, 0] };

/** What each snippet says that the user has. The model is out of view, and only its attachment in it. */
const THREE = `
  import * as THREE from 'three';
  const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') });
  const [scene, camera, model] = [new THREE.Scene(), new THREE.PerspectiveCamera(), new THREE.Group()];
  camera.position.set(40, 0, 3);
  model.add(Object.assign(new THREE.Group(), { name: 'barrel' })).position.x = 80;`;
const BABYLON = `
  import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
  import { Engine } from '@babylonjs/core/Engines/engine.js';
  import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
  import { Scene } from '@babylonjs/core/scene.js';
  const engine = new Engine(document.querySelector('canvas'));
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  new TargetCamera('camera', new Vector3(0, 0, -3), scene);
  engine.runRenderLoop(() => scene.render());`;
const PIXI = `
  import { Application } from 'pixi.js';
  const app = new Application();
  await app.init({ canvas: document.querySelector('canvas'), width: 96, height: 96 });`;
const MOUNT = `
  import { createRoot } from 'react-dom/client';
  createRoot(document.querySelector('div')).render(<App />);`;
const MOUNT_WITH_MODEL = `
  import { createRoot } from 'react-dom/client';
  import { Group } from 'three';
  const model = new Group();
  model.add(Object.assign(new Group(), { name: 'barrel' }));
  model.getObjectByName('barrel').position.x = 80;
  createRoot(document.querySelector('div')).render(<App model={model} />);`;
/** It is in view only from the attachment, which is at x = 40. */
const FAR_LEFT = { emitters: [{ bursts: [{ count: 3 }], lifetime: 0.09, position: [-40, 0, 0] }] };
const IN_FILE = { file: 'rifle.attachments.json', name: 'muzzle' };

const CASES = [
  { engine: 'three.js', before: THREE, attachment: { place: PLACE } },
  { engine: 'three.js', before: THREE, attachment: IN_FILE },
  { engine: 'React Three Fiber', after: MOUNT },
  { engine: 'React Three Fiber', after: MOUNT, effect: STEERED },
  { engine: 'React Three Fiber', after: MOUNT_WITH_MODEL, effect: FAR_LEFT, attachment: { place: PLACE } },
  { engine: 'React Three Fiber', after: MOUNT_WITH_MODEL, effect: FAR_LEFT, attachment: IN_FILE },
  { engine: 'Babylon.js', before: BABYLON },
  { engine: 'PixiJS', before: PIXI, effect: STEERED },
  { engine: 'WebGL', after: "document.dispatchEvent(new MouseEvent('click', { clientX: 48, clientY: 48 }));" },
];

/** Runs in the page, before its code. Frames come only when the test gives them. */
function takeTheClock() {
  let now = 5000;
  let waiting = [];
  performance.now = () => now;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.cancelAnimationFrame = () => {};
  globalThis.isWaitingForAFrame = () => waiting.length > 0;
  /** Whether anything shows in each frame. They come in one go, which leaves no time for work in the background. */
  globalThis.showsIn = (gaps) =>
    gaps.map((gap) => {
      now += gap;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(now);
      const copy = new OffscreenCanvas(96, 96).getContext('2d', { willReadFrequently: true });
      for (const canvas of document.querySelectorAll('canvas')) copy.drawImage(canvas, 0, 0, 96, 96);
      return copy.getImageData(0, 0, 96, 96).data.some((byte, i) => i % 4 === 0 && byte > 100);
    });
}

it('has a case for every engine', () => {
  expect(new Set([...CASES.map(({ engine }) => engine), 'Node'])).toEqual(new Set(ENGINES));
});

it('reports the particles of a one-shot effect in Node', () => {
  const { folder, path } = folderWith({ [FILE]: STEERED });
  mkdirSync(path('node_modules'));
  symlinkSync(ROOT, path('node_modules/motes'), 'junction');
  const code = snippetFor('Node', { file: FILE, effect: STEERED });
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', code], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(printed.replace(/\p{Cc}\[\d+m/gu, '')).toBe('puff 3 at most\n');
});

describeInBrowser("the editor's code", () => {
  let browser;
  let window;
  beforeAll(async () => {
    browser = await launchChromium();
    window = await openWindow(browser, { viewport: { width: 96, height: 96 } });
    await window.addInitScript(takeTheClock);
  });
  afterAll(() => browser?.close());

  it.each(CASES)(
    'shows a one-shot effect in $engine (%#)',
    async ({ engine, before = '', after = '', effect = muzzleFlash, attachment }) => {
      const contents = [before, snippetFor(engine, { file: FILE, effect, attachment }), after].join('\n');
      const { outputFiles } = await build({
        stdin: { contents, loader: 'jsx', resolveDir: ROOT },
        bundle: true,
        format: 'esm',
        jsx: 'automatic',
        define: { 'process.env.NODE_ENV': '"production"' },
        write: false,
      });
      const server = await serve({
        '/index.html': `<!doctype html>${before ? '<canvas width=96 height=96></canvas>' : '<div style="height:80px"></div>'}`,
        '/page.js': outputFiles[0].contents,
        "/a%20shot's%20%231.json": JSON.stringify(effect),
        ...(attachment?.file && { [`/${attachment.file}`]: JSON.stringify({ attachments: { muzzle: PLACE } }) }),
      });
      onTestFinished(server.close);
      const page = await window.newPage();
      onTestFinished(() => page.close());
      const problems = watchProblems(page);
      await page.goto(server.url);
      await page.evaluate("import('/page.js').then(() => {})");
      await expect.poll(() => page.evaluate('isWaitingForAFrame()')).toBe(true);

      const shown = await page.evaluate((gaps) => globalThis.showsIn(gaps), [16, 400, ...Array(14).fill(16)]);
      expect([shown.includes(true), shown.at(-1)]).toEqual([true, false]);
      expect(problems.filter((problem) => !problem.includes('deprecated'))).toEqual([]);
    },
  );
});
