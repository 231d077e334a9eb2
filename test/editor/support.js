// Starts `motes edit` in a folder of its own, and drives its page by the names that a user or a screen reader sees.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, openWindow, Picture, watchProblems } from '../browser/support.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');

/** For a busy machine: nothing waits this long when all is well. */
const PATIENCE = 60_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

/** A folder that lasts for one test. Files that are not text or bytes are written as JSON. */
export function folderWith(files = {}, onFinished = onTestFinished) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'motes-editor-')));
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, data) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data));
  };
  for (const [name, data] of Object.entries(files)) write(name, data);
  return { folder, path, write, read: (name) => readFileSync(path(name), 'utf8') };
}

export async function startEditor(args, files, onFinished = onTestFinished) {
  const place = folderWith(files, onFinished);
  const child = spawn(process.execPath, [CLI, 'edit', ...args, '--no-open', '--port', '0'], { cwd: place.folder });
  const exited = once(child, 'exit');
  const stop = () => child.kill('SIGINT') && exited;
  onFinished(stop);
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited]);
  return { ...place, url: String(printed).trim(), stop };
}

/**
 * One browser for the tests of a `describe`. Returns a function that opens a page with nothing stored. It draws a
 * sixteenth of its pixels, in the same layout, unless it is opened `{ sharp: true }` for `look()`.
 */
export function useBrowser() {
  let browser;
  const windows = new Map();
  const originsInUse = new Set();
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** Tests share a window. Only a second visitor to one origin needs a profile of its own. */
  async function profileFor(origin, deviceScaleFactor) {
    const options = windowOptions(deviceScaleFactor);
    if (originsInUse.has(origin)) {
      const context = await browser.newContext(options);
      onTestFinished(() => context.close());
      return context;
    }
    originsInUse.add(origin);
    if (!windows.has(deviceScaleFactor)) windows.set(deviceScaleFactor, await openWindow(browser, options));
    const context = windows.get(deviceScaleFactor);
    onTestFinished(async () => {
      const [blank, ...tabs] = context.pages();
      await Promise.all(tabs.map((tab) => tab.close()));
      // A later server may be given the same port.
      const inspector = await context.newCDPSession(blank);
      await inspector.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
      await inspector.detach();
      originsInUse.delete(origin);
    });
    return context;
  }

  return async function open(url, { sharp = false } = {}) {
    const context = await profileFor(new URL(url).origin, sharp ? 1 : 0.25);
    context.setDefaultTimeout(PATIENCE);
    return visit(context, url);
  };
}

/**
 * One page for all the tests of a `describe`, since opening one takes longer than most of them. Returns a function that
 * puts an effect in it, paused, and resolves to the user and the server.
 */
export function useSharedEditor({ sharp = false, files = {} } = {}) {
  const cleanUps = [];
  let editor;
  let user;
  beforeAll(async () => {
    const probe = { emitters: [{ rate: 10, modules: [{ type: 'weather.wind' }] }] };
    const all = { ...PLUGIN_FILES, ...files, 'a.json': probe };
    editor = await startEditor(['a.json', '--plugin', 'plugins/wind.mjs'], all, (each) => cleanUps.push(each));
    const browser = await launchChromium();
    cleanUps.push(() => browser.close());
    const context = await browser.newContext(windowOptions(sharp ? 1 : 0.25));
    context.setDefaultTimeout(PATIENCE);
    user = await visit(context, editor.url);
    await user.page.waitForFunction(() => globalThis.editorWorld);
  });
  afterEach(() => expect(user.problems.splice(0)).toEqual([]));
  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  let opened = 0;
  return async function load(effect) {
    const name = `effect ${++opened}`;
    await user.drop('next.json', JSON.stringify({ name, ...effect }));
    await eventually(() => user.box('Effect name').inputValue()).toBe(name);
    await user.tab('Inspector');
    await user.frames();
    return {
      user,
      editor,
      async saved() {
        await user.save();
        return JSON.parse(editor.read('a.json'));
      },
    };
  };
}

/** With reduced motion the editor starts paused, and so draws only when something changes. */
function windowOptions(deviceScaleFactor) {
  return { viewport: { width: 1100, height: 640 }, deviceScaleFactor, reducedMotion: 'reduce' };
}

async function visit(context, url) {
  const user = new User(await context.newPage());
  await user.page.goto(url);
  await user.button('Presets').waitFor();
  return user;
}

export class User {
  constructor(page) {
    this.page = page;
    this.problems = watchProblems(page);
  }

  button = (name, within = this.page) => within.getByRole('button', { name, exact: true });
  box = (name, within = this.page) => within.getByRole('textbox', { name, exact: true });
  card = (name) => this.page.getByRole('region', { name, exact: true });
  click = (name, within) => this.button(name, within).click();
  tab = (name) => this.page.getByRole('tab', { name }).click();
  choose = (name, value) => this.page.getByRole('combobox', { name, exact: true }).selectOption(value);
  sees = (text) => this.page.getByText(text).first().waitFor();
  emitters = () => this.page.locator('.emitter-name').allTextContents();
  scrub = (seconds) => this.page.getByRole('slider', { name: 'Time', exact: true }).fill(String(seconds));

  /** The same address, in another tab of the same profile. */
  newTab = () => visit(this.page.context(), this.page.url());

  /** Over what is there, and key by key, since a box acts on each. */
  async type(name, text, within, lastKey = 'Enter') {
    await this.box(name, within).selectText();
    await this.page.keyboard.type(String(text));
    if (lastKey) await this.page.keyboard.press(lastKey);
  }

  /** Once the player has taken up what was asked of it. */
  frames = () =>
    this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

  /** Reads the effect that plays. It needs the wind plugin to have run. */
  async playing(read) {
    await this.frames();
    return this.page.evaluate(`(${read})(globalThis.editorWorld.effects[0])`);
  }

  async open(button, paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.click(button)]);
    await chooser.setFiles(paths);
  }

  notices = () => this.page.locator('.notice:not(:has(.success))').allTextContents();

  async menu(button, item, within) {
    await this.click(button, within);
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
  }

  async addModule(title) {
    await this.click('Add module');
    await this.type('Search modules', title);
    await this.card(title).waitFor();
  }

  async save() {
    await Promise.all([this.page.waitForResponse(/\/api\//), this.page.keyboard.press('Control+s')]);
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  /** A point in an element, as shares of its width and height. */
  async pointIn(locator, x = 0.5, y = 0.5) {
    await locator.scrollIntoViewIfNeeded();
    const box = await locator.boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.locator('.viewport > canvas').dispatchEvent('drop', { dataTransfer });
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.click(button)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
  }

  /** The rows of a table of statistics, as text. */
  table(name) {
    const rows = this.page.getByRole('table', { name }).locator('tbody tr');
    return rows.evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  /** The viewport's pixels, and where it is in the page. */
  async look() {
    expect(await this.page.evaluate('devicePixelRatio'), 'open the page with { sharp: true }').toBe(1);
    const clip = await this.page.locator('.viewport > canvas').boundingBox();
    return Object.assign(new Picture(await this.page.screenshot({ clip })), { left: clip.x, top: clip.y });
  }
}

/** Imports Motes and a file beside it, and lets a test reach the editor's world: the only one that is profiled. */
export const PLUGIN_FILES = {
  'plugins/wind.mjs': `
    import { defineModule, field } from 'motes';
    import { push } from '../lib/push.mjs';
    export default defineModule({
      type: 'weather.wind',
      title: 'Wind',
      fields: { force: field.number(6, { min: 0, max: 100, unit: 'knots', description: 'How hard it blows.' }) },
      update({ particles, deltaTime, world }, { force }) {
        if (world.profile) globalThis.editorWorld = world;
        push(particles, force * deltaTime);
      },
    });`,
  'lib/push.mjs': `
    export function push({ count, velocityX }, change) {
      for (let i = 0; i < count; i++) velocityX[i] += change;
    }`,
};

/** It imports files in each of the ways that TypeScript allows. */
export const TYPED_PLUGIN = {
  'gust.ts': `
    import { defineModule, field, type ModuleContext } from 'motes';
    import { Strength } from './lib/strength.js';
    import { TITLE } from './lib/title';
    export default defineModule({
      type: 'weather.gust',
      title: TITLE as string,
      fields: { force: field.number(Strength.Fresh) },
      update({ particles }: ModuleContext, { force }: { force: number }): void {
        particles.velocityX.fill(force);
      },
    });`,
  'lib/strength.ts': 'export enum Strength { Fresh = 7 }',
  'lib/title.ts': "export const TITLE: string = 'Gust';",
};

/** A rifle along −Z: a stock, and a barrel that is a child node, both made of one unit cube. */
export function rifle() {
  const corners = Float32Array.from({ length: 24 }, (_, i) => (((i / 3) >> (i % 3)) & 1) - 0.5);
  const faces = Uint8Array.from('021123456576014154263367042246135375', Number);
  const bytes = Buffer.concat([Buffer.from(corners.buffer), faces]);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'rifle', children: [1, 2] },
      { name: 'stock', mesh: 0, translation: [0, 0.9, 0.3], scale: [0.1, 0.25, 0.6] },
      { name: 'barrel.R', translation: [0, 1, -0.5], children: [3] },
      { name: 'tube', mesh: 0, scale: [0.08, 0.08, 1] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.2, 0.2, 0.2, 1], metallicFactor: 0 } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3', min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
      { bufferView: 1, componentType: 5121, count: 36, type: 'SCALAR' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 96 },
      { buffer: 0, byteOffset: 96, byteLength: 36 },
    ],
    buffers: [{ uri: 'rifle.bin', byteLength: bytes.length }],
  };
  return { 'rifle.gltf': gltf, 'rifle.bin': bytes };
}

/** The rifle as one binary file, with a stock that glows cyan. */
export function binaryRifle() {
  const { 'rifle.gltf': gltf, 'rifle.bin': bytes } = rifle();
  gltf.materials.push({ ...gltf.materials[0], emissiveFactor: [0, 1, 1] });
  gltf.meshes.push({ primitives: [{ ...gltf.meshes[0].primitives[0], material: 1 }] });
  gltf.nodes[1].mesh = 1;
  gltf.buffers = [{ byteLength: bytes.length }];
  const text = JSON.stringify(gltf);
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (type, data) => [word(data.length), Buffer.from(type), data];
  const body = Buffer.concat([
    ...chunk('JSON', Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)))),
    ...chunk('BIN\0', bytes),
  ]);
  return { 'rifle.glb': Buffer.concat([Buffer.from('glTF'), word(2), word(12 + body.length), body]) };
}
