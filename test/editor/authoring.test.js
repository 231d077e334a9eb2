import { mkdirSync, symlinkSync } from 'node:fs';
import { builtInModules, ParticleWorld, parseAttachments, parseEffect } from 'motes';
import { ParticleView } from 'motes/three';
import { Euler, Group, MathUtils, Quaternion } from 'three';
import { expect, it } from 'vitest';
import { describeInBrowser, makePng } from '../browser/support.js';
import { binaryRifle, eventually, PLUGIN_FILES, ROOT, rifle, startEditor, useBrowser } from './support.js';

const WIND = ['--plugin', 'plugins/wind.mjs'];
const isRed = (r, g, b) => r > 200 && g < 50 && b < 50;
const isGreen = (r, g, b) => g > 200 && r < 50 && b < 50;
const isMagenta = (r, g, b) => r > 200 && g < 50 && b > 200;
const isCyan = (r, g, b) => r < 150 && g > 200 && b > 200;
const FLASH = {
  emitters: [{ bursts: [{ count: 8 }], lifetime: 'forever', space: 'local', size: 0.12, color: '#f0f' }],
};

/** Runs in the page and in Node alike. */
function drawnBy(world = globalThis.editorWorld) {
  return world?.effects[0].emitters.map((emitter) => {
    const { count, positionSize, color } = emitter.instances();
    return [...positionSize.subarray(0, 4 * count), ...color.subarray(0, 4 * count)].join();
  });
}

describeInBrowser('making an effect in the editor', () => {
  const open = useBrowser();

  it('builds a two-emitter galaxy from nothing, and the saved file plays the same in Node', async () => {
    const editor = await startEditor(['galaxy.json', ...WIND], PLUGIN_FILES);
    const user = await open(editor.url, { sharp: true });
    const { page } = user;
    await user.click('Add an emitter');
    await user.menu('More for emitter', 'Rename');
    await user.type('Emitter name', 'stars');
    await user.type('Rate', 0);
    await user.click('Add to Bursts');
    await user.type('Count', 400);
    await user.type('Size', 90);
    await user.menu('Lifetime form', 'Forever');
    await user.addModule('Galaxy');

    await user.menu('More for stars', 'Duplicate');
    await user.type('Count', 50);
    await user.type('Falloff', 0);
    await user.type('Radius min', 80);
    await user.addModule('Color over life');
    const gradient = page.locator('.gradient');
    await page.mouse.dblclick(...(await user.pointIn(gradient, 0.5, 0.3)));
    await user.type('Gradient key color', '#3080ff');
    await user.drag(await user.pointIn(user.button('Gradient key 2')), await user.pointIn(gradient, 0.25));

    await user.click('Add module');
    await page.getByRole('button', { name: /^Wind Plugin/ }).click();
    await user.type('Force', 40, user.card('Wind'));
    await user.click('Remove Wind');
    await user.click('Undo');
    expect(await user.box('Force').inputValue()).toBe('40');
    await page.keyboard.press('Control+z');
    await eventually(() => user.box('Force').inputValue()).toBe('6');
    await user.click('Redo');
    await user.save();

    const saved = parseEffect(editor.read('galaxy.json'));
    const stars = { rate: 0, lifetime: 'forever', speed: 2, spread: 20, size: 90 };
    expect(saved.emitters).toEqual([
      { name: 'stars', ...stars, bursts: [{ count: 400 }], modules: [{ type: 'galaxy' }] },
      {
        name: 'stars 2',
        ...stars,
        bursts: [{ count: 50 }],
        modules: [
          { type: 'galaxy', falloff: 0, radius: { min: 80, max: 150 } },
          {
            type: 'colorOverLife',
            gradient: [
              [0, '#ffffff'],
              [0.25, '#3080ff'],
              [1, '#ffffff'],
            ],
          },
          { type: 'weather.wind', force: 40 },
        ],
      },
    ]);

    mkdirSync(editor.path('node_modules'));
    symlinkSync(ROOT, editor.path('node_modules/motes'), 'junction');
    const world = new ParticleWorld({ modules: [(await import(editor.path('plugins/wind.mjs'))).default] });
    world.add(saved, { seed: 0 });
    for (let step = 0; step < 90; step++) world.step(1 / 60);
    await user.scrub(1.5);
    await eventually(() => page.evaluate(drawnBy)).toEqual(drawnBy(world));
    await eventually(() => user.table('Particles')).toEqual([
      ['stars', '400', '400', '0'],
      ['stars 2', '50', '50', '0'],
    ]);
    // The camera has backed away by itself from an effect that is thousands of units across.
    const seen = (await user.look()).find((r, g, b) => r > 240 && g > 240 && b > 240);
    expect(seen.width).toBeGreaterThan(150);
    expect(user.problems).toEqual([]);
  });

  it('keeps living particles through edits and a rename, and times each stage and plugin', async () => {
    const emitter = {
      name: 'a',
      rate: 20,
      lifetime: 1000,
      speed: 1,
      size: 0.05,
      capacity: 3,
      modules: [{ type: 'weather.wind', force: 0 }],
    };
    const editor = await startEditor(['a.json', ...WIND], { ...PLUGIN_FILES, 'a.json': { emitters: [emitter] } });
    const user = await open(editor.url);
    const first = () =>
      user.page.evaluate(() => {
        const [{ name, particles, settings }] = globalThis.editorWorld.effects[0].emitters;
        return { name, speed: settings.speed, id: particles.id[0], velocityY: particles.velocityY[0] };
      });
    await user.scrub(1);
    await eventually(() => user.table('Particles')).toEqual([['a', '3', '3', '17']]);
    const before = await first();
    await user.click('Play');
    await user.type('Speed', 9);
    await user.button('a').press('F2');
    await user.type('Emitter name', 'b');
    await eventually(async () => (await user.table('Time')).map(([name]) => name)).toEqual(
      expect.arrayContaining(['Motion', 'Births', 'weather.wind']),
    );
    await user.click('Pause');
    expect(await first()).toEqual({ ...before, name: 'b', speed: 9, velocityY: 1 });
    await user.click('Restart');
    await eventually(() => user.table('Particles')).toEqual([['b', '0', '3', '0']]);
    expect(user.problems).toEqual([]);
  });

  it('places a muzzle with the handle, in a file that an adapter attaches to', async () => {
    const editor = await startEditor(['flash.json', '--model', 'rifle.gltf'], { ...rifle(), 'flash.json': FLASH });
    const user = await open(editor.url, { sharp: true });
    const findFlash = async () => (await user.look()).find(isMagenta);
    await user.choose('Node', 'barrel.R');
    await user.type('Offset z', -0.6);
    await user.click('Frame the effect');
    await user.tab('Statistics');
    await eventually(async () => (await findFlash()).count).toBeGreaterThan(20);
    const [placed, { left, top }] = [await findFlash(), await user.look()];

    // The handle's Y arrow points up from the flash.
    await user.tab('Attachment');
    await user.drag([left + placed.x, top + placed.y - 40], [left + placed.x, top + placed.y - 90]);
    await user.save();
    await user.sees('Saved rifle.attachments.json');
    const { muzzle } = parseAttachments(editor.read('rifle.attachments.json')).attachments;
    expect(muzzle).toEqual({ node: 'barrel.R', offset: [0, expect.any(Number), -0.6] });
    expect(muzzle.offset[1]).toBeGreaterThan(0.1);
    await user.tab('Statistics');
    await eventually(async () => Math.abs(placed.y - (await findFlash()).y - 50)).toBeLessThan(6);

    await user.tab('Attachment');
    await user.page.getByRole('switch', { name: 'Swing' }).click();
    await user.tab('Statistics');
    await eventually(async () => Math.abs((await findFlash()).x - placed.x)).toBeGreaterThan(25);

    const barrel = Object.assign(new Group(), { name: 'barrelR' });
    barrel.position.set(0, 1, -0.5);
    const world = new ParticleWorld();
    const { transform } = new ParticleView(world).attach(world.add(FLASH), new Group().add(barrel), muzzle);
    expect(transform.slice(12, 15)).toEqual([0, expect.closeTo(1 + muzzle.offset[1]), expect.closeTo(-1.1)]);
    expect(user.problems).toEqual([]);
  });

  it('places an effect on a .glb by a double-click, and turns it with the handle', async () => {
    const editor = await startEditor(['flash.json', '--model', 'rifle.glb'], { ...binaryRifle(), 'flash.json': FLASH });
    const user = await open(editor.url, { sharp: true });
    const find = async (matches) => (await user.look()).find(matches);
    const saved = () => parseAttachments(editor.read('rifle.attachments.json')).attachments.muzzle;
    await user.choose('Node', 'barrel.R');
    await user.type('Offset z', -0.6);
    await user.click('Frame the effect');
    await user.tab('Statistics');
    await eventually(async () => (await find(isMagenta)).count).toBeGreaterThan(20);
    const [flash, stock, { left, top }] = [await find(isMagenta), await find(isCyan), await user.look()];

    // A quarter of the way round the handle's outer ring.
    const [x, y, radius] = [left + flash.x, top + flash.y, 66];
    await user.tab('Attachment');
    await user.click('Turn with the handle');
    await user.drag([x, y - radius], [x + radius, y]);
    await user.save();
    await user.sees('Saved rifle.attachments.json');
    const turn = new Quaternion().setFromEuler(new Euler(...saved().rotation.map(MathUtils.degToRad)));
    expect(MathUtils.radToDeg(turn.angleTo(new Quaternion()))).toBeCloseTo(90, -1);

    // The stock is a scaled unit cube, with its +X face to the camera.
    await user.page.mouse.dblclick(left + stock.x, top + stock.y);
    await user.save();
    await eventually(() => [saved().node, saved().offset[0]]).toEqual(['stock', 0.5]);
    await user.tab('Statistics');
    const distanceTo = ({ x, y }) => Math.hypot(x - stock.x, y - stock.y);
    await eventually(async () => distanceTo(await find(isMagenta))).toBeLessThan(6);
    expect(user.problems).toEqual([]);
  });

  it('shows a 2D effect with y down, upright textures and clockwise rotation, and solos an emitter', async () => {
    const texture = 'art/arrow.png';
    const still = { bursts: [{ count: 1 }], lifetime: 'forever', size: 60 };
    const emitters = [
      { name: 'top', ...still, position: [0, -100], color: '#f00', render: { texture } },
      { name: 'bottom', ...still, position: [100, 100], color: '#0f0', rotation: 90, render: { texture } },
    ];
    // Only the top half of the picture is drawn.
    const picture = makePng(16, 16, (_, y) => [255, 255, 255, y < 8 ? 255 : 0]);
    const editor = await startEditor(['a.json'], { 'a.json': { dimensions: 2, emitters }, [texture]: picture });
    const user = await open(editor.url, { sharp: true });
    await user.click('Outlines');
    await eventually(async () => {
      const { width, height } = (await user.look()).find(isRed);
      return Math.round(width / height);
    }).toBe(2);
    const view = await user.look();
    const [red, green] = [view.find(isRed), view.find(isGreen)];
    const scale = red.width / 60;
    // The red half sits 15 above its centre. Turned clockwise, the green half sits 15 to the right of its own.
    expect(Math.abs((green.x - red.x) / scale - 115)).toBeLessThan(5);
    expect(Math.abs((green.y - red.y) / scale - 215)).toBeLessThan(8);

    await user.click('Solo bottom');
    await eventually(async () => (await user.look()).find(isRed).count).toBe(0);
    expect((await user.look()).find(isGreen).count).toBe(green.count);
    expect((await user.download('Download')).text).toBe(editor.read('a.json'));
    expect(user.problems).toEqual([]);
  });

  it('edits emitters, forms, curves, modules and textures by keyboard alone', async () => {
    const emitters = [
      { name: 'rocket', rate: 1, size: 2, modules: [{ type: 'sphere' }, { type: 'subEmitter', emitter: 'spark' }] },
      { name: 'spark' },
      { name: 'spare' },
    ];
    const editor = await startEditor(['a.json'], { 'a.json': { emitters } });
    const user = await open(editor.url);
    const { page } = user;
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const reaches = (name) => eventually(focused).toBe(name);
    async function tabTo(name, key = 'Tab') {
      for (let presses = 0; presses < 150 && (await focused()) !== name; presses++) await press(key);
      await reaches(name);
    }

    await tabTo('spare');
    await press('Delete');
    await reaches('spark');
    await press('F2');
    await reaches('Emitter name');
    await press('s', 'Enter');
    await reaches('s');
    await press('Alt+ArrowUp');
    await eventually(user.emitters).toEqual(['s', 'rocket']);
    await tabTo('Disable s');
    await press('Space');
    await tabTo('rocket');
    await press('Enter');

    await tabTo('Rate');
    await page.getByRole('tooltip').getByText('Births each second').waitFor();
    await press('ArrowUp');
    await tabTo('Size form');
    await press('Enter');
    await reaches('Constant');
    await press('ArrowDown', 'ArrowDown', 'Enter');
    await tabTo('Size key 2', 'Shift+Tab');
    await press('Shift+ArrowLeft', 'Shift+ArrowDown');
    await tabTo('Move Sphere down');
    await press('Enter');
    await tabTo('Enable Sphere');
    await press('Space');
    await tabTo('Choose texture 1');
    await press('Enter');
    await reaches('Glow');
    await press('Enter');
    await user.save();

    expect(parseEffect(editor.read('a.json')).emitters).toEqual([
      { name: 's', enabled: false },
      {
        name: 'rocket',
        rate: 11,
        size: [
          [0, 2],
          [0.9, 1.9],
        ],
        modules: [
          { type: 'subEmitter', emitter: 's' },
          { type: 'sphere', enabled: false },
        ],
        render: { texture: 'builtin:glow' },
      },
    ]);
    expect(user.problems).toEqual([]);
  });

  it('does not take the focus back from a user who has moved on, when timers run late', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': { emitters: [{ name: 'a' }, { name: 'b' }] } });
    const { page } = await open(editor.url);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    await page.locator('.emitter-name').last().focus();
    await page.evaluate(() => {
      globalThis.lateTimers = [];
      globalThis.setTimeout = (action) => globalThis.lateTimers.push(action);
    });
    await page.keyboard.press('Delete');
    await page.keyboard.press('Tab');
    await page.evaluate(() => {
      for (const action of globalThis.lateTimers.splice(0)) action();
    });
    expect(await focused()).toBe('Solo a');
  });

  it('makes a card for every built-in module, with a tip on each field and a name on each control', async () => {
    const modules = builtInModules.map(({ type }) => ({
      type,
      enabled: false,
      ...(type === 'subEmitter' && { emitter: '0' }),
    }));
    const editor = await startEditor(['a.json'], { 'a.json': { emitters: [{ modules }] } });
    const user = await open(editor.url);
    const cards = await user.page
      .locator('.card[data-stage]')
      .evaluateAll((all) =>
        all.map((card) => [
          card.ariaLabel,
          [...card.querySelectorAll('.card-body > .row')].map((row) => row.dataset.tip.split('\n')[1]),
        ]),
      );
    expect(cards).toEqual(
      builtInModules.map(({ title, fields }) => [title, Object.values(fields).map(({ description }) => description)]),
    );
    const unnamed = await user.page
      .locator('button, input, select')
      .evaluateAll((all) =>
        all.filter((each) => each.tabIndex < 0 || !(each.ariaLabel || each.textContent)).map((each) => each.outerHTML),
      );
    expect(unnamed).toEqual([]);

    // A drag is one step of undo, however many values it passes through.
    const curve = user.card('Size over life');
    await user.drag(
      await user.pointIn(user.button('Curve key 2', curve)),
      await user.pointIn(curve.locator('.curve-area'), 0.6, 0.5),
    );
    expect(await user.box('Curve key position', curve).inputValue()).toBe('0.6');
    expect(Number(await user.box('Curve key value', curve).inputValue())).toBeCloseTo(0.5, 1);
    await user.click('Undo');
    await eventually(() => user.button('Undo').isDisabled()).toBe(true);

    await user.click('Pick Color');
    await user.page.mouse.click(...(await user.pointIn(user.page.locator('[part=saturation]'), 0.5, 0.01)));
    expect(await user.box('Color').inputValue()).toMatch(/^#f[c-f](7[c-f]|8[0-2]){2}$/);
    await user.page.keyboard.press('Escape');
    await user.menu('Size form', 'Range', user.card('Particles'));
    await user.page.getByLabel('Size min slider').fill('3');
    expect(await user.box('Size max').inputValue()).toBe('3');
    await user.button('Box').dragTo(user.button('Sphere'));
    await eventually(() => user.button('Move Box up').isDisabled()).toBe(true);
    await user.click('Revert');
    await eventually(() => user.page.title()).toBe('a.json – Motes');
    expect(user.problems).toEqual([]);
  });
});
